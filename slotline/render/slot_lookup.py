"""Which slot a render was started from, and which command the harness would run without us."""

from __future__ import annotations

import os

from slotline import cache, quickjson
from slotline.quickjson import dig
from slotline.stash import location

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness

VISITED = "SLOTLINE_VISITED"


class ActiveSlot:
    """A host's place in one slot. `record` is None when the slot is ours but has no stash."""

    def __init__(
        self, harness: Harness, host: str, scope: str, project: str, record: dict[str, Any] | None
    ) -> None:
        self.harness = harness
        self.host = host
        self.scope = scope
        self.project = project
        self.record = record or {}
        self.token = f"{host}@{self.record.get('path') or f'{harness.id} {scope}'}"
        top = (self.record.get("chain") or [None])[-1]
        written = dig(top, ("written",))
        self.value: dict[str, Any] = written if isinstance(written, dict) else {}

    @property
    def is_repeat(self) -> bool:
        """Whether the original has led back here. Printing nothing then ends any loop."""
        return self.token in visited()

    @property
    def host_has_drawn(self) -> bool:
        """Whether its rows are there already, from a stronger scope. This original's are not."""
        return any(token.startswith(f"{self.host}@") for token in visited())

    def displaced(self) -> Any:
        """What the host took the slot from: a `Displaced` as plain data, or None."""
        return dig(_link(self.record, self.host), ("displaced",))

    def original(self) -> tuple[str, str] | None:
        """The command that would run without us, and the scope that it comes from."""
        command, settled = self._command(self.displaced(), self.scope)
        if settled or (self.scope == "user" and not self.harness.has_defaults):
            return (command, self.scope) if command else None
        layers = self.harness.layers(self.project)
        scopes = [scope for scope, _ in layers]
        for scope, path in reversed(layers[: scopes.index(self.scope)]):
            found = self._slot_in(path)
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
        if self.harness.slot.merges and scope != "user" and isinstance(value, dict):
            value = {**self.harness.slot.required, **value}  # A weaker scope may supply the type.
        if command := self.harness.slot.command_in(value):
            return command, True
        chosen = not isinstance(value, dict) or value.get("type") not in (None, "", "command")
        return None, self.harness.slot.merges and chosen

    def _slot_in(self, path: str) -> dict[str, Any] | None:
        data = cache.read_bytes(path)
        if not data:
            return None
        try:
            settings = quickjson.first_value(data)
        except ValueError:
            from slotline.errors import SettingsError
            from slotline.formats.settings import parse_settings

            try:
                settings = parse_settings(data, path).value
            except SettingsError:
                return None
        parent, key = dig(settings, self.harness.slot.key[:-1]), self.harness.slot.key[-1]
        present = isinstance(parent, dict) and key in parent
        return {"text": "", "value": parent[key]} if present else None


def visited() -> list[str]:
    """The found that the commands which started us have been through."""
    return os.environ.get(VISITED, "").splitlines()


def find(
    harness: Harness, host: str, project: str, scope: str | None, slot_id: str | None
) -> ActiveSlot:
    """The slot that the arguments name or, with no `scope`, the strongest not yet visited."""
    if slot_id and (record := location.peek(harness.id, slot_id)):
        return ActiveSlot(harness, host, scope or "user", project, record)
    found = []
    for found_scope, path in _candidates(harness, project, scope):
        record = location.peek(harness.id, location.slot_id(path))
        if _link(record, host):
            found.append(ActiveSlot(harness, host, found_scope, project, record))
            if scope or found[-1].token not in visited():
                return found[-1]
    if found:
        return found[0]
    # A profile whose settings file is a link to the usual one shares that one's stash.
    usual = harness.usual_file()
    record = None
    if scope in (None, "user") and os.path.realpath(usual) == os.path.realpath(harness.user_file()):
        record = location.peek(harness.id, location.slot_id(usual))
    slot = ActiveSlot(harness, host, scope or "user", project, record)
    if record is None:
        # As with synced dotfiles. Its padding and row cap apply, though we never wrote them.
        slot.value = _slot_if_plain_json(harness, _candidates(harness, project, slot.scope)[0][1])
    return slot


def _slot_if_plain_json(harness: Harness, path: str) -> dict[str, Any]:
    """Any other format would take longer to read than some harnesses wait."""
    data = cache.read_bytes(path) if path.endswith(".json") else None
    try:
        slot = dig(quickjson.first_value(data), harness.slot.key) if data else None
    except ValueError:
        return {}
    return slot if isinstance(slot, dict) else {}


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
