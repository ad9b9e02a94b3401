"""Another program's output, made safe to stand in our bar: colours and links pass, nothing else."""

from __future__ import annotations

from slotline.text import cells
from slotline.text.cells import RESET, tokens

_LINK_END = "\x1b]8;;\x07"
_RESETS = (RESET, "\x1b[m", "\x1b[00m")
_MOST_ROWS = 100
plain = cells.clean  # A row's text, without its colours and links.


def rows(output: bytes, *, colour: bool = True, links: bool = True) -> list[str]:
    """The rows that show anything. Each opens its own colours, and closes them at its end."""
    text = output.decode("utf-8", "replace").removeprefix("\ufeff").replace("\r", "\n")
    found: list[str] = []
    carried = ""
    for line in text.split("\n"):
        pieces, shown, linked = [carried], False, False
        for kind, source in tokens(line):
            if kind == "text":
                shown = shown or bool(source.strip())
            elif not (colour if kind == "colour" else links):
                continue
            elif kind == "colour":
                carried = (
                    ""
                    if source in _RESETS
                    else (carried + source if len(carried) < 400 else source)
                )
            else:
                linked = not source.endswith(";\x07")
            pieces.append(source)
        if shown and len(found) < _MOST_ROWS:
            found.append(
                "".join(pieces) + (_LINK_END if linked else "") + (RESET if carried else "")
            )
    return found


def width(row: str, ambiguous: int = 1) -> int:
    return cells.width(plain(row), ambiguous)


def clip(row: str, room: int | None, most_characters: int | None = None, ambiguous: int = 1) -> str:
    """One of `rows` in at most `room` cells and `most_characters`, its escapes whole and closed."""
    most = most_characters or len(row)
    if len(row) <= most and (room is None or width(row, ambiguous) <= room):
        return row
    cells_left = (len(row) * 2 if room is None else room) - ambiguous
    left = most_characters - len(_LINK_END + RESET) - 1 if most_characters else len(row)
    pieces, linked = [], False
    # Cut as one text, since a cluster may have a colour change in the middle of it.
    wanted = len(cells.head(plain(row), cells_left, ambiguous))
    for kind, source in tokens(row):
        if kind == "text":
            piece = (
                cells.head(source[:wanted], max(left, 0)) if len(source) > left else source[:wanted]
            )
            if len(piece) > left:
                break
            pieces.append(piece)
            wanted -= len(piece)
            if len(piece) < len(source):
                break
        elif len(source) > left:
            break
        else:
            pieces.append(source)
            linked = not source.endswith(";\x07") if kind == "link" else linked
        left -= len(pieces[-1])
    kept = "".join(pieces)
    closing = (_LINK_END if linked else "") + (RESET if "\x1b[" in kept else "")
    return kept + (cells.ELLIPSIS if cells_left >= 0 else "") + closing
