"""The tree for Codex CLI is valid and within its limits, whatever the bar holds."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slotline.render.output import codex_tree
from slotline.text import ansi

NEW, OLD = "0.177.3", "0.172.0"
COLOUR = re.compile(r"#[0-9a-f]{6}|black|red|green|yellow|blue|magenta|cyan|white")
# The props of each node, from the type definitions that each version ships.
OLD_PROPS = {
    "row": {"gap", "background", "wrap"},
    "text": {"color", "weight", "italic", "underline"},
    "link": {"href"},
}
NEW_PROPS = OLD_PROPS | {
    "col": {"gap"},
    "row": OLD_PROPS["row"] | {"rowGap"},
    "text": OLD_PROPS["text"] | {"preserveWhitespace"},
}


def encode(bar, version):
    return codex_tree.encode([*map(ansi.spans, bar.split("\n"))], version)


def nodes(node):
    yield node
    for child in node["children"] if isinstance(node, dict) else ():
        yield from nodes(child)


def text_of(tree):
    return "".join(node for node in nodes(tree) if isinstance(node, str))


def link(url):
    return f"\x1b]8;;{url}\x07"


pieces = st.one_of(
    st.text(max_size=5),
    st.lists(st.sampled_from([0, 1, 2, 5, 8, 31, 38, 48, 90, 104, 231, 255, 999]), max_size=6).map(
        lambda codes: f"\x1b[{';'.join(map(str, codes))}m"
    ),
    st.sampled_from(
        ["\n", "\x1b[38:2::1:2:3m", "\x1b[2J", link(""), link("file:///a"), "𝄞" * 3000]
    ),
    st.sampled_from([link("https://a.example/" + "p" * 1900), "\x1b[41ma\x1b[42mb" * 60]),
)


@given(st.lists(pieces, max_size=25).map("".join), st.sampled_from([NEW, OLD, "", "1.0.0-alpha"]))
def test_any_bar_gives_a_valid_tree_within_the_limits(bar, version):
    encoded = encode(bar, version)
    if (tree := json.loads(encoded)) is None:
        return
    assert len(encoded.encode()) <= 64 * 1024
    assert len([*nodes(tree)]) <= 256
    assert len(text_of(tree).encode()) <= 16 * 1024
    assert not re.search(r"[\x00-\x1f\x7f]", text_of(tree))
    allowed = OLD_PROPS if version in (OLD, "") else NEW_PROPS
    for node in (one for one in nodes(tree) if isinstance(one, dict)):
        props = node["props"]
        assert props.keys() <= allowed[node["type"]]
        assert all(COLOUR.fullmatch(props[key]) for key in props.keys() & {"color", "background"})
        assert props.get("href", "https://").startswith("https://")


def test_colours_weights_and_links_are_carried():
    bar = f"\x1b[1;38;2;1;2;3;48;5;196m a \x1b[0m{link('https://a.example/1')}b{link('')}\x1b[90mc"
    ground, linked, grey = json.loads(encode(bar, NEW))["children"][0]["children"]
    assert ground["props"]["background"] == "#ff0000"
    assert ground["children"][0]["props"].items() >= {"color": "#010203", "weight": "bold"}.items()
    assert (text_of(ground), linked["props"]) == (" a ", {"href": "https://a.example/1"})
    assert (grey["type"], grey["props"]["color"]) == ("text", "#808080")


@pytest.mark.parametrize(
    "url", ["https://", "http://a b", "http://1.2.3.999/", "https://a.io:99999"]
)
def test_a_link_that_codex_might_not_parse_is_plain_text(url):
    assert "href" not in encode(f"{link(url)}text", NEW)


def test_too_many_nodes_cost_the_last_rows_their_colours_and_no_text():
    row = "\x1b[41ma\x1b[42mb" * 20
    first, second, third = json.loads(encode("\n".join([row] * 3), NEW))["children"]
    assert [len(one["children"]) for one in (first, second, third)] == [40, 40, 1]
    assert text_of(third) == "ab" * 20


def test_a_control_in_a_span_never_reaches_codex():
    tree = codex_tree.encode([[("a\x07\ud83db", 2, (), None, None)]], NEW)
    assert text_of(json.loads(tree)) == "ab"


def test_an_empty_bar_is_null():
    assert encode("\n", NEW) == "null"
