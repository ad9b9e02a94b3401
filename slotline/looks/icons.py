"""The icon sets. Each component declares its glyphs, which are one cell wide and no emoji."""

from slotline import components
from slotline.components.base import BUILT_IN

ICON_SETS = {
    "none": "no icons",
    "unicode": "symbols that most fonts have",
    "nerd": "pictures; needs a Nerd Font",
}


def icon_of(component: str, icon_set: str) -> str:
    """A built-in's icon in that set, or "" if it has none."""
    glyphs = BUILT_IN[component].icons if component in BUILT_IN else ""
    return {"unicode": glyphs[:1], "nerd": glyphs[1:]}.get(icon_set, "")


def icon_choices(icon_set: str) -> dict[str, list[str]]:
    """The glyphs of that set, each with the titles of the components that have it."""
    choices: dict[str, list[str]] = {}
    for name, one in components.every().items():
        if glyph := icon_of(name, icon_set):
            choices.setdefault(glyph, []).append(one.title)
    return choices
