"""An item as a component: what it shows, and in which colours."""

from typing import Any

from slotline import components
from slotline.backends.importers.ccstatusline.colours import colour
from slotline.backends.importers.ccstatusline.item import Item
from slotline.backends.importers.ccstatusline.widgets import CARRIED
from slotline.looks.colour_names import TERMINALS_OWN
from slotline.text import cells

_ESSENTIAL = {"text": "text", "link": "text", "command": "command"}
_CUT = ("git-branch", "git-root-dir", "custom-command")  # Those that have a `maxWidth`.
_SPACED = {"|": " | ", ",": ", ", "-": " - "}


class Part:
    """A component of a row. `table` is as config.toml spells it, and None if nothing is carried."""

    def __init__(self, item: Item, table: dict[str, Any] | None) -> None:
        self.item = item
        self.table = table
        self.anchor: Part | None = None  # What it is the label of.

    @property
    def is_text(self) -> bool:
        return self.table is not None and self.table["use"] == "text"


def widget_table(item: Item) -> dict[str, Any] | None:
    """What the item shows, or None if it has nothing in it."""
    widget = CARRIED[item.kind]
    table: dict[str, Any] = {"use": widget.component, "label": widget.label, **widget.fixed}
    if widget.figure:
        table["decimals"] = item.decimals(widget.figure, 2 if widget.figure == "cost" else 1)
    item.differs(widget.differs, when=widget.differs)
    table |= widget.refine(item)
    if table["use"] in _ESSENTIAL and not table[_ESSENTIAL[table["use"]]].strip():
        return None
    if item.is_raw:
        table["label"] = ""
    if item.kind in _CUT and (most := item.fields.get("maxWidth", 0)) > 0:
        item.differs('is cut with "…", not "..."')
        table["max_width"] = max(most - cells.width(f"{table['label']} ".lstrip()), 1)
    if "warn" in components.every()[table["use"]].options and table["use"] != "command":
        table["alarms"] = False
    return table


def separator_text(character: str) -> str:
    return _SPACED.get(character, character)


def paint(item: Item, *, powerline: bool = False, themed: bool = False) -> dict[str, Any]:
    """The item's colours and weight, after the settings that override them."""
    fields, settings = item.fields, item.settings
    widget = CARRIED.get(item.kind)
    ink = fields.get("color", widget.colour if widget else "")
    ground = fields.get("backgroundColor", "")
    table: dict[str, Any] = {}
    keeps = item.kind == "custom-command" and fields.get("preserveColors")
    if (override := settings.get("overrideForegroundColor") or "none") != "none":
        ink = override
        table |= {"keep_colors": False} if keeps else {}
    elif keeps:
        ink = ""
    elif themed:
        ink = None
    if not powerline and (settings.get("overrideBackgroundColor") or "none") != "none":
        ground = settings["overrideBackgroundColor"]
    gradient = (ink or "").startswith("gradient:") and ink != override
    item.differs("has one colour, not a gradient", when=gradient)
    item.differs("has no faint brackets", when=fields.get("dim") == "parens")

    if ink is not None:
        table["color"] = colour(ink, settings["colorLevel"])
    behind = colour(ground, settings["colorLevel"])
    if not themed and (powerline or behind != TERMINALS_OWN):
        table["background"] = behind
    bold = bool(settings.get("globalBold") or fields.get("bold"))
    return table | {"bold": bold, "dim": fields.get("dim") is True}
