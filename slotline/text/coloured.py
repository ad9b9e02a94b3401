"""Another program's coloured text, taken apart so that it can be drawn on a ground of ours."""

from __future__ import annotations

from slotline.text import cells, colours

# Bold, faint, italic, underlined, inverse and struck out, each with the code that ends it.
_ATTRIBUTES = {1: 22, 2: 22, 3: 23, 4: 24, 7: 27, 9: 29}


def runs(row: str, depth: str) -> list[tuple[str, str]]:
    """Each piece of text in `row`, with the escapes that give it its look at that depth.

    None of them resets anything, so whatever the program has left unset stays ours.
    """
    found = []
    state: dict[int, str] = {}  # Escapes, by the code that sets their kind.
    for kind, source in cells.tokens(row):
        if kind == "colour":
            _update(state, source[2:-1], depth)
        elif kind == "text" and source:
            found.append((source, "".join(state.values())))
    return found


def _update(state: dict[int, str], parameters: str, depth: str) -> None:
    # 38:2::r:g:b is another spelling of 38;2;r;g;b.
    parts = parameters.replace("::", ":").replace(":", ";").split(";")
    codes = [min(int(part.lstrip("0")[:4] or 0), 255) for part in parts]
    while codes:
        code = codes.pop(0)
        colour: colours.Colour | None = None
        if code in (38, 48, 58):
            size = 3 if codes[:1] == [2] else 1
            given, codes = codes[1 : size + 1], codes[size + 1 :]
            if len(given) == size and code != 58:  # That one is an underline's colour.
                colour = tuple(given) if size == 3 else given[0]
        elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
            colour = code % 10 + 8 * (code >= 90)
        elif code in _ATTRIBUTES:
            state[code] = f"\x1b[{code}m"
        else:
            for kind in [kind for kind in state if code in (0, _ATTRIBUTES.get(kind, kind + 1))]:
                del state[kind]
        if colour is not None:
            ground = code // 10 in (4, 10)
            shown = colours.at_depth(colour, depth)
            state[48 if ground else 38] = colours.escape(shown, ground=ground)
