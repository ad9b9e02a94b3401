"""A bar's ANSI rows as the tree of nodes that Codex CLI takes from a provider.

One invalid tree ends Codex's polling for good, so whatever is doubtful here is left out.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from slotline.text import cells

MOST_NODES = 256  # Strings count.
MOST_TEXT_BYTES = 16 * 1024
MOST_JSON_BYTES = 64 * 1024
MOST_ROWS = 3
# The oldest version that is known to have `col`, `rowGap` and `preserveWhitespace`.
_HAS_COLUMNS = (0, 177, 3)

_ESCAPE = re.compile(r"\x1b\[([\d;:]{0,200})m|\x1b\]8;[^;\x07\x1b]*;([^\x07\x1b]*)(?:\x1b\\|\x07)")
_LABEL = r"(?!xn--)[a-z0-9]+(?:-+[a-z0-9]+)*"
_URL = re.compile(
    rf"https?://(?:{_LABEL}\.)*[a-z]+(?::\d{{1,4}})?(?:/[!-~]{{0,2000}})?", re.I | re.A
)
_NAMES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
_SWITCHES: dict[int, dict[str, Any]] = {
    1: {"bold": True},
    3: {"italic": True},
    4: {"underline": True},
    22: {"bold": False},
    23: {"italic": False},
    24: {"underline": False},
    39: {"color": ""},
    49: {"background": ""},
}

Node = dict[str, Any]


class _Style(NamedTuple):
    color: str = ""
    background: str = ""
    bold: bool = False
    italic: bool = False
    underline: bool = False
    link: str = ""


def encode(bar: str, version: str) -> str:
    """The tree as JSON. From the last row up, rows lose their styles until it is within limits."""
    has_columns = tuple(map(int, re.findall(r"\d{1,9}", version)[:3])) >= _HAS_COLUMNS
    rows = [spans for row in bar.split("\n") if (spans := _spans(row))][:MOST_ROWS]
    if not rows:
        return "null"
    for index in reversed(range(len(rows))):
        if _fits(tree := _root(rows, has_columns)):
            return _as_json(tree)
        # A character has four bytes at most.
        text = "".join(text for text, _ in rows[index])[: MOST_TEXT_BYTES // MOST_ROWS // 4 - 1]
        rows[index] = [(text, _Style())]
    return _as_json(_root(rows, has_columns))


def _spans(row: str) -> list[tuple[str, _Style]]:
    parts, style, found = [*_ESCAPE.split(row), None, None], _Style(), []
    for text, parameters, url in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        found.append((cells.clean(text or ""), style))
        if parameters is not None:
            style = _restyled(style, parameters)
        elif url is not None:
            style = style._replace(link=url if _URL.fullmatch(url) else "")
    runs = groupby((span for span in found if span[0]), key=lambda span: span[1])
    return [("".join(text for text, _ in run), style) for style, run in runs]


def _restyled(style: _Style, parameters: str) -> _Style:
    codes = (int(code or 0) for code in parameters.split(";") if ":" not in code)
    for code in codes:
        colour = None
        if code == 0:
            style = _Style(link=style.link)
        elif code in _SWITCHES:
            style = style._replace(**_SWITCHES[code])
        elif code in (38, 48):
            colour = _indexed(next(codes, 0)) if next(codes, 0) == 5 else _hex(codes)
        elif code // 10 in (3, 4, 9, 10) and code % 10 < 8:
            colour = _indexed(code % 10 + 8 * (code >= 90))
        if colour:
            is_ground = code // 10 in (4, 10)
            style = style._replace(background=colour) if is_ground else style._replace(color=colour)
    return style


def _indexed(index: int) -> str:
    if index == 8:  # Codex has no bright colours, and black could not be read.
        return "#808080"
    if index < 16:
        return _NAMES[index % 8]
    if index > 231:
        return _hex(iter([8 + 10 * (index - 232)] * 3))
    steps = ((index - 16) // 36, (index - 16) // 6 % 6, (index - 16) % 6)
    return _hex(step and 55 + 40 * step for step in steps)


def _hex(channels: Iterator[int]) -> str:
    return "#" + "".join(f"{min(next(channels, 0), 255):02x}" for _ in range(3))


def _root(rows: list[list[tuple[str, _Style]]], has_columns: bool) -> Node:
    # The width is unknown. Without `wrap`, a long row would squeeze each span into a column.
    flow = {"gap": 0, "wrap": "wrap"}
    if has_columns:
        children = [[_node(*span, keeps_spaces=True) for span in row] for row in rows]
        lines = [_element("row", flow | {"rowGap": 0}, *row) for row in children]
        return _element("col", {"gap": 0}, *lines)
    # Older versions cannot start a new line, so the rows follow each other.
    spans = [span for row in rows for span in (("  ", _Style()), *row)][1:]
    return _element("row", flow, *(_node(*span, keeps_spaces=False) for span in spans))


def _node(text: str, style: _Style, keeps_spaces: bool) -> Node:
    props = {
        "color": style.color,
        "weight": style.bold and "bold",
        "italic": style.italic,
        "underline": style.underline,
        "preserveWhitespace": keeps_spaces,
    }
    text = text if keeps_spaces else text.replace(" ", "\N{NO-BREAK SPACE}")
    node = _element("text", {key: value for key, value in props.items() if value}, text)
    if style.link:
        node = _element("link", {"href": style.link}, node)
    if style.background:  # Only a row can have one.
        node = _element("row", {"gap": 0, "background": style.background}, node)
    return node


def _element(kind: str, props: dict[str, Any], *children: Node | str) -> Node:
    return {"type": kind, "props": props, "children": children}


def _fits(tree: Node) -> bool:
    nodes = [*_walk(tree)]
    text = "".join(node for node in nodes if isinstance(node, str))
    return (
        len(nodes) <= MOST_NODES
        and len(text.encode()) <= MOST_TEXT_BYTES
        and len(_as_json(tree).encode()) <= MOST_JSON_BYTES
    )


def _walk(node: Node | str) -> Iterator[Node | str]:
    yield node
    for child in () if isinstance(node, str) else node["children"]:
        yield from _walk(child)


def _as_json(tree: Node) -> str:
    return json.dumps(tree, ensure_ascii=False, separators=(",", ":"))
