"""Kills, full disks, races and damaged records: the settings are wholly old or wholly new."""

import errno
import itertools
import json
import os
import shutil
import subprocess

import pytest

from slotline import harnesses
from slotline.backends.slots.commands import launcher
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.plans import on_off_heal
from slotline.backends.slots.plans.plan import apply, carry_out
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import locate
from slotline.system import files
from slotline.system.errors import ChangedError
from tests import support
from tests.bridges.support import persons_files
from tests.support import (
    LAUNCHER,
    give_line,
    ok,
    our_folder,
    settings_file,
    slot_value,
    slotline,
    write,
)

pytestmark = pytest.mark.posix

STEPS = ("open", "mkdir", "fchmod", "fsync", "replace", "unlink", "rmdir")


class Killed(BaseException):
    pass


def run_with_fault(arguments, step, fault):
    """Run a command with its `step`-th system call failing. False if it never got that far."""
    counter, struck = itertools.count(), []

    def failing(real):
        def call(*args, **keywords):
            # The dead do no cleaning up, so after a kill nothing more reaches the disk.
            if next(counter) == step or (struck and fault is Killed):
                struck.append(True)
                raise Killed if fault is Killed else OSError(fault, os.strerror(fault))
            return real(*args, **keywords)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in STEPS:
            patch.setattr(os, name, failing(getattr(os, name)))
        try:
            assert slotline(*arguments).status in (0, 1)
        except Killed:
            pass
    return bool(struck)


@pytest.mark.parametrize("fault", [Killed, errno.ENOSPC, errno.EACCES])
@pytest.mark.parametrize("had_line", [True, False])
@pytest.mark.parametrize("command", ["on", "off", "heal"])
def test_a_fault_at_any_step_loses_nothing(command, had_line, fault, home, monkeypatch):
    monkeypatch.setattr(
        launcher, "prove", lambda harness, word: None
    )  # It is slow, and not at issue.
    path, arguments = settings_file(), [command] if command == "heal" else [command, "claude"]

    def contents():
        return path.read_bytes() if path.exists() else None

    def prepare():
        for folder in (our_folder("state"), ".claude", ".config"):
            shutil.rmtree(home / folder, ignore_errors=True)
        original = give_line("echo old", padding=1).read_bytes() if had_line else None
        if command != "on":
            ok("on", "claude")
        if command == "heal":
            support.configure("[options]\npadding = 4")
        return original, contents()

    original, old = prepare()
    ok(*arguments)
    new = contents()
    assert new != old
    for step in itertools.count():
        prepare()
        if not run_with_fault(arguments, step, fault):
            break
        assert contents() in (old, new)
        ok("off", "claude")
        assert contents() == original
        assert not list(our_folder("state").glob("stash/*.json"))
    assert step >= 6


# What the person has in each harness's folder, beside a bridge of ours.
BESIDE_A_BRIDGE = {
    "pi": {".pi/agent/settings.json": "{}"},
    "opencode": {".config/opencode/tui.json": '{"plugin": ["theirs"]}'},
    "codex": {".codex/config.toml": '[tui]\nstatus_line_provider = { server = "a", tool = "b" }\n'},
}


@pytest.mark.parametrize(
    ("fault", "had_files"), [(Killed, True), (Killed, False), (errno.ENOSPC, True)]
)
@pytest.mark.parametrize("command", ["on", "off", "heal"])
@pytest.mark.parametrize("harness", BESIDE_A_BRIDGE)
def test_after_a_fault_at_any_step_a_bridge_is_given_back(
    harness, command, fault, had_files, home, monkeypatch
):
    monkeypatch.setattr(launcher, "prove", lambda harness, word: None)
    arguments = [command] if command == "heal" else [command, harness]
    for step in itertools.count():
        for folder in (our_folder("state"), ".pi", ".codex", ".config"):
            shutil.rmtree(home / folder, ignore_errors=True)
        support.configure("")
        for name, text in BESIDE_A_BRIDGE[harness].items() if had_files else ():
            write(home / name, text)
        before = persons_files()
        if command != "on":
            ok("on", harness)
        if command == "heal":
            support.configure("[options]\nrefresh_interval = 4")
        struck = run_with_fault(arguments, step, fault)
        ok("off", harness)
        assert persons_files() == before
        assert not list(our_folder("state").glob("stash/*.json"))
        if not struck:
            break
    assert step >= 6


def test_if_the_stash_cannot_be_written_nothing_is():
    before = give_line("ccline").read_bytes()
    write(our_folder("state") / "stash", "a file in the folder's place")
    run = slotline("on", "claude")
    assert run.status == 1 and "stash" in run.err
    assert settings_file().read_bytes() == before


def test_twenty_processes_at_once_lose_no_edit():
    before = give_line("echo old").read_bytes()
    commands = [["lines", "create", f"me:{number}", "model"] for number in range(10)]
    commands += [["on", "claude"], ["off", "claude"]] * 5
    running = [subprocess.Popen([LAUNCHER, *one], stdout=subprocess.DEVNULL) for one in commands]
    assert [process.wait() for process in running] == [0] * 20
    names = [line["name"] for line in json.loads(ok("lines", "list", "--json"))]
    assert sum(name.startswith("me:") for name in names) == 10
    ok("off", "claude")
    assert settings_file().read_bytes() == before


def test_a_plan_is_refused_once_its_file_has_changed(home):
    path = give_line("echo old")
    plan = on_off_heal.plan_on(
        SlotState(locate(harnesses.get("claude"))), SlotContents("host", "host", {})
    )
    write(path, {"theme": "dark"})
    with pytest.raises(ChangedError):
        apply(plan)
    assert json.loads(path.read_text()) == {"theme": "dark"}


def test_a_harness_that_saves_in_the_middle_of_our_write_keeps_its_edit(monkeypatch):
    path, real = give_line("echo old"), files.replace
    saves = iter([{"theme": "dark", "statusLine": {"type": "command", "command": "echo newer"}}])

    def replace(file, *arguments):
        if file == str(path) and (settings := next(saves, None)):
            write(path, settings)
        real(file, *arguments)

    monkeypatch.setattr(files, "replace", replace)
    slot = locate(harnesses.get("claude"))
    carry_out(lambda: on_off_heal.plan_on(SlotState(slot), SlotContents("host", "host", {})))
    assert (json.loads(path.read_text())["theme"], slot_value()["command"]) == ("dark", "host")
    carry_out(lambda: on_off_heal.plan_off(SlotState(slot), "host"))
    assert slot_value()["command"] == "echo newer"
