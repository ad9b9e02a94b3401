"""What the trees of Codex CLI and of Claude Code have in common."""

from typing import Any

from slotline.text.colours import Colour, as_rgb

_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")

Node = dict[str, Any]


def element(kind: str, props: dict[str, Any], *children: Node | str) -> Node:
    return {"type": kind, "props": props, "children": children}


def name_or_hex(colour: Colour | None) -> str:
    if colour == 8:  # There are no bright colours, and black could not be read.
        return "#808080"
    if isinstance(colour, int) and colour < 16:
        return _NAMES[colour % 8]
    return "" if colour is None else f"#{bytes(as_rgb(colour)).hex()}"
