"""On, off, heal, takeovers and outside edits in any order, against a model of what must hold."""

import copy
import shutil
from pathlib import Path

import pytest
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
from slotline.backends.slots.commands.slot_contents import SlotContents
from slotline.backends.slots.plans import on_off_heal
from slotline.backends.slots.plans.plan import carry_out
from slotline.backends.slots.reading.state import SlotState
from slotline.backends.slots.slot import locate
from slotline.stash import location
from slotline.system.quickjson import dig
from tests.formats import strategies
from tests.support import write

ABSENT = object()
COMMANDS = {"slotline": "slotline render it", "other": "other-host"}


class Machine(RuleBasedStateMachine):
    harness = None
    comments = True

    @initialize(data=st.data())
    def start(self, data):
        shutil.rmtree(location.folder(), ignore_errors=True)
        self.slot = locate(self.harness)
        self.path = Path(self.slot.path)
        self.is_toml = self.path.suffix == ".toml"
        self.rest = data.draw(strategies.tables)
        self.hosts = []  # Those that hold the slot.
        self.takeovers = 0
        mine = {**self.harness.slot.required, "command": "echo mine"}
        options = {
            key: 3
            for name, key in self.harness.slot.options.items()
            if name != "respect_user_colors"
        }
        empties = [ABSENT, {}, False] + ([] if self.is_toml else [None])
        self.own = data.draw(st.sampled_from([*empties, mine, options | mine]))
        self.save(data, self.own)
        self.pristine = self.path.read_bytes()  # What `off` must give back, if that is known.

    def save(self, data, slot):
        """Write the whole file anew, in some layout, as a harness or an editor would."""
        value = {} if slot is ABSENT else slot
        for key in reversed(self.harness.slot.key) if slot is not ABSENT else ():
            value = {key: value}
        value = value | self.rest if data.draw(st.booleans()) else self.rest | value
        text = strategies.toml(value) if self.is_toml else strategies.jsonc(value, self.comments)
        write(self.path, data.draw(text))

    def current(self):
        state = SlotState(self.slot)
        return state.value if state.file.present else ABSENT

    def wanted(self, host, interval=None):
        return SlotContents(
            host, COMMANDS[host], {"padding": interval, "refresh_interval": interval}
        )

    @rule(host=st.sampled_from(list(COMMANDS)), interval=st.sampled_from([None, 5]))
    def on(self, host, interval):
        carry_out(lambda: on_off_heal.plan_on(SlotState(self.slot), self.wanted(host, interval)))
        self.hosts += [] if host in self.hosts else [host]

    @rule(host=st.sampled_from(list(COMMANDS)))
    def off(self, host):
        carry_out(lambda: on_off_heal.plan_off(SlotState(self.slot), host))
        self.hosts = [one for one in self.hosts if one != host]

    @rule(host=st.sampled_from(list(COMMANDS)), interval=st.sampled_from([None, 9]))
    def heal(self, host, interval):
        wanted = self.wanted(host, interval)
        carry_out(lambda: actions.plan(actions.Selection("heal", []), self.slot, wanted))
        assert SlotState(self.slot).drift(wanted) == []

    @rule(data=st.data())
    def takeover(self, data):
        self.takeovers += 1
        lost = self.own if self.hosts else ABSENT
        self.own, self.hosts = (
            {**self.harness.slot.required, "command": f"tool {self.takeovers}"},
            [],
        )
        self.save(data, self.own)
        self.pristine = self.path.read_bytes()
        if lost is not ABSENT:
            assert SlotState(self.slot).waiting_original["value"] == lost

    @rule(data=st.data(), rest=strategies.tables)
    def outside_edit(self, data, rest):
        slot, self.rest = self.current(), rest
        self.save(data, slot)
        self.pristine = None if self.hosts else self.path.read_bytes()

    @precondition(lambda self: self.hosts and self.harness.slot.options)
    @rule(data=st.data())
    def drift(self, data):
        self.save(data, self.current() | {next(iter(self.harness.slot.options.values())): 7})
        self.pristine = None

    @invariant()
    def the_file_is_as_the_model_says(self):
        state = SlotState(self.slot)
        assert [link.host for link in state.chain] == self.hosts
        rest = copy.copy(state.file.document.value)
        rest.pop(self.harness.slot.key[0], None)
        assert rest == self.rest
        if self.hosts:
            assert dig(state.value, ("command",)) == COMMANDS[self.hosts[-1]]
        else:
            assert self.current() == self.own
            assert self.pristine in (None, self.path.read_bytes())


@pytest.mark.parametrize(
    ("harness", "comments"),
    [("claude", False), ("qwen-code", True), ("droid", True), ("kimi-code", True), ("grok", True)],
)
def test_nothing_is_lost_in_any_order(harness, comments):
    machine = type("Machine", (Machine,), {"harness": harnesses.get(harness), "comments": comments})
    run_state_machine_as_test(machine, settings=settings(max_examples=40, stateful_step_count=12))
