"""Which slot a render was started from, and which command the harness would run without us."""

from __future__ import annotations

import os

from slotline.stash import location
from slotline.stash.location import OUR_HOST
from slotline.system import cache, paths
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness

VISITED = "SLOTLINE_VISITED"


class ActiveSlot:
    """The slot that a host's command was started from.

    Attributes:
        path: Its settings file, if the stash has a record of it.
        value: Its value, for the padding and the row cap.
        displaced: What the host took it from, as a `Displaced`. None if there is no stash.
        persons_value: Its value before any host took it.
        config: The config that was in force when slotline took it.
    """

    def __init__(
        self, harness: Harness, host: str, scope: str, project: str, path: str | None = None
    ) -> None:
        self.harness = harness
        self.host = host
        self.scope = scope
        self.project = project
        self.path = path
        self.value: dict[str, Any] = {}
        self.displaced: Any = None
        self.persons_value: Any = None
        self.config: str | None = None

    def read(self, record: dict[str, Any] | None) -> ActiveSlot:
        """Take the attributes from a stash record, if there is one."""
        if record:
            chain = record["chain"]
            self.path, self.config = record.get("path"), record.get("config")
            self.displaced = dig(_link(record, self.host), ("displaced",))
            if chain and isinstance(written := dig(chain[-1], ("written",)), dict):
                self.value, self.persons_value = written, dig(chain[0], ("displaced", "value"))
        return self

    @property
    def token(self) -> str:
        """Its name in VISITED. Hosts on other releases of the library read it, so it is fixed."""
        return f"{self.host}@{self.path or f'{self.harness.id} {self.scope}'}"

    @property
    def is_repeat(self) -> bool:
        """Whether the original has led back to this slot. Printing nothing then ends the loop."""
        return self.token in visited()

    @property
    def host_has_drawn(self) -> bool:
        """Whether this host already drew its rows from a stronger scope."""
        return any(token.startswith(f"{self.host}@") for token in visited())

    def original(self) -> tuple[str, str] | None:
        """The command that would run without us, and the scope that it comes from."""
        command, settled = self._command(self.displaced, self.scope)
        if settled or (self.scope == "user" and not self.harness.has_defaults):
            return (command, self.scope) if command else None
        layers = self.harness.layers(self.project)
        scopes = [scope for scope, _ in layers]
        for scope, path in reversed(layers[: scopes.index(self.scope)]):
            found = _slot_in(self.harness, path)
            # Our own slots are looked through, to what they hold in their stash.
            link = _link(location.peek(self.harness.id, location.slot_id(path)), self.host)
            if link and link.get("command") == dig(found, ("value", "command")):
                found = link.get("displaced")
            command, settled = self._command(found, scope)
            if settled:
                return (command, scope) if command else None
        return None

    def _command(self, found: Any, scope: str) -> tuple[str | None, bool]:
        """The command in a slot, and whether the slot hides weaker scopes even without one."""
        if dig(found, ("text",)) is None:
            return None, False
        value = found.get("value")
        if command := self.harness.slot.command_in(value, scope):
            return command, True
        chosen = not isinstance(value, dict) or value.get("type") not in (None, "", "command")
        return None, self.harness.slot.merges and chosen


def visited() -> list[str]:
    """The tokens of the slots whose commands have led to this one."""
    return os.environ.get(VISITED, "").splitlines()


def find(
    harness: Harness, host: str, project: str, scope: str | None = None, slot_id: str | None = None
) -> ActiveSlot:
    """The slot that our arguments name or, for a host that has none, the strongest not visited."""
    if not harness.slot.takes_commands:  # Nothing is under a bridge, and it has one scope.
        record = location.peek(harness.id, slot_id or location.slot_id(harness.usual_file()))
        return ActiveSlot(harness, host, "user", project).read(record)
    if scope:
        return _find_ours(harness, project, scope, slot_id)
    held = []
    for found_scope, path in _candidates(harness, project, None):
        record = location.peek(harness.id, location.slot_id(path))
        if _link(record, host):
            held.append(ActiveSlot(harness, host, found_scope, project).read(record))
            if not held[-1].is_repeat:
                return held[-1]
    if held:
        return held[0]
    slot = ActiveSlot(harness, host, "user", project)
    slot.value = _value_in(harness, harness.user_file())
    if slot.read(_record_of_usual_file(harness)).displaced is None:
        from slotline.stash.recovery import recover_for_host

        slot.displaced = recover_for_host(host, harness.user_file(), slot.value.get("command"))
    return slot


