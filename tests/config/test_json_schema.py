"""The schema agrees with the code that reads the config, by a real validator."""

import json
import os
import tomllib

import pytest
from jsonschema import Draft7Validator

from slotline.config import json_schema
from slotline.config.builtin import STARTER
from slotline.config.config import Config
from slotline.config.keys import SHARED_OPTIONS, Key
from tests.config.edits.test_sharing import SENDER
from tests.config.test_mistakes import CASUAL, PROPER
from tests.support import ROOT, config_file, configure, ok, script, write

RICH = """\
version = 1
colors = 256
ambiguous_width = 2
width = 80
top = false
theme = "mine"
stack = ["session", { line = "git", style = "mine", hidden = true }]
options = { padding = 0, respect_user_colors = false }
themes.mine = { base = "nord", accent = "#f80", grounds = ["#f38ba8"] }
styles.mine = { base = "plain", divider = ["<", ">"], hairline = " " }
project."~/work" = { stack = [], icons = "nerd" }
profile."~/.claude-work".theme = "ember"
[components]
"git/branch" = { color = "brightBlue", background = 236, join = true }
"limits/weekly" = { show_above = 50, decimals = 1, color = "#abc" }
"me:c" = { command = "date", every = 0.5 }
"me:l" = { url = "https://example.com", text = "here" }
"""


@pytest.fixture(scope="module")
def validator():
    return Draft7Validator(json.loads(json_schema.as_text()))


def test_it_is_a_valid_schema_that_needs_no_network():
    schema = json.loads(text := ok("config", "schema"))
    Draft7Validator.check_schema(schema)
    assert text.count('"$ref": "#/') == text.count('"$ref"')


@pytest.mark.parametrize(
    "text",
    [
        *(STARTER, PROPER, CASUAL, SENDER, RICH),
        (ROOT / "tests/stash/format-1/on/dot-config/slotline/config.toml").read_text(),
    ],
    ids=["starter", "proper", "casual", "sender", "rich", "released"],
)
def test_it_takes_what_slotline_takes(validator, text):
    data = tomllib.loads(text)
    assert Config(data, "").causes == []
    validator.validate(data)


def test_it_takes_every_option_of_every_component(validator):
    tables = {}
    for name, component in Config({}, "").built_in_components.items():
        options = {key: value for key, value in component.options.items() if value is not None}
        tables |= {name: options, f"me:{name}": {"use": name, **options}}
    validator.validate({"components": tables})


@pytest.mark.parametrize(
    "mistake",
    [
        'them = "nord"',
        "version = true",
        'stack = ["sesion"]',
        'stack = [{ style = "plain" }]',
        'icons = "emoji"',
        "ambiguous_width = 3",
        "width = 9",
        "options.padding = -1",
        'lines.nav = ["dir"]',
        'lines."me:x" = ["modle"]',
        'lines."me:x".lfet = []',
        'lines."me:x".left = ["dir", ["model"]]',
        'components.modle.label = ""',
        "components.model.show_above = 1",
        'components.model.color = "pinkish"',
        "components.model.color = 256",
        'components.dir.depth = "2"',
        'components."git/remote".part = "nam"',
        'components."me:x" = { use = "dir", every = 1 }',
        'components."me:x" = { command = "date", every = "1" }',
        'themes.x.accent = "red"',
        "styles.x.divider = 1",
        "styles.x.padding = 21",
        "harness.claude.lines = {}",
        'project."~/x".options.padding = 1',
    ],
)
def test_it_refuses_what_slotline_refuses(validator, mistake):
    data = tomllib.loads(mistake)
    assert not validator.is_valid(data)
    assert Config(data, "").causes or "version" in data


def test_it_follows_a_new_shared_option(monkeypatch):
    monkeypatch.setitem(SHARED_OPTIONS, "italic", Key("switch", "Slanted text", False))
    validator = Draft7Validator(json_schema.schema())
    assert validator.is_valid({"components": {"dir": {"italic": True}}})
    assert not validator.is_valid({"components": {"dir": {"italic": "yes"}}})


@pytest.mark.posix
def test_the_starter_names_a_schema_beside_it_which_is_kept_current(home):
    ok("lines", "on", "git")
    directive, name = config_file().read_text().splitlines()[0].split()
    file = config_file().parent / name
    assert directive == "#:schema" and file.read_text() == ok("config", "schema")
    write(file, "{}")
    os.environ["EDITOR"] = str(script(home / "edit", ""))
    ok("config", "edit")
    assert file.read_text() == ok("config", "schema")


def test_a_config_that_names_no_schema_gets_no_file():
    configure('stack = ["session"]')
    ok("lines", "on", "git")
    assert not [*config_file().parent.glob("*.json")]
