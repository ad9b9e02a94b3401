"""Another program's output, made safe for our bar or read into spans. Colours and links pass."""

from __future__ import annotations

from slotline.text import cells, colours
from slotline.text.cells import RESET, tokens

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.text.spans import Span

_LINK_END = "\x1b]8;;\x07"
_RESETS = (RESET, "\x1b[m", "\x1b[00m")
_MOST_ROWS = 100
_ATTRIBUTES = {1: "bold", 2: "dim", 3: "italic", 4: "underline", 7: "reverse", 9: "strike"}
_ENDS = {22: "bold dim", 23: "italic", 24: "underline", 27: "reverse", 29: "strike"}
_ENDS |= {39: "colour", 49: "ground"}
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


def spans(
    row: str, depth: str = "truecolor", ambiguous: int = 1, trimmed: bool = False
) -> list[Span]:
    """One of `rows`, in the colours of that depth. If `trimmed`, less the space before its text.

    A style has only what the program has set, so it can be laid over one of ours.
    """
    found: list[Span] = []
    style: dict[str, colours.Colour] = {}
    link = None
    for kind, source in tokens(row):
        if kind == "colour":
            _restyle(style, source[2:-1], depth)
        elif kind == "link":
            link = source[:-1].split(";", 2)[2] or None
        elif text := source.lstrip() if trimmed and not found else source:
            found.append((text, cells.width(text, ambiguous), (*style.items(),), link, None))
    return found


def _restyle(style: dict[str, colours.Colour], parameters: str, depth: str) -> None:
    # 38:2::r:g:b is another spelling of 38;2;r;g;b.
    parts = parameters.replace("::", ":").replace(":", ";").split(";")
    codes = [min(int(part.lstrip("0")[:4] or 0), 255) for part in parts]
    while codes:
        code = codes.pop(0)
        name = "ground" if code // 10 in (4, 10) else "colour"
        if code in (38, 48, 58):
            size = 3 if codes[:1] == [2] else 1
            given, codes = codes[1 : size + 1], codes[size + 1 :]
            if len(given) == size and code != 58:  # That one is an underline's colour.
                style[name] = colours.at_depth(tuple(given) if size == 3 else given[0], depth)
        elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
            style[name] = code % 10 + 8 * (code >= 90)
        elif code in _ATTRIBUTES:
            style[_ATTRIBUTES[code]] = True
        else:
            for name in _ENDS.get(code, "").split() if code else [*style]:
                style.pop(name, None)


def clip(row: str, room: int | None, most_characters: int | None = None, ambiguous: int = 1) -> str:
    """One of `rows` in at most `room` cells and `most_characters`, its escapes whole and closed."""
    most = most_characters or len(row)
    if len(row) <= most and (room is None or cells.width(plain(row), ambiguous) <= room):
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
