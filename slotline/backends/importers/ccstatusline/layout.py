"""ccstatusline's rows as our lines, with a note of all that is not the same."""

from typing import Any

from slotline import components
from slotline.backends.importers.base import Table, finished_line
from slotline.backends.importers.ccstatusline import colours, rows
from slotline.backends.importers.ccstatusline.item import Item
from slotline.backends.importers.ccstatusline.parts import Part, paint, widget_table
from slotline.backends.importers.ccstatusline.widgets import CARRIED, NOT_CARRIED
from slotline.config.model import ConfiguredComponent

OWNER = "ccstatusline:"
_STYLE = f"{OWNER}powerline"
_SPARE_COLUMNS = {"full": "6", "full-minus-40": "40", "full-until-compact": "6 or 40"}

Tables = dict[str, dict[str, Any]]


class Layout:
    """Its tables are by name, as config.toml spells them."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.lines: Tables = {}
        self.styles: Tables = {}
        self.themes: Tables = {}
        self.theme: str | None = None
        self.notes: list[str] = []
        self._settings = settings
        self._items: dict[Part, Table] = {}
        self._built_in = components.every()
        self._powerline = settings["powerline"] if settings["powerline"].get("enabled") else {}

        if self._powerline:
            self._add_powerline()
        # Named for the row's own number, so that a later import finds the same line.
        for number, row in enumerate(settings["lines"], 1):
            self._add_line(f"{OWNER}row-{number}", [Item(fields, settings) for fields in row])
        if settings.get("overrideForegroundColor", "").startswith("gradient:"):
            self._note("Changed: the text has one colour, not a gradient.")
        if settings.get("defaultPadding", "").strip():
            self._note("Changed: defaultPadding is spaces, not its own text.")

    def _add_powerline(self) -> None:
        powerline: dict[str, Any] = {"separators": ["\ue0b0"]} | self._powerline
        name = powerline.get("theme", "custom")
        if theme := colours.theme(name, self._settings["colorLevel"]):
            self.theme = OWNER + name
            self.themes[self.theme] = theme
        glyphs = {}
        for ours, key in (("divider", "separators"), ("cap", "startCaps"), ("end", "endCaps")):
            glyphs[ours], *others = powerline.get(key) or [""]
            if set(others) - {glyphs[ours]}:
                self._note(f"Changed: only the first of powerline.{key} is used.")
        self.styles[_STYLE] = glyphs | {
            "description": "ccstatusline's powerline",
            "hairline": glyphs["divider"],
            "padding": 0,
            "one_way": True,
            "inverted": powerline.get("separatorInvertBackground", [])[:1] == [True],
            "continued": bool(powerline.get("continueThemeAcrossLines")),
        }
        if powerline.get("autoAlign"):
            self._note("Not carried: powerline.autoAlign, so the rows' columns do not line up.")

    def _add_line(self, name: str, row: list[Item]) -> None:
        groups: list[list[Part]] = [[]]
        for item in row:
            if item.kind == "flex-separator":
                groups.append([])
            else:
                groups[-1].append(Part(item, self._table(item)))
        sides = [self._side(group, is_last=group is groups[-1]) for group in groups]
        for item in row:
            for difference in item.differences:
                self._note(f"Changed: {item.kind} {difference}.")
        if not any(sides):
            return
        line = {"left": sides[0]}
        if len(sides) > 1:
            line["middle"] = [section for side in sides[1:-1] for section in side]
            line["right"] = sides[-1]
            spare = _SPARE_COLUMNS.get(self._settings.get("flexMode", "full"), "some")
            self._note(
                "Changed: a stretched row is as wide as the harness allows, "
                f"where flexMode left {spare} of the terminal's columns free."
            )
            if line["middle"]:
                self._note("Changed: the middle of a row is centred, not between equal gaps.")
        if len(sides) > 3:
            self._note(f"Changed: {name} has three sides, so its inner groups share the middle.")
        self.lines[name] = finished_line(line, _STYLE if self._powerline else "minimal")

    def _side(self, parts: list[Part], *, is_last: bool) -> list[list[Table]]:
        settings = self._settings
        apart = (
            self._powerline or settings.get("defaultSeparator") or settings.get("defaultPadding")
        )
        rows.anchor_labels(parts, abutting=not apart)
        rows.end_merges(parts)
        rows.note_empty_items(parts, settings, powerline=bool(self._powerline))
        rows.pad(parts, settings)
        if self._powerline:
            sections = rows.powerline_sections(parts)
        else:
            sections = [rows.plain_section(parts, settings, is_last=is_last)]
        return [[self._item(part) for part in section] for section in sections if section]

    def _table(self, item: Item) -> dict[str, Any] | None:
        if item.kind == "separator":
            return None
        if item.kind not in CARRIED:
            reason = NOT_CARRIED.get(item.kind, "it is not a widget of ccstatusline 2.2.30")
            self._note(f"Not carried: {item.kind}, because {reason}.")
            return None
        if not (table := widget_table(item)):
            item.differences.clear()  # It drew nothing there either.
            return None
        if table["use"] == "command":
            self._note(f"The bar will run: {table['command']}")
        return table | paint(item, powerline=bool(self._powerline), themed=bool(self.theme))

    def _item(self, part: Part) -> Table:
        """The part's options, less those that are the component's defaults."""
        assert part.table
        if part not in self._items:
            use = part.table["use"]
            defaults = ConfiguredComponent(use, use, "", self._built_in[use].options).options
            options = {key: one for key, one in part.table.items() if one != defaults.get(key)}
            anchor = {"only_with": self._item(part.anchor)} if part.anchor else {}
            self._items[part] = options | anchor
        return self._items[part]

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
