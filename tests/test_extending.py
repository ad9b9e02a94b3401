"""Each kind of addition that docs/development.md lists takes one source file."""

import json
import subprocess
import sys

import pytest

from tests.support import configure, copy_of_the_package, give_line, payload, plain, write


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
        '@component("greeting", priority=10)\n'
        'def greeting(ctx, *, word="hello"):\n'
        '    """A greeting."""\n'
        '    return f"{word} {ctx.host}"\n',
    )
    configure('stack = ["me:x"]\nlines."me:x" = ["greeting"]\ncomponents.greeting.word = "hi"')
    assert "hi claude" in run(package, "render", "claude")
    assert "A greeting." in run(package, "components")


def test_an_option_for_all_components(package):
    file = package / "components/options.py"
    row, effect = '    "label": ', "    return True\n"
    source = file.read_text().replace(row, f'    "shout": Option(bool, False, "Loud"),\n{row}')
    shout = '    segment.text = segment.text.upper() if "shout" in chosen else segment.text\n'
    file.write_text(source.replace(effect, shout + effect))
    configure('stack = ["session"]\ncomponents.model.shout = true')
    assert "OPUS 5.6" in run(package, "render", "claude")
    assert all(
        "shout" in one["options"] for one in json.loads(run(package, "components", "--json"))
    )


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
