"""ccstatusline's rows as our lines and components, with a note of all that did not come along."""

from itertools import count
from typing import Any

from slotline import components
from slotline.backends.importers.ccstatusline import items
from slotline.backends.importers.ccstatusline.widgets import ALIASES, CARRIED, NOT_CARRIED

OWNER = "ccstatusline:"

_THEMES = {
    **{name: name for name in ("nord", "monokai", "solarized", "dracula", "catppuccin", "gruvbox")},
    "nord-aurora": "nord",
    "minimal": "mono",
    "onedark": "one-dark",
    "tokyonight": "tokyo-night",
}
_ROUND = ("\ue0b4", "\ue0b6")
_COLOURS = ("color", "backgroundColor", "bold", "dim")
_LOOKS = ("globalBold", "overrideForegroundColor", "overrideBackgroundColor", "numberFormat")
_POWERLINE_LOOKS = ("autoAlign", "startCaps", "endCaps", "continueThemeAcrossLines")

Sections = list[list[str]]


class Layout:
    """`lines` and `components` are by name, as config.toml spells them."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self.lines: dict[str, dict[str, Any]] = {}
        self.components: dict[str, dict[str, Any]] = {}
        self.notes: list[str] = []
        self._settings = settings
        self._built_in = components.every()
        self._powerline = settings["powerline"] if settings["powerline"].get("enabled") else {}

        # Named for the row's own number, so that a later import finds the same line.
        for number, row in enumerate(settings["lines"], 1):
            self._add_line(f"{OWNER}row-{number}", row)
        theme = self._powerline.get("theme", "custom")
        self.theme = _THEMES.get(theme)
        if not self.theme and theme != "custom":
            self._note(f'Not carried: the theme "{theme}", which has no counterpart here.')
        self._note_looks()

    def _add_line(self, name: str, row: list[dict[str, Any]]) -> None:
        groups = self._groups(row)
        if not any(groups):
            return
        sides = {"left": groups[0]}
        if len(groups) > 1:
            sides["middle"] = [section for group in groups[1:-1] for section in group]
            sides["right"] = groups[-1]
        if len(groups) > 3:
            self._note(f"Changed: {name} has three sides, so its inner groups share the middle.")
        self.lines[name] = {**sides, "style": self._style(row)}

    def _groups(self, row: list[dict[str, Any]]) -> list[Sections]:
        """The sections between one flex separator and the next."""
        groups: list[Sections] = [[[]]]
        divided = bool(self._powerline or self._settings.get("defaultSeparator"))
        for item in row:
            if item["type"] == "flex-separator":
                groups.append([[]])
            elif item["type"] == "separator":
                groups[-1].append([])
            else:
                groups[-1][-1] += filter(None, [self._component(item)])
                if divided and not item.get("merge"):
                    groups[-1].append([])
        return [[section for section in group if section] for group in groups]

    def _style(self, row: list[dict[str, Any]]) -> str:
        if self._powerline:
            glyphs = self._powerline.get("separators", [])
            return "rounded" if glyphs and glyphs[0] in _ROUND else "powerline"
        widgets = [item for item in row if not item["type"].endswith("separator")]
        if all(item.get("backgroundColor") for item in widgets):
            return "block"
        dividers = [item.get("character", "|") for item in row if item["type"] == "separator"]
        text = "".join(dividers) + self._settings.get("defaultSeparator", "")
        if text.replace("|", "").strip():
            self._note("Not carried: the separators' own text. A line's style draws its dividers.")
        return "plain" if text.strip() else "minimal"

    def _component(self, item: dict[str, Any]) -> str | None:
        kind = ALIASES.get(item["type"], item["type"])
        if kind not in CARRIED:
            reason = NOT_CARRIED.get(kind, "it is not a widget of ccstatusline 2.2.30")
            self._note(f"Not carried: {item['type']}, because {reason}.")
            return None
        widget = CARRIED[kind]
        found = items.convert(item, widget, self._settings)
        if found.is_blank:
            self._note(f"Not carried: a {kind} with nothing in it.")
            return None
        if widget.differs:
            self._note(f"Changed: {kind} {widget.differs}.")
        if found.lost:
            self._note(f"Not carried: {', '.join(found.lost)} of {kind}, which has no such option.")
        if found.use == "command":
            self._note(f"The bar will run: {found.options['command']}")

        defaults = self._built_in[found.use].options
        options = {key: value for key, value in found.options.items() if value != defaults[key]}
        return self._name(kind, {"use": found.use, **options}) if options else found.use

    def _name(self, kind: str, table: dict[str, Any]) -> str:
        """The name of a component with these options. Items that are alike share one."""
        names = (f"{OWNER}{kind}" + (f"-{n}" if n > 1 else "") for n in count(1))
        return next(name for name in names if self.components.setdefault(name, table) == table)

    def _note_looks(self) -> None:
        every = [item for row in self._settings["lines"] for item in row]
        if not self.theme and any(item.get(key) for item in every for key in _COLOURS):
            self._note("Not carried: the items' own colours. `slotline theme` colours the bar.")
        lost = [key for key in _LOOKS if self._settings.get(key)]
        lost += [f"powerline.{key}" for key in _POWERLINE_LOOKS if self._powerline.get(key)]
        if lost:
            self._note(f"Not carried: {', '.join(lost)}. The style and theme decide the look.")

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
