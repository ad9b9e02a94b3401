"""The built-in themes. A theme is six colours, and perhaps a hue for each section.

Themes named for a colour scheme use that scheme's published colours.
"""

from typing import NamedTuple

DEFAULT_THEME, LIGHT_THEME = "default", "light"


class Theme(NamedTuple):
    background: str  # The terminal's own, which we assume and never paint.
    foreground: str
    accent: str
    good: str
    warning: str
    critical: str
    grounds: tuple[str, ...] = ()  # A hue for each section, from the edge inward.
    inks: tuple[str, ...] = ()  # The text on each hue, in place of colours derived to be readable.


THEMES = {
    "default": Theme("#16181d", "#dde1e8", "#7aa9f7", "#8fce7f", "#ecc06c", "#f7768e"),
    "ember": Theme("#1b1816", "#ece3da", "#e08a63", "#a3c585", "#f0c674", "#ff7a7a"),
    "mono": Theme("#141414", "#e4e4e4", "#c6c6c6", "#d0d0d0", "#ffd75f", "#ff8787"),
    "catppuccin": Theme("#1e1e2e", "#cdd6f4", "#cba6f7", "#a6e3a1", "#f9e2af", "#f38ba8"),
    "dracula": Theme("#282a36", "#f8f8f2", "#bd93f9", "#50fa7b", "#f1fa8c", "#ff5555"),
    "gruvbox": Theme("#282828", "#ebdbb2", "#d79921", "#b8bb26", "#fe8019", "#fb4934"),
    "monokai": Theme("#272822", "#f8f8f2", "#a6e22e", "#a6e22e", "#fd971f", "#f92672"),
    "nord": Theme("#2e3440", "#e5e9f0", "#88c0d0", "#a3be8c", "#ebcb8b", "#bf616a"),
    "one-dark": Theme("#282c34", "#abb2bf", "#61afef", "#98c379", "#e5c07b", "#e06c75"),
    "solarized": Theme("#002b36", "#93a1a1", "#2aa198", "#859900", "#b58900", "#dc322f"),
    "tokyo-night": Theme("#1a1b26", "#c0caf5", "#7dcfff", "#9ece6a", "#e0af68", "#f7768e"),
    "light": Theme("#ffffff", "#24292f", "#1f5fbf", "#1a7f37", "#9a6700", "#cf222e"),
    "catppuccin-light": Theme("#eff1f5", "#4c4f69", "#8839ef", "#40a02b", "#df8e1d", "#d20f39"),
    "gruvbox-light": Theme("#fbf1c7", "#3c3836", "#076678", "#79740e", "#b57614", "#9d0006"),
    "solarized-light": Theme("#fdf6e3", "#586e75", "#1d6fa8", "#859900", "#b58900", "#dc322f"),
}


def _rainbow(base: Theme, hues: str) -> Theme:
    return base._replace(grounds=tuple(hues.split()))


_ROSE_PINE = Theme("#191724", "#e0def4", "#c4a7e7", "#9ccfd8", "#f6c177", "#eb6f92")
_ROSE_PINE_DAWN = Theme("#faf4ed", "#575279", "#907aa9", "#56949f", "#ea9d34", "#b4637a")
# The hues leave out each scheme's warning and critical colours, so that an alarm stands out.
THEMES |= {
    f"{name}-rainbow": _rainbow(THEMES[name], hues)
    for name, hues in {
        "catppuccin": "#cba6f7 #89b4fa #94e2d5 #a6e3a1 #f5c2e7",
        "dracula": "#bd93f9 #ff79c6 #8be9fd #50fa7b #ffb86c",
        "gruvbox": "#d79921 #689d6a #83a598 #d3869b #b8bb26",
        "nord": "#88c0d0 #b48ead #a3be8c #81a1c1",
        "one-dark": "#61afef #c678dd #98c379 #56b6c2",
        "tokyo-night": "#7aa2f7 #bb9af7 #7dcfff #9ece6a #73daca",
        "catppuccin-light": "#8839ef #1e66f5 #179299 #ea76cb #7287fd",
        "gruvbox-light": "#076678 #427b58 #8f3f71 #79740e",
    }.items()
} | {
    "rose-pine": _rainbow(_ROSE_PINE, "#c4a7e7 #ebbcba #9ccfd8 #31748f"),
    "rose-pine-light": _rainbow(_ROSE_PINE_DAWN, "#286983 #907aa9 #56949f #575279"),
}
