"""The items between two flex separators, as sections of components."""

from typing import Any

from slotline.backends.importers.ccstatusline.item import Item
from slotline.backends.importers.ccstatusline.parts import Part, paint, separator_text

Sections = list[list[Part]]

_TEXTS = ("custom-text", "custom-symbol")
_QUOTAS = ("limits/five-hour", "limits/weekly")


def anchor_labels(parts: list[Part], *, abutting: bool) -> None:
    """Tie each text to the item that it is written against, so that neither is shown alone.

    Items are written against each other where they are merged or, if `abutting`, everywhere.
    """
    chains: Sections = [[]]
    for part in parts:
        if part.item.kind != "separator":
            chains[-1].append(part)
        if part.item.kind == "separator" or not (abutting or part.item.merge):
            chains.append([])
    for chain in chains:
        values = [at for at, part in enumerate(chain) if not part.item.kind.startswith(_TEXTS)]
        for at, part in enumerate(chain):
            if part.table and part.is_text:
                after, before = [n for n in values if n > at], [n for n in values if n < at][::-1]
                closes = part.table["text"][0] in ")]}>"
                if targets := before + after if closes else after + before:
                    part.anchor = chain[targets[0]]
    for part in parts:
        if part.anchor and not part.anchor.table:
            part.table = None
        elif part.anchor and part.anchor.table and part.anchor.table["use"] in _QUOTAS:
            part.anchor.table["short_label"] = ""  # The text stays in a narrow pane, and names it.


def pad(parts: list[Part], settings: dict[str, Any]) -> None:
    side = settings.get("defaultPaddingSide")
    size = min(len(settings.get("defaultPadding", "")), 20)
    for part in parts:
        if part.table and size:
            part.table["pad_left"] = 0 if side == "right" else size
            part.table["pad_right"] = 0 if side == "left" else size
            part.table["tight"] = part.item.merge == "no-padding"


def powerline_sections(parts: list[Part]) -> Sections:
    """A section for each item, with those that are merged into it."""
    sections: Sections = [[]]
    for part in parts:
        if part.table:
            part.table["join"] = bool(sections[-1])
            sections[-1].append(part)
        if not part.item.merge or part.item.kind == "separator":
            sections.append([])
    return [section for section in sections if section]


def plain_section(parts: list[Part], settings: dict[str, Any], *, is_last: bool) -> list[Part]:
    """One section, in which separators are components and all else is joined."""
    usual = separator_text(settings.get("defaultSeparator", ""))
    section: list[Part] = []
    for part in parts:
        previous = section[-1] if section else None
        after_item = previous if previous and previous.item.kind != "separator" else None
        if part.item.kind == "separator":
            text = separator_text(part.item.character(settings.get("defaultSeparator", "|")))
            part.item.differs("has its own colour on the default separators beside it", when=usual)
            before = "" if after_item and after_item.item.merge else usual
            section.append(_separator(part.item, before + text + usual, after_item))
        elif part.table:
            if after_item and usual and not after_item.item.merge:
                default = Item({"type": "separator", "metadata": {}}, settings)
                section.append(_separator(default, usual, after_item, is_default=True))
            else:
                part.table["join"] = after_item is not None
            section.append(part)
    # Before a flex separator it is drawn, though nothing follows it on that side.
    if not is_last and len(section) > 1 and section[-1].item.kind == "separator":
        _keep_at_end(section[-1], section[-2])
    return section if any(part.item.kind != "separator" for part in section) else []


def _separator(item: Item, text: str, after: Part | None, *, is_default: bool = False) -> Part:
    settings, fields = item.settings, item.fields
    has_own = fields.get("color") or fields.get("backgroundColor")
    inherits = after and settings.get("inheritSeparatorColors") and not has_own
    looks = paint(after.item if after and inherits else item)
    looks.pop("keep_colors", None)
    overrides = {settings.get(f"override{kind}groundColor") or "none" for kind in ("Fore", "Back")}
    if is_default and not inherits and overrides == {"none"}:
        looks["bold"] = False
    return Part(item, {"use": "separator", "text": text, **looks})


def _keep_at_end(separator: Part, after: Part) -> None:
    table = separator.table
    if table and after.item.kind != "separator" and (words := table["text"].strip()):
        prefix, _, suffix = table["text"].partition(words)
        table |= {"use": "text", "text": words, "prefix": prefix, "suffix": suffix, "join": True}
        separator.anchor = after.anchor or after
