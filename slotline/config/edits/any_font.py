"""Making the bar fit for a font that has neither powerline's glyphs nor a Nerd Font's."""

from collections.abc import Callable

from slotline.config.config import Config
from slotline.config.edits.api import Lines
from slotline.looks.styles import needs_font

PLAIN = "plain"


def make_plain(lines_for: Callable[[str], Lines]) -> None:
    """Set the plain style, also in the lines whose own style needs a font, and drop Nerd icons.

    `lines_for` gives the table in which a key of the config is to be changed.
    """
    lines_for("style").style(PLAIN)
    if (icons := lines_for("icons")).icons() == "nerd":
        icons.icons("none")
    stack = lines_for("stack")
    for name in _lines_with_a_patched_style(stack.config(), stack.harness):
        stack.restyle(name, PLAIN)


def is_plain(config: Config, harness: str | None) -> bool:
    """Whether `make_plain` would have nothing to do."""
    now = config.arrangement(harness)
    patched = now.icons == "nerd" or _lines_with_a_patched_style(config, harness)
    return now.style == PLAIN and not patched


def glyphs_left(config: Config, harness: str | None) -> str:
    """A sentence on the components whose own text needs a patched font, or "" if none does."""
    shown = (config.line(one.line) for one in config.placements(harness) if not one.hidden)
    parts = (one for line in shown for one in config.components_of(line))
    names = dict.fromkeys(
        one.name for one in parts if needs_font("".join(map(str, one.chosen.values())))
    )
    return f"The options of {', '.join(names)} still have a Nerd Font's glyph." if names else ""


def _lines_with_a_patched_style(config: Config, harness: str | None) -> list[str]:
    return [
        placement.line
        for placement in config.placements(harness)
        if (line := config.line(placement.line))
        and (style := placement.style or line.style)
        and config.styles[style].needs_font
    ]
