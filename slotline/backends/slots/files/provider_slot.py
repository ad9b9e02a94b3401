"""A settings file with a provider slot: the provider, the server that it names, and a flag."""

import shlex
from collections.abc import Mapping
from typing import Any, cast

from slotline import system
from slotline.backends.slots.commands import launcher
from slotline.backends.slots.commands.bridge_command import command_of, words_of
from slotline.backends.slots.files import key_edits
from slotline.backends.slots.files.slot_file import Change, SlotFile, contents
from slotline.backends.slots.files.write import Write, checked
from slotline.backends.slots.slot import Slot
from slotline.formats.document import Document, Path
from slotline.formats.settings import parse_settings
from slotline.harnesses.bridge_kinds import REFRESH_FLAG, ProviderSlot
from slotline.harnesses.slot_kinds import SlotKind
from slotline.stash import carried
from slotline.stash.record import Displaced
from slotline.system import paths, shells
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig

_SHELL = "/bin/sh"


class _Table(SlotKind):
    """One of the tables that we write, and our keys in it."""

    def __init__(self, key: Path, *own_keys: str) -> None:
        self.key, self._own_keys = key, own_keys

    @property
    def host_keys(self) -> list[str]:
        return [*self._own_keys]


class ProviderFile(SlotFile):
    """If the provider is ours, `value` has the `render` command that its server runs."""

    def __init__(self, slot: Slot, data: bytes | None) -> None:
        super().__init__(slot, data)
        self.kind = kind = cast(ProviderSlot, slot.kind)
        self._provider = _Table(kind.key, *kind.required)
        self._server = _Table(kind.server, "command", "args")
        self.document = parse_settings(data, slot.path)
        self.value = self._value_in(self.document)
        self.present = self.document.has(kind.key)

    def displace(self) -> Displaced:
        return key_edits.displace(self.document, self.kind.key)

    def write(self, keys: Mapping[str, Any]) -> Change:
        return self._change(*self._written(keys))

    def take(self, keys: Mapping[str, Any]) -> Change:
        new, beside = self._written(keys)
        back = self._restored(new, {**self.displace(), "beside": beside})
        # A server of ours that is there already is not the person's to get back.
        if back.text != self.document.text and not self.document.has(self.kind.server):
            raise self.document.unsafe(self.kind.key)
        return self._change(new, beside)

    def restore(self, displaced: Displaced) -> Change:
        new, flag = self._restored(self.document, displaced), self.kind.flag
        change = self._change(new, {}, displaced)
        if displaced.get("lost") and new.has(flag):
            stays = f"{'.'.join(flag)} stays, since it may be your own."
            return change._replace(remarks=(stays,))
        return change

    def replace(self, displaced: Displaced) -> Change:
        new = self._without_server(self.document, displaced)
        return self._change(key_edits.replace(new, self._provider, displaced), {})

    def tidy(self, displaced: Displaced | None) -> tuple[Write, ...]:
        new = self._without_server(self.document, displaced)
        if not self.present:  # Another provider needs the flag as much as ours did.
            new = self._without_flag(new, self._flag_added(self.document, displaced))
        return () if new is self.document else self._change(new, {}, displaced).writes

    def drift(self, keys: Mapping[str, Any]) -> list[str]:
        missing = (one for one in (self.kind.server, self.kind.flag) if not self.document.has(one))
        found = super().drift(keys) or ["command"] * self._names_home(keys)
        return [*found, *map(".".join, missing)]

    def earlier_beside(self, displaced: Displaced) -> dict[str, Any]:
        """The flag if we set it, or its table if we made that too."""
        flag, added = self.kind.flag, None
        if not self.document.has(flag):
            added = key_edits.displace(self.document, flag)
        elif not self.kind.occupant(self.value):  # Another provider needs it as much as we do.
            added = self._flag_added(self.document, displaced)
        if not added:
            return {}
        return {".".join(flag[: len(flag) - added.get("created_parents", 0)]): carried.ABSENT}

    def _names_home(self, keys: Mapping[str, Any]) -> bool:
        """Whether the server is started by this home's full path, where `~` would do."""
        found = dig(self.document.value, (*self.kind.server, "command"))
        return bool(_server_for(keys)["command"] == _SHELL != found)

    def _value_in(self, document: Document) -> Any:
        value = dig(document.value, self.kind.key)
        if dig(value, ("server",)) != self.kind.required["server"]:
            return value
        if not document.has(self.kind.server):  # Ours, since it can be nobody else's.
            return value | {"command": f"{launcher.NAME} render {self.slot.harness.id}"}
        return value | _keys_of(dig(document.value, self.kind.server))

    def _written(self, keys: Mapping[str, Any]) -> tuple[Document, dict[str, Displaced]]:
        kind, new, beside = self.kind, self.document, {}
        if new.has(kind.server) and not _keys_of(dig(new.value, kind.server)):
            raise SlotlineError(
                f"{paths.tilde(new.file)} has a server {'.'.join(kind.server)} that slotline did "
                "not write.",
                "Rename or remove it, and try again.",
            )
        self.displace()  # It refuses a parent that is no table.
        new = key_edits.write(new, self._provider, kind.required)
        if not new.has(kind.flag):  # A `false` is the person's switch.
            beside[".".join(kind.flag)] = key_edits.displace(new, kind.flag)
            new = key_edits.put(new, kind.flag, True)
        if not new.has(kind.server):
            beside[".".join(kind.server)] = key_edits.displace(new, kind.server)
        elif not (
            kind.differences(keys, {**kind.required, **_keys_of(dig(new.value, kind.server))})
            or self._names_home(keys)
        ):
            return new, beside
        return key_edits.write(new, self._server, _server_for(keys)), beside

    def _restored(self, document: Document, displaced: Displaced) -> Document:
        """In the reverse order of `_written`, which is what gives back every byte."""
        added = self._flag_added(document, displaced)
        new = self._without_flag(self._without_server(document, displaced), added)
        return key_edits.restore(new, self._provider, displaced)

    def _without_server(self, document: Document, displaced: Displaced | None) -> Document:
        path = self.kind.server
        if not _keys_of(dig(document.value, path)):
            return document
        return key_edits.remove(document, path, dig(displaced, ("beside", ".".join(path))))

    def _flag_added(self, document: Document, displaced: Displaced | None) -> Displaced | None:
        """What the flag displaced, if we set it. The stash tells that, or else our server does."""
        flag = self.kind.flag
        added: Displaced | None = dig(displaced, ("beside", ".".join(flag)))
        earlier = carried.earlier_in(
            _keys_of(dig(document.value, self.kind.server)).get("command", "")
        )
        for parents in range(len(flag)):
            if not added and ".".join(flag[: len(flag) - parents]) in earlier:
                added = Displaced(text=None, value=None, keys={}, created_parents=parents)
                added["implied_parent"] = not parents
        return added

    def _without_flag(self, document: Document, added: Displaced | None) -> Document:
        path = self.kind.flag
        untouched = added and dig(document.value, path) is True
        return key_edits.remove(document, path, added) if untouched else document

    def _change(
        self, new: Document, beside: Mapping[str, Displaced], given_back: Displaced | None = None
    ) -> Change:
        removes = key_edits.lost_keys(self.document, new, self._server)
        if given_back:  # Otherwise the provider that was there is stashed whole.
            removes |= key_edits.lost_keys(self.document, new, self._provider)
        write = Write(self.slot.path, self.data, contents(new, given_back), removes=removes)
        write = checked(write, f"make this change by hand:\n{write.diff()}")
        return Change((write,), self._value_in(new), beside)