def _find_ours(harness: Harness, project: str, scope: str, slot_id: str | None) -> ActiveSlot:
    """The stash says what we displaced, unless the settings file has changed behind its back."""
    path = os.path.normpath(_candidates(harness, project, scope)[0][1])
    slot, value = ActiveSlot(harness, OUR_HOST, scope, project), _value_in(harness, path)
    slot.value = value
    for name in filter(None, (slot_id, location.slot_id(path))):
        if (record := location.peek(harness.id, name)) and record.get("scope") == scope:
            slot.read(record)
            if (
                "command" in value
                and dig(_link(record, OUR_HOST), ("command",)) == value["command"]
            ):
                slot.value = value
                return slot
            if not _started_us(value, slot_id):
                break  # That file is another profile's, or another host's.
    if scope == "user" and slot.path is None:
        slot.read(_record_of_usual_file(harness))
    # A host may have stashed our command as the person's own, for want of a record of us.
    found = (one for one in (value, slot.persons_value) if _started_us(one, slot_id))
    if ours := next(found, None):
        from slotline.stash import carried, recovery

        own = slot.displaced and os.path.realpath(slot.path or "") == os.path.realpath(path)
        if not own or carried.contradicts(harness, ours["command"], slot.persons_value):
            slot.displaced = recovery.recover(harness, scope, path, ours)
        slot.value = value if ours is value else slot.value
    return slot


def _started_us(value: Any, slot_id: str | None) -> bool:
    """Whether the slot's command has started this render, perhaps inside a wrapper of theirs."""
    if not isinstance(command := dig(value, ("command",)), str):
        return False
    from slotline.stash.our_command import FALLBACK, calls_ours

    words = (head := command.partition(FALLBACK)[0]).split()
    return calls_ours(head) and (slot_id in words if slot_id else "--slot" not in words)


def _record_of_usual_file(harness: Harness) -> dict[str, Any] | None:
    """A profile whose settings file is a link to the usual one shares that one's stash."""
    usual = harness.usual_file()
    linked = os.path.realpath(usual) == os.path.realpath(harness.user_file())
    return location.peek(harness.id, location.slot_id(usual)) if linked else None


def _candidates(harness: Harness, project: str, scope: str | None) -> list[tuple[str, str]]:
    user = [("user", harness.user_file())]
    if scope == "user":
        return user
    wanted = [scope] if scope else harness.scopes[1:]
    found = [layer for layer in reversed(harness.layers(project)) if layer[0] in wanted]
    return found + ([] if scope else user)


def _link(record: dict[str, Any] | None, host: str) -> dict[str, Any] | None:
    links = record.get("chain", ()) if record else ()
    return next((link for link in links if dig(link, ("host",)) == host), None)


def _value_in(harness: Harness, path: str) -> dict[str, Any]:
    value = dig(_slot_in(harness, path), ("value",))
    return value if isinstance(value, dict) else {}


def _slot_in(harness: Harness, path: str) -> dict[str, Any] | None:
    """The slot in a settings file, as a `Displaced`. It is cached, since parsing can be slow."""
    if (stamp := cache.stamp(path)) is None:
        return None
    name = f"slots/{harness.id}-{paths.digest(path)}"
    # In a tuple, so that "no slot" is remembered too.
    return cache.remembered(name, stamp, lambda: (_read_slot(path, harness.slot.key),))[0]


def _read_slot(path: str, key: tuple[str, ...]) -> dict[str, Any] | None:
    """None if there is no slot, or the file is broken."""
    from slotline.harnesses.settings import settings_in

    parent = dig(settings_in(path), key[:-1])
    if not (isinstance(parent, dict) and key[-1] in parent):
        return None
    value = parent[key[-1]]
    if path.endswith(".toml"):
        import json

        value = json.loads(json.dumps(value, default=str))  # TOML's dates cannot be cached.
    return {"text": "", "value": value}
