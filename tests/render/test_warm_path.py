"""What a warm render may load and start. Its time is measured in benchmarks/, never here."""

import ast
import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from slotline import bundler
from slotline.render.main import last_errors
from tests.session.running import Claude
from tests.support import (
    LAUNCHER,
    ROOT,
    copy_of_the_package,
    eventually,
    git,
    give_line,
    ok,
    payload,
    plain,
    render,
    run_line,
    script,
    write,
)
from tests.transcript.sessions import Session

pytestmark = pytest.mark.posix

# Runs the program as its launcher does, and reports what it loaded and started.
SPY = """
import os, sys
before, started, leave, pid = set(sys.modules), [], os._exit, os.getpid()
EVENTS = ("os.fork", "os.posix_spawn", "os.exec", "os.system", "subprocess.Popen")
sys.addaudithook(lambda event, arguments: event in EVENTS and started.append(event))

def report(status):
    if os.getpid() == pid:
        with open("spied", "w") as file:
            file.write(repr((sorted(set(sys.modules) - before), started)))
    leave(status)

os._exit = report
from slotline import main
main()
"""


def spy(package=ROOT, session=None, words=("render", "claude")):
    # Without `site`, whose .pth files may have loaded anything already.
    libraries = os.pathsep.join(entry for entry in sys.path if entry.endswith("-packages"))
    libraries = f"{package}{os.pathsep}{libraries}"
    argv = [sys.executable, "-S", "-c", SPY, *words]
    text = run_line(argv, session, PYTHONPATH=libraries)
    modules, started = eval(Path("spied").read_text())
    return text, set(modules), started


def warm_spy(package=ROOT, session=None):
    """The first run to find its caches filled. Bundled code has no use for `__future__`."""
    return eventually(lambda: "__future__" not in (found := spy(package, session))[1] and found)


def foreign(modules):
    return {name for name in modules if not name.startswith("slotline")} - set(
        sys.builtin_module_names
    )


def among(modules, *names):
    """Those of `modules` that are, or are inside, one of ours with such a name, which must exist."""
    assert [name for name in names if not find_spec(f"slotline.{name}")] == []
    prefixes = tuple(f"slotline.{name}." for name in names)
    return [module for module in modules if f"{module}.".startswith(prefixes)]


@pytest.fixture
def repo():
    git("init", "-b", "main")
    write("new", "")
    eventually(lambda: "main*" in plain(render())[0])


def test_a_warm_render_loads_only_the_json_scanner_and_starts_nothing(repo):
    for line in ("git", "usage", "limits", "agent", "machine", "context"):
        ok("lines", "on", line)
    # Git's facts last two seconds, which a busy machine can take between two renders.
    text, modules, _ = eventually(lambda: not (found := warm_spy())[2] and found)
    assert "main*" in plain(text)[0] and "doctor" not in text
    assert foreign(modules) <= {"_json"}
    assert not among(modules, "app", "screens", "cli", "backends", "sdk", "config.config")


def test_activity_loads_nothing_more_and_starts_nothing():
    ok("lines", "set", "activity", "subagents", "todos")
    session = Session("claude-tools", 60)
    warm_spy(session=session.payload)
    text, modules, started = spy(session=session.play(86).payload)
    assert "Fix the greeting 1/3" in text
    assert foreign(modules) <= {"_json"} and not started


def test_the_default_bar_loads_nothing_that_it_does_not_show(repo):
    rare = ("transcript", "usage", "harnesses.checkouts", "vcs.git.guard", "vcs.git.operation")
    rare += ("components.model_names", "components.options", "components.tokens")
    rare += ("text.ansi", "text.colours", "render.row.narrowing", "render.plugin_calls")
    modules = warm_spy(session=payload(version="2"))[1]
    assert among(modules, "components.git") and not among(modules, *rare)


def test_a_bar_is_laid_out_again_exactly_when_something_in_it_has_changed(repo, monkeypatch):
    def same_again():
        return eventually(lambda: not among((found := warm_spy())[1], "render.row") and found[0])

    @contextmanager
    def a_change():
        before = same_again()
        yield
        after = spy()[0]
        assert after != before and after == same_again()

    with a_change():
        git("switch", "-c", "topic")
    with a_change():
        monkeypatch.setenv("COLUMNS", "40")
    with a_change():
        ok("theme", "nord")
    with a_change():
        monkeypatch.setenv("NO_COLOR", "1")
    before = same_again()
    give_line("echo old")
    ok("on", "claude")
    assert plain(spy()[0]) == [*plain(before), "old"]


def test_other_sessions_are_read_only_if_there_are_any_and_print_builds_no_parser(process):
    ok("lines", "set", "others")
    assert not among(warm_spy()[1], "session.live")
    Claude(process(), "billing", "waiting")
    for words in (("render", "claude"), ("print", "others", "--format", "tmux")):
        spy(words=words)
        text, modules, started = spy(words=words)
        assert "billing waits" in text and foreign(modules) <= {"_json"} and not started


def test_each_pack_of_the_bundle_names_modules_that_exist():
    roots = [root for pack in bundler._PACKS for root in pack]
    assert [root for root in roots if not find_spec(f"slotline.{root}")] == []


