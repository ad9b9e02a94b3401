"""A theme, worked out into the colours of every ground at every colour depth.

It runs when the config changes; a render only looks them up.
"""

from functools import cache, lru_cache

from slotline.components.base import TONES
from slotline.looks import colour_names
from slotline.looks.themes import Theme
from slotline.text import colours as palette
from slotline.text.colours import Colour, Rgb, as_rgb

# Colours by role: each tone, `fill` for the ground itself, and `edge` for an arrow leaving it, if
# one can. A hue also has `as_text`, for where sections are not filled. None is the terminal's own.
Ground = dict[str, Colour | None]
# Four from the accent inward, one for each alarm, any hues, and last the terminal's own.
# `layout` has the indexes.
Grounds = list[Ground]
# A colour, the name of a tone, or "" for whichever is usual.
Ink = Colour | str | None
# A component's `color` and its `background`.
Paint = tuple[Ink, Ground | None]

DEPTHS = ("truecolor", "256", "16")
LEAST_CONTRAST = 4.5
# How much of the accent each ground holds. Mid-tones are skipped: nothing reads well on them.
_STEPS = (1.0, 0.3, 0.18, 0.09)
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)
_ALARMS = ("warning", "critical")
_LOOK_ALIKE = 30  # Colours that are nearer than this are hard to tell apart.
_at_depth = cache(palette.at_depth)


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
    return {
        depth: _grounds_of_16(theme) if depth == "16" else _grounds(theme, depth)
        for depth in DEPTHS
        if only in (None, depth)
    }


@lru_cache(maxsize=256)
def paint(theme: Theme, depth: str, color: str | None, background: str | None) -> Paint:
    """A theme's colour is made readable on the text's ground. Any other is drawn as it is given."""
    ink: Ink = ""
    if color in colour_names.THEME_COLOURS and color != "background":
        ink = "normal" if color == "foreground" else color
    elif color == colour_names.TERMINALS_OWN:
        ink = None
    elif color:
        ink = _at_depth(_named(theme, color), depth)
    if background == colour_names.TERMINALS_OWN:
        return ink, {**grounds_by_depth(theme, depth)[depth][-1]}
    return ink, _filled(theme, _named(theme, background), depth) if background else None


def _named(theme: Theme, name: str) -> Colour:
    if name == "muted":
        return _mix(rgb(theme.foreground), rgb(theme.background), 0.4)
    is_themes = name in colour_names.THEME_COLOURS
    return rgb(getattr(theme, name)) if is_themes else colour_names.literal(name)


def _luminance(colour: Rgb) -> float:
    red, green, blue = (
        part / 255 / 12.92 if part <= 10 else ((part / 255 + 0.055) / 1.055) ** 2.4
        for part in colour
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _mix(base: Rgb, other: Rgb, share: float) -> Rgb:
    parts = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return tuple(min(max(part, 0), 255) for part in parts)


def _readable(colour: Rgb, ground: Rgb, depth: str) -> Colour:
    """`colour`, made as much darker or lighter as it takes to be read."""
    extreme = max(_BLACK, _WHITE, key=lambda end: contrast(end, ground))
    for step in range(21):
        shown = _at_depth(_mix(colour, extreme, step / 20), depth)
        if contrast(as_rgb(shown), ground) >= LEAST_CONTRAST:
            break
    return shown


def _tones(theme: Theme, ground: Rgb, depth: str) -> Ground:
    background, foreground, accent = map(rgb, theme[:3])
    normal = max(foreground, background, key=lambda text: contrast(text, ground))
    colours = {
        "normal": normal,
        "muted": _mix(normal, ground, 0.4),
        "accent": normal if ground == as_rgb(_at_depth(accent, depth)) else accent,
        **{tone: rgb(getattr(theme, tone)) for tone in ("good", *_ALARMS)},
    }
    return {tone: _readable(colour, ground, depth) for tone, colour in colours.items()}


def _filled(theme: Theme, colour: Colour, depth: str) -> Ground:
    shown = _at_depth(colour, depth)
    if depth == "16":
        text = max(0, 15, key=lambda end: contrast(as_rgb(end), as_rgb(shown)))
        tones: Ground = dict.fromkeys(TONES, text)
    else:
        tones = _tones(theme, as_rgb(shown), depth)
    return {**tones, "fill": shown, "edge": shown}


def _hue(theme: Theme, step: int, colour: Colour, depth: str) -> Ground:
    ground = _filled(theme, colour, depth)
    if not theme.inks:
        return ground
    ink = colour_names.literal(theme.inks[step % len(theme.inks)])
    # Among sixteen colours, an ink and its ground can fall together.
    shown = _at_depth(ink, depth)
    return ground | ({} if shown == ground["edge"] else dict.fromkeys(TONES, shown))


def _grounds(theme: Theme, depth: str) -> Grounds:
    background, accent = rgb(theme.background), rgb(theme.accent)
    used: list[Colour] = []
    for share in _STEPS:
        # Among 256 colours two steps can fall together, and the arrow between them would vanish.
        nearby = (_at_depth(_mix(background, accent, share - 0.02 * n), depth) for n in range(20))
        used.append(next((one for one in nearby if one not in used), _at_depth(background, depth)))
    grounds = [_filled(theme, one, depth) for one in used]
    hues = [as_rgb(colour_names.literal(hue)) for hue in theme.grounds]
    for alarm in (rgb(theme.warning), rgb(theme.critical)):
        ground = _filled(theme, alarm, depth)
        # Among hues of its own colour an alarm would pass unseen, so there it is coloured text.
        hidden = any(palette.distance(alarm, hue) < _LOOK_ALIKE for hue in hues)
        grounds.append(grounds[3] if hidden else ground | dict.fromkeys(_ALARMS, ground["normal"]))
    for step, hue in enumerate(hues):
        as_text = {"as_text": _readable(hue, background, depth)}
        grounds.append(
            _hue(theme, step, colour_names.literal(theme.grounds[step]), depth) | as_text
        )
    # The terminal's own text colour is readable there even if it is not what the theme assumes.
    return [*grounds, _tones(theme, background, depth) | {"normal": None, "fill": None}]


def _grounds_of_16(theme: Theme) -> Grounds:
    """The terminal's own sixteen colours: a theme gives only its hues, and whether it is light."""
    light = is_light(theme)

    def ground(fill: int | None, text: int | None, muted: int, accent: int, bright: bool) -> Ground:
        base = 8 if bright else 0
        roles: Ground = {"normal": text, "muted": muted, "accent": accent, "fill": fill}
        return roles | {"edge": fill, "critical": base + 1, "good": base + 2, "warning": base + 3}

    soft = ground(7, 0, 0, 4, False) if light else ground(8, 15, 7, 14, True)
    softer = ground(15, 0, 8, 4, False) if light else ground(0, 15, 7, 14, True)
    own = ground(None, None, 8, 4 if light else 6, False)
    # Without their bright forms, on which neither black nor white is sure to be read.
    given = [colour_names.literal(hue) for hue in theme.grounds]
    indexes = [one if one in range(16) else palette.nearest_of_16(as_rgb(one)) % 8 for one in given]
    hues = [
        # Black or white may be the terminal's own ground.
        _hue(theme, step, one, "16") | {"as_text": None if one in (0, 7) else one}
        for step, one in enumerate(indexes)
    ]
    alarms = []
    for fill, text in ((3, 0), (1, 15)):
        alarm = ground(fill, text, text, text, False) | dict.fromkeys(_ALARMS, text)
        alarms.append(softer if fill in indexes else alarm)
    return [ground(4, 15, 7, 15, True), soft, softer, soft, *alarms, *hues, own]
