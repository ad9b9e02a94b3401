"""A picture of each preset: wide and narrow, on a dark terminal and on a light one."""

from PIL import Image
from rich.console import Console

from docs.pictures import stage
from docs.pictures.painter import HEIGHT, WIDTH, paint
from slotline.backends.preview.bar import SlotPreview
from slotline.backends.slots.slot import locate
from slotline.config.edits.presets import Preset
from slotline.screens.text import painted
from slotline.text.spans import Span

WIDE, NARROW = 140, 60
_MARGIN = HEIGHT // 2


def bar(preset: Preset, light: bool, columns: int) -> Image.Image:
    """The preset as Claude Code would draw it in a terminal of `columns`."""
    config, session = preset.config("config.toml", light), stage.session("busy")
    theme = config.themes[config.arrangement().theme]
    preview = SlotPreview(locate(session.harness), None, config, session, columns)
    preview.sources.wait_again()
    indent: Span = (" " * preview.indent, preview.indent, (), None, None)
    texts = [painted([indent, *row.spans], theme) for row in preview.draw().rows]
    rows = [text.render(Console()) for text in texts]
    drawn = paint(rows, columns, theme.foreground, theme.background)
    framed = Image.new("RGB", (drawn.width, drawn.height + 2 * _MARGIN), theme.background)
    framed.paste(drawn, (0, _MARGIN))
    return framed


def picture(preset: Preset) -> Image.Image:
    """The two wide bars, and under them the two narrow ones side by side."""
    wide = [bar(preset, light, WIDE) for light in (False, True)]
    narrow = [bar(preset, light, NARROW) for light in (False, True)]
    below = sum(one.height for one in wide) + _MARGIN
    sheet = Image.new("RGBA", (WIDE * WIDTH, below + max(one.height for one in narrow)))
    for index in (0, 1):
        sheet.paste(wide[index], (0, index * wide[0].height))
        sheet.paste(narrow[index], (index * (NARROW * WIDTH + _MARGIN), below))
    return sheet
