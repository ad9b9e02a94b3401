"""Wherever a line names a component, it may hold a table of options for that one item."""

import tomllib
from pathlib import Path

import pytest

from slotline.config.edits import presets
from tests.support import config_file, configure, ok, plain, render, slotline, write

WITH_COPIES = Path(__file__).parent / "presets-with-copies"


def row(left, more=""):
    configure(f'stack = ["me:x"]\nstyle = "minimal"\n[lines."me:x"]\nleft = {left}\n{more}')
    return " ".join(plain(render())[0].split())


def test_options_in_place_apply_to_one_item_over_the_component_s():
    left = '["model", { use = "Model", prefix = "<" }, { use = "me:t", suffix = "!" }]'
    more = '[components]\nmodel = { prefix = "[", suffix = "]" }\n"me:t".text = "hi"'
    assert row(left, more) == "[Opus 5.6] <Opus 5.6] hi!"


def test_text_url_and_command_say_which_component_it_is():
    left = '[{ text = "prod" }, { url = "https://example.com" }, { command = "echo ran" }]'
    assert row(left) == "prod example.com ran"


def test_an_id_tells_two_items_of_one_component_apart():
    items = '{ id = "a", text = "" }, { id = "b", text = "B" }'
    labels = '{ text = "a:", only_with = "a" }, { text = "b:", only_with = "b" }'
    assert (
        row(f'[{labels}, {items}, {{ text = "m", only_with = "MODEL" }}, "model"]')
        == "b: B m Opus 5.6"
    )


def test_a_plugin_s_component_is_called_once_for_each_set_of_options():
    write(
        config_file().parent / "plugins/say.py",
        "from slotline.sdk import component\n"
        '@component("p:say")\ndef say(ctx, *, word="hi"):\n    return word\n',
    )
    assert row('["p:say", { use = "p:say", word = "bye" }]') == "hi bye"


@pytest.mark.parametrize(
    ("item", "said"),
    [
        ('{ use = "modle" }', 'line 5: lines."me:x".left: unknown component "modle"; did you mean'),
        ('{ use = "dir", blod = true }', 'line 5: lines."me:x".left.blod: unknown key "blod"'),
        ('{ use = "dir", bold = 1 }', "left.bold: must be true or false"),
        ('{ use = "dir", only_with = "nope" }', 'left.only_with: unknown component "nope"'),
        ("{ bold = true }", "needs one of the keys text, command, url and use"),
    ],
)
def test_a_mistake_in_place_is_named_and_the_rest_is_drawn(item, said):
    drawn = row(f'["model",\n{item}]')
    assert drawn.startswith("Opus 5.6") and ("project" in drawn) is ('"dir"' in item)
    assert said in slotline("lines").err


def test_a_command_in_place_must_be_agreed_to():
    export = write("x.toml", '[lines."ann:x"]\nleft = [{ command = "touch ran" }]\n')
    run = slotline("lines", "add", export)
    assert run.status == 1 and '"touch ran"' in run.out and not config_file().exists()


@pytest.mark.parametrize("name", presets.every())
def test_a_preset_with_copies_draws_the_same_and_is_replaced_without_a_trace(name):
    ok("preset", name)
    fresh, drawn = tomllib.loads(config_file().read_text(encoding="utf-8")), render()
    assert "components" not in fresh
    configure((WITH_COPIES / f"{name}.toml").read_bytes())
    assert render() == drawn
    assert "kept" not in ok("preset", name)
    assert tomllib.loads(config_file().read_text(encoding="utf-8")) == fresh
