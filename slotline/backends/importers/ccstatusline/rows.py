"""The items between two flex separators, as sections of components."""

from itertools import pairwise
from typing import Any

from slotline.backends.importers.ccstatusline.item import Item
from slotline.backends.importers.ccstatusline.parts import Part, paint, separator_text
from slotline.backends.importers.ccstatusline.widgets import NOT_CARRIED

Sections = list[list[Part]]

_TEXTS = ("custom-text", "custom-symbol")
_KEEPS_COLOUR = "gives its colour to the separator after it even when it is empty"
_ONE_SEPARATOR = "leaves the default separator, not the one after it, when it is empty"
_ENDS_MERGE = "leaves a separator when it is empty, where {} merged with what follows"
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


def end_merges(parts: list[Part]) -> None:
    """What was merged with an item that is not carried is not merged with the one after that."""
    for part, following in reversed([*pairwise(parts)]):
        lost = following.item.kind in NOT_CARRIED or (following.anchor and not following.table)
        if lost and not following.item.merge:
            part.item.merge = False


def note_empty_items(parts: list[Part], settings: dict[str, Any], *, powerline: bool) -> None:
    """ccstatusline closes a row up over an empty item. Our separators and sections stay put."""
    parts = [part for part in parts if part.table or part.item.kind == "separator"]
    usual = settings.get("defaultSeparator")
    for at, before in enumerate(parts):
        rest = parts[at + 1 :]
        if not before.table or before.anchor in rest:  # A label goes with its item.
            continue
        for gone, after in pairwise(rest):
            empty = (gone.anchor or gone).item
            if not empty.may_be_empty or gone.anchor not in (None, *rest):
                break
            if after.item.kind != "separator":
                divided = not gone.item.merge and (powerline or usual)
            else:
                divided = not powerline and any(one.table for one in rest[rest.index(after) :])
                if divided and not before.item.merge:
                    recoloured = _inherits(after.item) and paint(before.item) != paint(gone.item)
                    empty.differs(_KEEPS_COLOUR, when=recoloured)
                    empty.differs(_ONE_SEPARATOR, when=usual)
            empty.differs(_ENDS_MERGE.format(before.item.kind), when=divided and before.item.merge)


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
    return sections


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
    settings, inherits = item.settings, after and _inherits(item)
    options = paint(after.item if after and inherits else item)
    options.pop("keep_colors", None)
    overrides = {settings.get(f"override{kind}groundColor") or "none" for kind in ("Fore", "Back")}
    if is_default and not inherits and overrides == {"none"}:
        options["bold"] = False
    return Part(item, {"use": "separator", "text": text, **options})


def _inherits(separator: Item) -> bool:
    has_own = separator.fields.get("color") or separator.fields.get("backgroundColor")
    return bool(separator.settings.get("inheritSeparatorColors")) and not has_own


def _keep_at_end(separator: Part, after: Part) -> None:
    table = separator.table
    if table and after.item.kind != "separator" and (words := table["text"].strip()):
        prefix, _, suffix = table["text"].partition(words)
        table |= {"use": "text", "text": words, "prefix": prefix, "suffix": suffix, "join": True}
        separator.anchor = after.anchor or after
