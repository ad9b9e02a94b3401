"""A bar's rows as the tree of nodes that Codex CLI takes from a provider.

One invalid tree ends Codex's polling for good, so whatever is doubtful here is left out.
"""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from slotline.render.output.elements import Node, element, name_or_hex
from slotline.text import cells
from slotline.text.spans import Span

MOST_NODES = 256  # Strings count.
MOST_TEXT_BYTES = 16 * 1024
MOST_JSON_BYTES = 64 * 1024
MOST_ROWS = 3
# The oldest version that is known to have `col`, `rowGap` and `preserveWhitespace`.
_HAS_COLUMNS = (0, 177, 3)

_LABEL = r"(?!xn--)[a-z0-9]+(?:-+[a-z0-9]+)*"
_URL = re.compile(
    rf"https?://(?:{_LABEL}\.)*[a-z]+(?::\d{{1,4}})?(?:/[!-~]{{0,2000}})?", re.I | re.A
)


class _Style(NamedTuple):
    color: str = ""
    background: str = ""
    bold: bool = False
    italic: bool = False
    underline: bool = False
    link: str = ""


def encode(bar: list[list[Span]], version: str) -> str:
    """The tree as JSON. From the last row up, rows lose their styles until it is within limits."""
    has_columns = tuple(map(int, re.findall(r"\d{1,9}", version)[:3])) >= _HAS_COLUMNS
    rows = [_runs(row) for row in bar if row][:MOST_ROWS]
    if not rows:
        return "null"
    for index in reversed(range(len(rows))):
        if _fits(tree := _root(rows, has_columns)):
            return _as_json(tree)
        # A character has four bytes at most.
        text = "".join(text for text, _ in rows[index])[: MOST_TEXT_BYTES // MOST_ROWS // 4 - 1]
        rows[index] = [(text, _Style())]
    return _as_json(_root(rows, has_columns))


def _runs(row: list[Span]) -> list[tuple[str, _Style]]:
    """Neighbours that look the same to Codex are joined, since it takes only so many nodes."""
    runs = groupby(row, _style)
    return [(cells.clean("".join(span[0] for span in run)), style) for style, run in runs]


def _style(span: Span) -> _Style:
    style, link = dict(span[2]), span[3] or ""
    colours = name_or_hex(style.get("colour")), name_or_hex(style.get("ground"))
    attributes = "bold" in style, "italic" in style, "underline" in style
    return _Style(*colours, *attributes, link if _URL.fullmatch(link) else "")


def _root(rows: list[list[tuple[str, _Style]]], has_columns: bool) -> Node:
    # The width is unknown. Without `wrap`, a long row would squeeze each span into a column.
    flow = {"gap": 0, "wrap": "wrap"}
    if has_columns:
        children = [[_node(*span, keeps_spaces=True) for span in row] for row in rows]
        lines = [element("row", flow | {"rowGap": 0}, *row) for row in children]
        return element("col", {"gap": 0}, *lines)
    # Older versions cannot start a new line, so the rows follow each other.
    spans = [span for row in rows for span in (("  ", _Style()), *row)][1:]
    return element("row", flow, *(_node(*span, keeps_spaces=False) for span in spans))


def _node(text: str, style: _Style, keeps_spaces: bool) -> Node:
    props = {
        "color": style.color,
        "weight": style.bold and "bold",
        "italic": style.italic,
        "underline": style.underline,
        "preserveWhitespace": keeps_spaces,
    }
    text = text if keeps_spaces else text.replace(" ", "\N{NO-BREAK SPACE}")
    node = element("text", {key: value for key, value in props.items() if value}, text)
    if style.link:
        node = element("link", {"href": style.link}, node)
    if style.background:  # Only a row can have one.
        node = element("row", {"gap": 0, "background": style.background}, node)
    return node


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
