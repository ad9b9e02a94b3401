"""A theme, worked out into escapes for every ground at every colour depth.

It runs when the config changes; a render only looks the escapes up.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache

from slotline.lines.themes import Theme

Rgb = tuple[int, ...]
# Escapes by role: each tone, `fill` for the ground itself, and `edge` for an arrow leaving it.
Ground = dict[str, str]
# Four from the accent inward, one for each alarm, and the terminal's own: `layout` has the indexes.
Grounds = list[Ground]

LEAST_CONTRAST = 4.5
# How much of the accent each ground holds. Mid-tones are skipped: nothing reads well on them.
_STEPS = (1.0, 0.3, 0.18, 0.09)
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_CUBE = (0, 95, 135, 175, 215, 255)


def rgb(colour: str) -> Rgb:
    return tuple(bytes.fromhex(colour[1:]))


def contrast(one: Rgb, other: Rgb) -> float:
    """The WCAG contrast ratio."""
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def is_light(theme: Theme) -> bool:
    return _luminance(rgb(theme.background)) > 0.4


@lru_cache(maxsize=32)
def grounds_by_depth(theme: Theme, only: str | None = None) -> dict[str, Grounds]:
    """The theme's grounds at each colour depth, or at `only` one, which is quicker."""
    makers: dict[str, Callable[[], Grounds]] = {
        "truecolor": lambda: _grounds(theme, lambda rgb: ("2;" + ";".join(map(str, rgb)), rgb)),
        "256": lambda: _grounds(theme, _nearest_of_256),
        "16": lambda: _grounds_of_16(is_light(theme)),
    }
    return {depth: make() for depth, make in makers.items() if only in (None, depth)}


def _luminance(colour: Rgb) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in colour
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _mix(base: Rgb, other: Rgb, share: float) -> Rgb:
    parts = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return tuple(min(max(part, 0), 255) for part in parts)


@cache
def _nearest_of_256(colour: Rgb) -> tuple[str, Rgb]:
    steps = [min(range(6), key=lambda step: abs(_CUBE[step] - part)) for part in colour]
    grey = min(max(round((sum(colour) / 3 - 8) / 10), 0), 23)
    candidates = (
        (f"5;{16 + 36 * steps[0] + 6 * steps[1] + steps[2]}", tuple(_CUBE[s] for s in steps)),
        (f"5;{232 + grey}", (8 + 10 * grey,) * 3),
    )
    return min(
        candidates, key=lambda one: sum((a - b) ** 2 for a, b in zip(one[1], colour, strict=True))
    )


def _grounds(theme: Theme, nearest: Callable[[Rgb], tuple[str, Rgb]]) -> Grounds:
    """`nearest` gives the code of the closest colour that the terminal has, and that colour."""
    background, foreground, accent = map(rgb, theme[:3])

    def readable(colour: Rgb, ground: Rgb) -> str:
        extreme = max(_BLACK, _WHITE, key=lambda end: contrast(end, ground))
        for step in range(21):
            code, shown = nearest(_mix(colour, extreme, step / 20))
            if contrast(shown, ground) >= LEAST_CONTRAST:
                break
        return f"\x1b[38;{code}m"

    def tones(ground: Rgb) -> Ground:
        normal = max(foreground, background, key=lambda text: contrast(text, ground))
        colours = {
            "normal": normal,
            "muted": _mix(normal, ground, 0.4),
            "accent": normal if ground == nearest(accent)[1] else accent,
            **{tone: rgb(getattr(theme, tone)) for tone in ("good", "warning", "critical")},
        }
        return {tone: readable(colour, ground) for tone, colour in colours.items()}

    def filled(code: str, ground: Rgb) -> Ground:
        return {**tones(ground), "fill": f"\x1b[48;{code}m", "edge": f"\x1b[38;{code}m"}

    used: list[tuple[str, Rgb]] = []
    for share in _STEPS:
        # Among 256 colours two steps can fall together, and the arrow between them would vanish.
        nearby = (nearest(_mix(background, accent, share - 0.02 * n)) for n in range(20))
        used.append(next((one for one in nearby if one not in used), nearest(background)))
    grounds = [filled(*one) for one in used]
    for alarm in (theme.warning, theme.critical):
        ground = filled(*nearest(rgb(alarm)))
        grounds.append(ground | dict.fromkeys(("warning", "critical"), ground["normal"]))
    # The terminal's own text colour is readable there even if it is not what the theme assumes.
    return [*grounds, {**tones(background), "normal": "\x1b[39m", "fill": "\x1b[49m", "edge": ""}]


def _grounds_of_16(light: bool) -> Grounds:
    """The terminal's own sixteen colours: a theme can only say whether it is light."""

    def ground(fill: int, text: int, muted: int, accent: int, bright: bool) -> Ground:
        base = 90 if bright else 30
        codes = {"normal": text, "muted": muted, "accent": accent, "fill": fill, "edge": fill - 10}
        codes |= {"critical": base + 1, "good": base + 2, "warning": base + 3}
        return {role: f"\x1b[{code}m" for role, code in codes.items()}

    soft = ground(47, 30, 30, 34, False) if light else ground(100, 97, 37, 96, True)
    softer = ground(107, 30, 90, 34, False) if light else ground(40, 97, 37, 96, True)
    own = ground(49, 39, 90, 34 if light else 36, False)
    alarms = [
        ground(fill, text, text, text, False)
        | dict.fromkeys(("warning", "critical"), f"\x1b[{text}m")
        for fill, text in ((43, 30), (41, 97))
    ]
    return [ground(44, 97, 37, 97, True), soft, softer, soft, *alarms, own]
