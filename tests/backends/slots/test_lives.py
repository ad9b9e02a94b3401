"""Copies, moves, wipes and written-back snapshots in any order: the person's line is never lost."""

import itertools
import shutil
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from slotline import harnesses
from slotline.backends.slots import actions
from slotline.backends.slots.commands import launcher
from slotline.backends.slots.plans.plan import Plan
from slotline.render import slot_lookup
from slotline.stash.location import OUR_HOST
from slotline.system import paths
from tests.support import give_line, slot_value, write

CLAUDE = harnesses.get("claude")
FILE = ".claude/settings.local.json"
picks = st.integers(0, 5)


class Lives(RuleBasedStateMachine):
    """`projects` has, by folder, whether its slot is on and the line that it must show."""

    @initialize()
    def start(self):
        self.root = Path(paths.home()) / "projects"
        for folder in (self.root, paths.folder("state"), paths.folder("cache")):
            shutil.rmtree(folder, ignore_errors=True)
        self.numbers = itertools.count()
        self.projects, self.snapshots = {}, []
        self.wiped = {}  # The line that `on` may bring back to an emptied slot.
        self.give_new_line(self.new_folder())

    def new_folder(self):
        return self.root / str(next(self.numbers))

    def give_new_line(self, folder):
        line = f"echo 'line {next(self.numbers)}'"
        give_line(line, path=folder / FILE)
        self.projects[folder] = False, line

    def pick(self, index):
        return [*self.projects][index % len(self.projects)]

    def do(self, deed, folder):
        (result,) = actions.perform(actions.select(deed, [CLAUDE], "local", folder))
        assert isinstance(result, Plan), result

    @rule(index=picks)
    def on(self, index):
        on, line = self.projects[folder := self.pick(index)]
        self.do("on", folder)
        if line is None and not on:
            line = self.original(folder)
            assert line is None or line in self.wiped.get(folder, ())
        self.projects[folder] = True, line

    @rule(index=picks)
    def off(self, index):
        self.do("off", folder := self.pick(index))
        self.projects[folder] = False, self.projects[folder][1]

    @rule(index=picks)
    def heal(self, index):
        self.do("heal", self.pick(index))

    @rule(index=picks)
    def new_line(self, index):
        self.remember(folder := self.pick(index))
        self.give_new_line(folder)

    @rule(index=picks, keep=st.booleans())
    def copy_or_move(self, index, keep):
        old, new = self.pick(index), self.new_folder()
        shutil.copytree(old, new)
        self.projects[new] = self.projects[old]
        if not keep:
            shutil.rmtree(old)
            del self.projects[old]

    @rule(index=picks)
    def wipe(self, index):
        self.remember(folder := self.pick(index))
        write(folder / FILE, "{}")
        self.projects[folder] = False, None

    @rule(index=picks)
    def take_a_snapshot(self, index):
        folder = self.pick(index)
        self.snapshots.append(((folder / FILE).read_bytes(), self.projects[folder]))

    @precondition(lambda self: self.snapshots)
    @rule(index=picks, which=picks)
    def write_back(self, index, which):
        self.remember(folder := self.pick(index))
        data, self.projects[folder] = self.snapshots[which % len(self.snapshots)]
        write(folder / FILE, data)

    @rule()
    def go_to_another_machine(self):
        shutil.rmtree(paths.folder("state"), ignore_errors=True)

    def remember(self, folder):
        self.wiped.setdefault(folder, set()).add(self.projects[folder][1])

    def original(self, folder):
        """What a render that the slot's command starts would run."""
        slot_id = slot_value(path=folder / FILE)["command"].partition("--slot ")[2].split()[0]
        found = slot_lookup.find(CLAUDE, OUR_HOST, str(folder), "local", slot_id).original()
        return found and found[0]

    @invariant()
    def each_project_shows_its_line(self):
        shutil.rmtree(paths.folder("cache"), ignore_errors=True)  # Steps share a clock tick.
        for folder, (on, line) in self.projects.items():
            command = (slot_value(path=folder / FILE) or {}).get("command")
            shown = self.original(folder) if on else command
            assert shown == line


def test_the_line_is_never_lost(monkeypatch):
    # Thousands of trial starts would take minutes.
    monkeypatch.setattr(launcher, "prove", lambda harness, word: None)
    run_state_machine_as_test(Lives, settings=settings(max_examples=80, stateful_step_count=15))
