"""A bar's rows as the elements that a mod gives Claude Code, which refuses text with escapes."""

from itertools import groupby

from slotline.render.output import plain
from slotline.render.output.elements import Node, element, name_or_hex
from slotline.text.spans import Span, SpanStyle

_SWITCHES = {"dim": "dimColor", "italic": "italic", "underline": "underline"}
_SWITCHES |= {"reverse": "inverse", "strike": "strikethrough"}


def encode(bar: list[list[Span]]) -> Node | None:
    rows = [element("Text", {"wrap": "truncate-end"}, *_runs(row)) for row in bar if row]
    return element("Box", {"flexDirection": "column", "mono": True}, *rows) if rows else None


def _runs(row: list[Span]) -> list[Node]:
    runs = groupby(row, lambda span: (span[2], span[3] or ""))
    return [_run(plain.encode([*spans]), style, link) for (style, link), spans in runs]


def _run(text: str, settings: SpanStyle, link: str) -> Node:
    style = dict(settings)
    props = {
        "color": name_or_hex(style.get("colour")),
        "backgroundColor": name_or_hex(style.get("ground")),
        "weight": "bold" in style and "bold",
        **{prop: name in style for name, prop in _SWITCHES.items()},
    }
    node = element("Text", {key: value for key, value in props.items() if value}, text)
    # The apps open no other kind of link.
    return element("Link", {"href": link}, node) if link.startswith("https://") else node
