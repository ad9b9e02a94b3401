"""Terminal cells as pixels."""

from collections.abc import Iterable, Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from slotline.looks.styles import needs_font

# Pillow finds these among the installed fonts. A terminal falls back in the same way.
FONTS = ("CascadiaMonoNF.ttf", "DejaVuSansMono.ttf", "DejaVuSans.ttf")
WIDTH, HEIGHT = 12, 27  # Of a cell.
_SIZE, _BASELINE = 20.48, 21  # At this size, a glyph of the first font is one cell wide.
# Terminals such as kitty and WezTerm let an icon grow into the space after it.
_ICON_SIZE, _ICON_BASELINE = 28, 24
_POWERLINE = range(0xE0A0, 0xE0D8)
_BLOCKS = "▁▂▃▄▅▆▇█"
_UNASSIGNED = "\U0010fffd"


@cache
def _font(name: str, bold: bool, size: float = _SIZE) -> ImageFont.FreeTypeFont:
    try:
        font = ImageFont.truetype(name, size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise SystemExit(f"Install the font {name}; see docs/development.md.") from None
    if bold and name == FONTS[0]:
        font.set_variation_by_name("Bold")
    return font


def load_fonts() -> None:
    """Find the fonts now, while HOME still says where a user's own are."""
    for name in FONTS:
        _font(name, False), _font(name, True), _font(name, False, _ICON_SIZE)


def _mask(character: str, font: ImageFont.FreeTypeFont, baseline: int = _BASELINE) -> Image.Image:
    mask = Image.new("L", (2 * WIDTH, HEIGHT))
    ImageDraw.Draw(mask).text((0, baseline), character, 255, font, anchor="ls")
    return mask


@cache
def _glyph(character: str, bold: bool) -> Image.Image:
    if character in _BLOCKS:  # Terminals draw these themselves, so that they leave no seams.
        mask, eighths = Image.new("L", (2 * WIDTH, HEIGHT)), _BLOCKS.index(character) + 1
        mask.paste(255, (0, HEIGHT - HEIGHT * eighths // 8, WIDTH, HEIGHT))
        return mask
    for name in FONTS:
        font = _font(name, bold)
        if (mask := _mask(character, font)) != _mask(_UNASSIGNED, font):
            is_icon = needs_font(character) and ord(character) not in _POWERLINE
            large = _font(name, False, _ICON_SIZE)
            return _mask(character, large, _ICON_BASELINE) if is_icon else mask
    raise SystemExit(f"No font has U+{ord(character):04X}.")


def paint(rows: Sequence[Iterable[Segment]], columns: int, ink: str, ground: str) -> Image.Image:
    """`ink` and `ground` are the terminal's own colours."""
    image = Image.new("RGB", (columns * WIDTH, len(rows) * HEIGHT), ground)
    for y, row in enumerate(rows):
        x, top = 0, y * HEIGHT
        for text, style, _ in row:
            style = style or Style()
            colour = style.color.get_truecolor().hex if style.color else ink
            fill = style.bgcolor.get_truecolor().hex if style.bgcolor else ground
            if style.reverse:
                colour, fill = fill, colour
            image.paste(fill, (x, top, x + cell_len(text) * WIDTH, top + HEIGHT))
            for character in text:
                if character not in " \u2800":
                    image.paste(colour, (x, top), _glyph(character, bool(style.bold)))
                x += cell_len(character) * WIDTH
    return image