def test_a_class_that_the_bundle_makes_a_function_of_is_only_ever_called():
    """Else give it another method, or `from __future__ import annotations` to where it is named."""
    texts = {file: file.read_text("utf-8") for file in (ROOT / "slotline").rglob("*.py")}
    records = {
        node.name
        for file, text in texts.items()
        if file.relative_to(ROOT).parts[1] not in bundler._NEVER_RENDERS
        for node in ast.parse(text).body
        if isinstance(node, ast.ClassDef) and bundler.is_record(node)
    }
    assert {"Viewport", "Cost"} <= records
    misused = []
    for file, text in texts.items():
        tree = ast.parse("" if records.isdisjoint(re.findall(r"\w+", text)) else text)
        if "from __future__ import annotations" in text:
            bundler._Trimmer().visit(tree)
        for parent in ast.walk(tree):
            for field, value in ast.iter_fields(parent):
                for node in value if isinstance(value, list) else [value]:
                    is_ours = isinstance(node, ast.Name) and node.id in records
                    if is_ours and field not in ("func", "annotation", "returns"):
                        misused.append(f"{file.name}:{node.lineno} {node.id}")
    assert misused == []


def test_an_original_costs_one_fork_and_select():
    give_line("echo old")
    ok("on", "claude")
    text, modules, started = warm_spy()
    assert plain(text)[1:] == ["old"] and started == ["os.fork"]
    assert foreign(modules) <= {"_json", "select"}


def test_an_edit_to_the_code_is_never_hidden_by_its_cache(home):
    package = copy_of_the_package(home)
    assert "$0.10" in warm_spy(package.parent)[0]
    source = package / "components/cost.py"
    source.write_text(source.read_text().replace('f"${amount', 'f"USD {amount'))
    assert "USD 0.10" in spy(package.parent)[0]
    assert "USD 0.10" in warm_spy(package.parent)[0]


def test_a_new_install_is_never_hidden_by_the_old_ones_cache(home):
    def install(old, new):
        shutil.rmtree(folder / "slotline", ignore_errors=True)
        source = copy_of_the_package(home) / "components/cost.py"
        source.write_text(source.read_text().replace(old, new))
        shutil.move(source.parent.parent, folder / "slotline")

    (folder := home / "site-packages").mkdir()
    install("", "")
    assert "$0.10" in warm_spy(folder)[0]
    install('f"${amount', 'f"E{amount')
    assert "E0.10" in spy(folder)[0] and "E0.10" in warm_spy(folder)[0]


def test_an_error_in_bundled_code_is_reported_with_its_function(home):
    package = copy_of_the_package(home)
    source = package / "components/cost.py"
    source.write_text(source.read_text().replace("amount >= 10", "amount / 0"))
    assert "doctor" in warm_spy(package.parent)[0]
    cause = "ZeroDivisionError (slotline.components.cost.dollars)"
    assert last_errors("claude") == {"session/cost": cause}


def test_twenty_sessions_start_one_git_and_a_git_that_hangs_leaves_the_last_facts(repo, home):
    hold = write(home / "hold", "")
    script(home / "bin/git", f"echo $$ >> {home}/starts; while [ -e {hold} ]; do sleep 0.05; done")
    os.utime(".git/HEAD")
    write(".git/HEAD", "ref: refs/heads/topic\n")
    assert "topic*" in plain(render())[0]
    # One that had been quick is first tried in place, then ended and left to a supervisor.
    eventually(lambda: (home / "starts").exists())
    assert "topic*" in plain(render())[0]
    before = (home / "starts").read_text()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    renders = [subprocess.Popen([LAUNCHER, "render", "claude"], **pipes) for _ in range(20)]
    rows = [one.communicate(f'{{"session_id": "{n}"}}')[0] for n, one in enumerate(renders)]
    after = (home / "starts").read_text()
    hold.unlink()
    assert all("topic*" in plain(row)[0] for row in rows)
    assert after == before


@pytest.mark.parametrize(
    ("file", "old", "new", "shown"),
    [
        ("components/context.py", 'label="ctx"', 'label="used"', "used 13%"),
        ("render/row/layout.py", '" " * style', '"_" * style', "_Opus"),
        ("config/builtin.py", '["model"],', '["version"],', "v2."),
    ],
)
def test_an_edit_to_a_default_reaches_the_cached_blueprint(file, old, new, shown, home):
    package = copy_of_the_package(home)
    assert shown not in warm_spy(package.parent)[0]
    (package / file).write_text((package / file).read_text().replace(old, new))
    assert shown in spy(package.parent)[0]


def test_a_new_module_is_bundled_without_being_listed(home):
    package = copy_of_the_package(home)
    (package / "text/added.py").write_text("from __future__ import annotations\n")
    with (package / "render/main.py").open("a") as main:
        main.write("from slotline.text import added\nadded\n")
    assert "slotline.text.added" in warm_spy(package.parent)[1]


def test_a_harness_file_with_a_mistake_is_not_taken_for_an_unknown_harness(home):
    package = copy_of_the_package(home)
    (package / "harnesses/known/claude.py").write_text("import misspelt\n")
    assert spy(package.parent)[0] == "! slotline doctor\n"
    argv = [sys.executable, "-m", "slotline", "harnesses"]
    done = subprocess.run(argv, cwd=package.parent, capture_output=True, text=True)
    assert "No module named 'misspelt'" in done.stderr
