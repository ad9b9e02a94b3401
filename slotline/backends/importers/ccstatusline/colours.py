"""The colours that ccstatusline 2.2.30 draws, as our config spells them.

What a name or a theme comes to depends on its `colorLevel`: 1 is the terminal's sixteen colours,
2 is fixed ones among 256, and 3 is true colour.
"""

import re
from typing import Any

from slotline.looks.colour_names import ANSI_COLOURS, TERMINALS_OWN, spelling

# What the sixteen names are at levels 2 and 3.
_INDEXES = (16, 160, 70, 178, 26, 96, 30, 188, 59, 203, 155, 227, 111, 140, 80, 231)
_TRUE = (
    "#000000 #cc0000 #4e9a06 #c4a000 #3465a4 #75507b #06989a #d3d7cf "
    "#555753 #ef2929 #8ae234 #fce94f #729fcf #ad7fa8 #34e2e2 #eeeeec"
)
_NAMES = [name.replace("-", "") for name in ANSI_COLOURS]
# Each theme's nearest counterpart here, then its five text/ground pairs at each level.
_THEMES = {
    "nord": (
        "nord",
        "0/14 15/8 15/4 0/11 0/10",
        "16/73 254/239 231/25 231/96 16/152",
        "#2e3440/#88c0d0 #d8dee9/#4c566a #fdf6e3/#5e81ac #2e3440/#b48ead #2e3440/#a3be8c",
    ),
    "nord-aurora": (
        "nord",
        "15/1 0/11 0/12 0/2 0/13",
        "231/131 16/220 231/68 16/108 16/176",
        "#eceff4/#bf616a #2e3440/#ebcb8b #fdf6e3/#5e81ac #2e3440/#a3be8c #2e3440/#b48ead",
    ),
    "monokai": (
        "monokai",
        "0/10 15/8 0/11 7/5 0/14",
        "235/148 255/238 235/186 16/141 235/81",
        "#272822/#a6e22e #f8f8f2/#49483e #272822/#e6db74 #272822/#ae81ff #272822/#66d9ef",
    ),
    "solarized": (
        "solarized",
        "15/4 0/11 15/8 0/6 0/15",
        "231/33 234/136 254/240 16/37 234/254",
        "#073642/#268bd2 #073642/#b58900 #fdf6e3/#586e75 #073642/#2aa198 #073642/#eee8d5",
    ),
    "minimal": (
        "mono",
        "15/8 0/15 7/0 0/7 0/15",
        "255/240 232/251 255/233 232/248 252/236",
        "#ffffff/#585858 #1c1c1c/#d0d0d0 #ffffff/#1a1a1a #1c1c1c/#a8a8a8 #e4e4e4/#303030",
    ),
    "dracula": (
        "dracula",
        "15/5 0/15 15/1 0/14 7/8",
        "235/141 235/253 235/204 235/117 231/236",
        "#282a36/#bd93f9 #282a36/#f8f8f2 #282a36/#ff5555 #282a36/#8be9fd #f8f8f2/#44475a",
    ),
    "catppuccin": (
        "catppuccin",
        "0/13 15/8 0/10 15/4 0/11",
        "235/176 255/238 235/150 235/210 235/111",
        "#1e1e2e/#cba6f7 #cdd6f4/#45475a #1e1e2e/#a6e3a1 #1e1e2e/#f38ba8 #cdd6f4/#585b70",
    ),
    "gruvbox": (
        "gruvbox",
        "15/1 0/11 0/15 15/4 0/10",
        "16/167 235/214 235/246 16/109 235/142",
        "#ebdbb2/#cc241d #282828/#fabd2f #282828/#a89984 #fdf6e3/#458588 #282828/#98971a",
    ),
    "onedark": (
        "one-dark",
        "0/12 15/8 0/10 15/1 0/11",
        "235/75 251/237 235/114 16/204 235/180",
        "#282c34/#61afef #abb2bf/#3e4452 #282c34/#98c379 #282c34/#e06c75 #282c34/#e5c07b",
    ),
    "tokyonight": (
        "tokyo-night",
        "15/4 0/15 15/5 0/11 0/14",
        "16/111 234/248 16/176 234/221 234/80",
        "#1a1b26/#7aa2f7 #1a1b26/#d5d6db #1a1b26/#bb9af7 #1a1b26/#e0af68 #1a1b26/#7dcfff",
    ),
}


def colour(given: str, level: int) -> str | int:
    """What ccstatusline cannot read, as "gray", it leaves in the terminal's own colour."""
    kind, _, value = given.partition(":")
    if kind == "gradient" and level > 1 and (stops := re.findall("[0-9a-fA-F]{6}", value)):
        kind, value = "hex", stops[0]
    if kind in ("hex", "ansi256"):
        return _number(spelling(f"#{value}" if kind == "hex" else value) or TERMINALS_OWN)
    name = given.lower().removeprefix("bg")
    if name not in _NAMES or level == 0:
        return TERMINALS_OWN
    index = _NAMES.index(name)
    return (ANSI_COLOURS[index], _INDEXES[index], _TRUE.split()[index])[level - 1]


def theme(name: str, level: int) -> dict[str, Any] | None:
    """A powerline theme, as a table under `themes`."""
    if name not in _THEMES:
        return None
    pairs = [pair.split("/") for pair in _THEMES[name][max(level, 1)].split()]
    return {
        "base": _THEMES[name][0],
        "grounds": [_number(ground) for _, ground in pairs],
        "inks": [_number(ink) for ink, _ in pairs],
    }


def _number(spelt: str) -> str | int:
    return int(spelt) if spelt.isdecimal() else spelt
