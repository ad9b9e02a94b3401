"""A terminal's colours: their red, green and blue, and the nearest that a poorer terminal has."""

Rgb = tuple[int, ...]
# An index into the terminal's 256 colours, or red, green and blue.
Colour = int | Rgb

_CUBE = (0, 95, 135, 175, 215, 255)
# The first sixteen are the terminal's own to choose. These are xterm's.
_SIXTEEN = bytes.fromhex(
    "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5"
    "7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff"
)


def as_rgb(colour: Colour) -> Rgb:
    if not isinstance(colour, int):
        return colour
    if colour < 16:
        return tuple(_SIXTEEN[colour * 3 : colour * 3 + 3])
    if colour < 232:
        return tuple(_CUBE[(colour - 16) // size % 6] for size in (36, 6, 1))
    return (8 + 10 * (colour - 232),) * 3


def distance(one: Rgb, other: Rgb) -> float:
    return float(sum((a - b) ** 2 for a, b in zip(one, other, strict=True)) ** 0.5)


def nearest_of_256(colour: Rgb) -> int:
    red, green, blue = (min(range(6), key=lambda n: abs(_CUBE[n] - part)) for part in colour)
    grey = min(max(round((sum(colour) / 3 - 8) / 10), 0), 23)
    candidates = (16 + 36 * red + 6 * green + blue, 232 + grey)
    return min(candidates, key=lambda index: distance(as_rgb(index), colour))


def nearest_of_16(colour: Rgb) -> int:
    """By hue: by distance, every pastel would be white."""
    low, high = min(colour), max(colour)
    if high - low < 32:
        return 0 if high < 72 else 8 if high < 160 else 7 if high < 240 else 15
    # Red, green and blue are the three bits of an index.
    lit = sum(1 << bit for bit, part in enumerate(colour) if 2 * part > low + high)
    return lit + 8 * (high > 230)


def at_depth(colour: Colour, depth: str) -> Colour:
    """The nearest colour that a terminal of that depth has."""
    if depth == "16" and not (isinstance(colour, int) and colour < 16):
        return nearest_of_16(as_rgb(colour))
    return colour if isinstance(colour, int) or depth == "truecolor" else nearest_of_256(colour)
