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
    """The slot that a host's command was started from.

    Attributes:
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
        # Hosts on other releases of the library read this from VISITED, so its form is fixed.
        self.token = f"{host}@{path or f'{harness.id} {scope}'}"
        self.value: dict[str, Any] = {}
        self.displaced: Any = None
        self.persons_value: Any = None
        self.config: str | None = None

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
        if self.harness.slot.merges and scope != "user" and isinstance(value, dict):
            value = {**self.harness.slot.required, **value}  # A weaker scope may supply the type.
        if command := self.harness.slot.command_in(value):
            return command, True
        chosen = not isinstance(value, dict) or value.get("type") not in (None, "", "command")
        return None, self.harness.slot.merges and chosen


def visited() -> list[str]:
    """The tokens of the slots whose commands have led to this one."""
    return os.environ.get(VISITED, "").splitlines()


def find(
    harness: Harness, host: str, project: str, scope: str | None = None, slot_id: str | None = None
) -> ActiveSlot:
    """The slot that the arguments name or, with no `scope`, the strongest not yet visited."""

    def recorded(scope: str, record: dict[str, Any]) -> ActiveSlot:
        slot, chain = ActiveSlot(harness, host, scope, project, record.get("path")), record["chain"]
        slot.displaced = dig(_link(record, host), ("displaced",))
        slot.config = record.get("config")
        if chain and isinstance(written := dig(chain[-1], ("written",)), dict):
            slot.value, slot.persons_value = written, dig(chain[0], ("displaced", "value"))
        return slot

    if slot_id and (record := location.peek(harness.id, slot_id)):
        return recorded(scope or "user", record)
    held = []
    for found_scope, path in _candidates(harness, project, scope):
        record = location.peek(harness.id, location.slot_id(path))
        if record and _link(record, host):
            held.append(recorded(found_scope, record))
            if scope or not held[-1].is_repeat:
                return held[-1]
    if held:
        return held[0]
    # A profile whose settings file is a link to the usual one shares that one's stash.
    scope, usual = scope or "user", harness.usual_file()
    linked = scope == "user" and os.path.realpath(usual) == os.path.realpath(harness.user_file())
    if linked and (record := location.peek(harness.id, location.slot_id(usual))):
        return recorded(scope, record)
    # As with synced dotfiles. Its padding and row cap apply, though we never wrote them.
    slot = ActiveSlot(harness, host, scope, project)
    # Any format but plain JSON would take longer to read than some harnesses wait.
    value = dig(_slot_in(harness, _candidates(harness, project, scope)[0][1], True), ("value",))
    slot.value = value if isinstance(value, dict) else {}
    return slot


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


def _slot_in(harness: Harness, path: str, quick: bool = False) -> dict[str, Any] | None:
    """The slot in a settings file, as a `Displaced`. If `quick`, only plain JSON is read."""
    if not (data := cache.read_bytes(path)) or (quick and not path.endswith(".json")):
        return None
    try:
        settings = quickjson.first_value(data)
    except ValueError:
        if quick:
            return None
        from slotline.errors import SlotlineError
        from slotline.formats.settings import parse_settings

        try:
            settings = parse_settings(data, path).value
        except SlotlineError:
            return None
    parent, key = dig(settings, harness.slot.key[:-1]), harness.slot.key[-1]
    return (
        {"text": "", "value": parent[key]} if isinstance(parent, dict) and key in parent else None
    )