def _server_for(keys: Mapping[str, Any]) -> dict[str, Any]:
    """The server is our command with `serve` for `render`."""
    program, *arguments = words_of(keys["command"])
    arguments[arguments.index("render")] = "serve"
    if "refresh_interval" in keys:
        arguments.append(f"{REFRESH_FLAG}{keys['refresh_interval']}")
    if program.startswith("~/") and not system.WINDOWS:
        # The harness expands no `~`. A shell does, so that the file works in any home.
        line = f"exec {shells.quote_program(program, 'sh')} {shlex.join(arguments)}"
        return {"command": _SHELL, "args": ["-c", line]}
    return {"command": launcher.resolve(program), "args": arguments}


def _keys_of(server: Any) -> dict[str, Any]:
    """The inverse of `_server_for`. It is empty for a server that is not ours."""
    program, arguments = dig(server, ("command",)), dig(server, ("args",))
    match arguments:
        case ["-c", str(line)] if program == _SHELL and line.startswith("exec "):
            program, *arguments = words_of(line)[1:] or [""]
    if not isinstance(arguments, list) or "serve" not in arguments:
        return {}
    words, keys = [paths.tilde(str(program))], {}
    for word in arguments:
        seconds = str(word).removeprefix(REFRESH_FLAG)
        if seconds != str(word) and seconds.isdecimal():
            keys["refresh_interval"] = int(seconds)
        else:
            words.append("render" if word == "serve" and "render" not in words else word)
    command = command_of(words)
    return {"command": command, **keys} if command else {}
