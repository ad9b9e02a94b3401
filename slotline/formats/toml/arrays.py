"""Changing an array entry by entry. An entry that moves takes its comments along."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from slotline.formats.document import same, texts_in
from slotline.formats.toml.parsing import comments_in
from slotline.formats.toml.scanner import Scanner
from slotline.formats.toml.spelling import spell_value

# From an entry's text and its new value: its new text, and the comments that fell out of it.
UpdateEntry = Callable[[str, Any], tuple[str, list[str]]]


class _Entry(NamedTuple):
    above: str  # The line ends, comments and indent before it or, within a line, the space.
    source: str
    beside: str  # What follows its comma, if that is the rest of the line.


def updated(source: str, old: list[Any], new: list[Any], update: UpdateEntry, eol: str) -> str:
    """The array `source`, whose value is `old`, with the value `new`."""
    opening, entries, closing, has_last_comma = _take_apart(source)
    indents = [one.above.rpartition("\n")[2] for one in entries if "\n" in one.above]
    new_line = eol + (indents[0] if indents else "    ")
    usual = new_line if indents or (not entries and "\n" in closing) else " "

    origins = _origins(old, new)
    orphans = ""  # What was written of an entry that goes stays, above the one that followed it.
    for index, entry in enumerate(entries):
        if index not in origins:
            orphans += "".join(new_line + one for one in comments_in("\n".join(entry)))
        elif orphans:
            above = entry.above if "\n" in entry.above else new_line
            entries[index], orphans = entry._replace(above=orphans + above), ""

    text, in_comment = "[" + opening, "#" in opening
    for index, (value, origin) in enumerate(zip(new, origins, strict=True)):
        if origin is None:
            above, entry_source, beside = usual, spell_value(value), ""
        else:
            above, entry_source, beside = entries[origin]
            if not same(old[origin], value):
                entry_source, fallen = update(entry_source, value)
                if fallen:
                    lines = "".join(new_line + one for one in fallen)
                    above = lines + (above if "\n" in above else new_line)
        if "\n" not in above and in_comment:
            above = new_line
        elif "\n" not in above and index == 0:  # As the first entry stood to the bracket.
            above = entries[0].above if entries else ""
            above = new_line if "\n" in above else above
        elif "\n" not in above and origin == 0:
            above = " "
        comma = "," if has_last_comma or index < len(new) - 1 else ""
        text, in_comment = text + above + entry_source + comma + beside, "#" in beside
    if (in_comment or orphans) and "\n" not in closing:
        closing = eol
    return f"{text}{orphans}{closing}]"


def _take_apart(source: str) -> tuple[str, list[_Entry], str, bool]:
    """What follows `[`, the entries, what precedes `]`, and whether the last entry has a comma."""
    spans = Scanner(source).entries()[0]
    bounds = [1, *(offset for span in spans for offset in span), len(source) - 1]
    gaps = [source[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
    bare = [re.sub(r"(#[^\n]*)|,", r"\1", gap) for gap in gaps]
    cuts = [found.start() if (found := re.search(r"\r?\n", gap)) else 0 for gap in bare]
    entries = [
        _Entry(bare[at][cuts[at] :], source[start:end], bare[at + 1][: cuts[at + 1]])
        for at, (start, end) in enumerate(spans)
    ]
    return bare[0][: cuts[0]], entries, bare[-1][cuts[-1] :], bare[-1] != gaps[-1]


def _origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new entry, the index of the old one that it continues, if any."""
    origins: list[int | None] = [None] * len(new)
    free = [*range(len(old))]
    tests: tuple[Callable[[int, int], bool], ...] = (
        lambda was, now: same(old[was], new[now]),
        lambda was, now: not {*texts_in(old[was])}.isdisjoint(texts_in(new[now])),
        lambda was, now: was == now,
    )
    for continues in tests:
        for now in (index for index, origin in enumerate(origins) if origin is None):
            origins[now] = found = next((was for was in free if continues(was, now)), None)
            if found is not None:
                free.remove(found)
    return origins
