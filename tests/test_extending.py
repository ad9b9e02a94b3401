"""Each kind of addition that docs/development.md lists takes one file, or one row and its effect."""

import json
import os
import subprocess
import sys

import pytest

from tests.support import ROOT, configure, copy_of_the_package, give_line, payload, plain, write


@pytest.fixture
def package(home):
    return copy_of_the_package(home)


def run(package, *arguments):
    argv = [sys.executable, "-m", "slotline", *arguments]
    session = json.dumps(payload())
    done = subprocess.run(argv, cwd=package.parent, input=session, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return "\n".join(plain(done.stdout))


def test_a_component(package):
    write(
        package / "components/greeting.py",
        "from slotline.components.base import component\n"
        '@component("greeting", "☺x", priority=10)\n'
        'def greeting(ctx, *, word="hello"):\n'
        '    """Greeting: A friendly word.\n\n    word: What it says\n    """\n'
        '    return f"{word} {ctx.host}"\n',
    )
    configure(
        'stack = ["me:x"]\nlines."me:x" = ["greeting"]\ncomponents.greeting.word = "hi"\n'
        'icons = "unicode"'
    )
    assert "☺ hi claude" in run(package, "render", "claude")
    listed = {one["name"]: one for one in json.loads(run(package, "components", "--json"))}
    found = listed["greeting"]
    assert (found["title"], found["description"]) == ("Greeting", "A friendly word.")
    assert found["help"]["word"] == "What it says"


def add_key(package, table, row):
    file, start = package / "config/keys.py", f"\n{table} = {{\n"
    write(file, file.read_text(encoding="utf-8").replace(start, f"{start}    {row},\n"))


def test_an_option_for_all_components(package):
    add_key(package, "SHARED_OPTIONS", '"shout": Key("switch", "Loud", False)')
    file, end = package / "components/options.py", "    return True\n"
    shout = '    segment.text = segment.text.upper() if "shout" in chosen else segment.text\n'
    file.write_text(file.read_text().replace(end, shout + end))
    configure('stack = ["session"]\ncomponents.model.shout = true')
    assert "OPUS 5.6" in run(package, "render", "claude")
    assert all(
        "shout" in one["options"] for one in json.loads(run(package, "components", "--json"))
    )


EVERY_USE_OF_A_KEY = """
import json
from docs import generate
from slotline.config import json_schema
from slotline.config.config import Config
from slotline.screens.menus.options import slot_table
from slotline.screens.picker.values import offered
from slotline.harnesses import get
from types import SimpleNamespace as Stub

config = Config({"options": {"blink": 3}, "harness": {"pi": {"options": {"blink": 9}}}}, "")
view = Stub(config=config, preview=Stub(harness=get("claude")))
field = slot_table(view)[1][0]
print(json.dumps([
    config.causes,
    json_schema.schema()["properties"]["options"]["properties"]["blink"],
    [field.name, field.value, offered(view, field.name, field.key, field.value).hint],
    generate.PAGES["lines.md"](),
]))
"""


def test_a_key_of_the_config_is_read_and_is_in_the_schema_the_menu_and_the_docs(package):
    add_key(package, "SLOT_OPTIONS", '"blink": Key("whole", "Blinks a minute", least=1, most=5)')
    argv, env = [sys.executable, "-c", EVERY_USE_OF_A_KEY], os.environ | {"PYTHONPATH": str(ROOT)}
    said = subprocess.check_output(argv, cwd=package.parent, env=env)
    causes, schema, menu, page = json.loads(said)
    assert causes == ["harness.pi.options.blink: must be at most 5."]
    assert schema == {
        "description": "Blinks a minute",
        "type": "integer",
        "minimum": 1,
        "maximum": 5,
    }
    assert menu == ["blink", 3, "Type a whole number, from 1 to 5"]
    assert "| `blink` | Blinks a minute |" in page


def test_a_harness(package, home):
    write(
        package / "harnesses/known/new_cli.py",
        "from slotline.harnesses.base import Harness\n"
        "from slotline.harnesses.facts import COMMON_FACTS\n"
        "class NewCli(Harness):\n"
        '    id, title, evidence, default_folder = "new-cli", "New CLI", "made up", "~/.new"\n'
        "    facts = COMMON_FACTS\n"
        "HARNESS = NewCli()\n",
    )
    write(home / ".new/settings.json", "{}")
    assert "New CLI" in run(package, "harnesses")
    assert "render new-cli" in run(package, "on", "--all", "--dry-run")
    assert "Opus 5.6" in run(package, "render", "new-cli")


def test_an_importer(package):
    write(
        package / "backends/importers/other_bar/__init__.py",
        "from slotline.backends.importers.base import Imported, Importer\n"
        'ROWS = Imported({"other-bar:row": {"left": ["version"]}}, None, [])\n'
        'IMPORTER = Importer("other-bar", "claude", lambda *_: "~/other", lambda path: ROWS)\n',
    )
    give_line("npx other-bar@latest")
    assert json.loads(run(package, "status", "--json"))[0]["owner"] == "other-bar"
    assert "The original is hidden" in run(package, "import", "other-bar")
    assert run(package, "render", "claude").split()[0] == "v2.1.358"
