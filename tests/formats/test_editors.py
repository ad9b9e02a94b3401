"""The editors, against the standard library's parsers."""

import json
import tomllib

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from slotline.formats.document import same
from slotline.formats.jsonc import JsonDocument
from slotline.formats.toml.document import TomlDocument
from slotline.system.errors import SlotlineError
from tests.formats import strategies

NOISE = st.lists(
    st.sampled_from([*'{}[]":,\\ \n\r\t01-.ea', '"a"', "true", "null", '"a":', "\\u00", "\x0c"]),
    max_size=12,
).map("".join)


def without_trailing_commas(text):
    """The plain way, a character at a time."""
    kept, in_string, escaped = "", False, False
    for index, character in enumerate(text):
        follows_value = kept.rstrip(" \t\r\n")[-1:] not in ("[", "{", ",", ":")
        closes = text[index + 1 :].lstrip(" \t\r\n")[:1] in ("]", "}")
        if in_string or not (character == "," and follows_value and closes):
            kept += character
        in_string ^= character == '"' and not escaped
        escaped = in_string and character == "\\" and not escaped
    return kept


@settings(max_examples=1500)
@given(NOISE)
@example('"a":[,]')
@example('"a":1,,')
@example('"a":,')
@example(",")
def test_without_comments_the_scanner_agrees_with_json(inside):
    text = f"{{{inside}}}"
    try:
        expected = json.loads(without_trailing_commas(text))
    except ValueError:
        with pytest.raises(SlotlineError):
            _ = JsonDocument(text, "f.json").value
    else:
        assert JsonDocument(text, "f.json").value == expected


@pytest.mark.parametrize(
    "text", ['{"a":[,]}', '{"a":1,,}', "{,}", '{"a":1}/*/', '{"a":1}/', "\x0c"]
)
def test_near_misses_are_refused(text):
    with pytest.raises(SlotlineError, match="line 1, column"):
        _ = JsonDocument(text, "f.json").value


@settings(max_examples=200)
@given(st.data(), strategies.objects)
def test_jsonc_is_read_and_edited_as_its_value_would_be(data, value):
    document = JsonDocument(data.draw(strategies.jsonc(value)), "f.json")
    assert document.value == value
    added = document.put(("new",), {"x": [1]})
    assert added.value == value | {"new": {"x": [1]}}
    assert added.extensions <= document.extensions
    if value:  # An empty object's layout is remembered by the stash instead.
        assert added.remove(("new",)).text == document.text
    for key in value:
        assert JsonDocument(f'{{"k":{document.source((key,))}}}', "f").value == {"k": value[key]}
        removed = document.remove((key,))
        assert removed.value == {k: v for k, v in value.items() if k != key}
        assert removed.extensions <= document.extensions


@settings(max_examples=100)
@given(st.data(), strategies.tables)
def test_toml_is_read_and_edited_as_its_value_would_be(data, value):
    document = TomlDocument(data.draw(strategies.toml(value)), "f.toml")
    assert document.value == tomllib.loads(document.text) == value
    for key, table in value.items():
        if isinstance(table, dict):
            added = document.put((key, "new"), 'say "hi"')
            assert tomllib.loads(added.text) == value | {key: table | {"new": 'say "hi"'}}
            assert added.remove((key, "new")).text == document.text
        assert tomllib.loads(document.remove((key,)).text) == {
            k: v for k, v in value.items() if k != key
        }


@settings(max_examples=150)
@given(st.data(), strategies.tables, strategies.tables)
def test_toml_is_updated_to_any_value_and_loses_no_comment(data, old, new):
    document = TomlDocument(data.draw(strategies.toml({"t": old, "u": old})), "f.toml")
    updated = document.update(("t",), new)
    assert tomllib.loads(updated.text) == {"t": new, "u": old}
    assert sorted(updated.comments(updated.text)) == sorted(document.comments(document.text))
    assert document.update(("t",), old).text == document.text
    assert tomllib.loads(document.rename(("t",), "a b").text) == {"a b": old, "u": old}


@settings(max_examples=300)
@given(st.data(), strategies.arrays, strategies.arrays)
def test_an_array_is_updated_to_any_value_and_loses_no_comment(data, old, new):
    document = TomlDocument(f"a = {data.draw(strategies.toml_array(old))}\n", "f.toml")
    new = data.draw(st.permutations([*new, *old[: data.draw(st.integers(0, len(old)))]]))
    updated = document.update(("a",), new)
    assert same(tomllib.loads(updated.text), {"a": new})
    assert sorted(updated.comments(updated.text)) == sorted(document.comments(document.text))


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("['a','b']", ["b", "a"], "['b', 'a']"),
        ("[ 'a', 'b' ]", ["a", "b", "c"], "[ 'a', 'b', \"c\" ]"),
        ("[\n  0x10, 2,\n  3,\n]", [16, 2, 4], "[\n  0x10, 2,\n  4,\n]"),
        ("[\n\t1, # one\n\t2,\n]", [2, 3, 4], "[\n\t# one\n\t2,\n\t3,\n\t4,\n]"),
        ("[{n='a',x=1}]", ["b", {"n": "a", "x": 2}], "[\"b\", {n='a',x=2}]"),
    ],
)
def test_an_array_keeps_its_layout_and_the_spelling_of_its_entries(before, value, after):
    assert TomlDocument(f"a = {before}", "f.toml").update(("a",), value).text == f"a = {after}"


@pytest.mark.parametrize(
    "text",
    [
        "a" + ".a" * 20_000 + " = 1",
        "[a" + ".a" * 20_000 + "]",
        "x = { " + '"a" . ' * 20_000 + "a = 1 }",
        "a = " + "[" * 5_000 + "]" * 5_000,
        "a = " + "{ a = " * 5_000 + "1" + "}" * 5_000,
        "a = " + "[" * 201 + "]" * 201,
    ],
    ids=["key", "header", "inline key", "arrays", "tables", "just past"],
)
def test_toml_past_the_depth_limit_is_refused_before_it_is_parsed(text, monkeypatch):
    monkeypatch.setattr(tomllib, "loads", pytest.fail)
    with pytest.raises(SlotlineError, match=r"^f\.toml is nested more than 200 deep"):
        _ = TomlDocument(text, "f.toml").value


def test_toml_within_the_depth_limit_is_read_and_its_real_fault_is_named():
    deep = "a = " + "[" * 150 + "]" * 150 + f"\nb = '{'.[' * 300}'\nc = [{'1.5, ' * 300}]\n"
    assert TomlDocument(deep, "f.toml").value.keys() == {"a", "b", "c"}
    with pytest.raises(SlotlineError, match="line 4"):
        _ = TomlDocument(deep + "d = ?\n", "f.toml").value
