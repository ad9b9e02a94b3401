"""A plugin file: one of `bridges/plugins/`, with our command and a checksum written into it."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from typing import Any, cast

from slotline.backends.slots.commands.bridge_command import command_of, words_of
from slotline.backends.slots.files import plugin_lists
from slotline.backends.slots.files.slot_file import Change, SlotFile
from slotline.backends.slots.files.write import Write
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.slot import Slot
from slotline.bridges import PLUGINS
from slotline.formats.settings import parse_settings
from slotline.harnesses.bridge_kinds import PluginFileSlot
from slotline.stash.record import Displaced
from slotline.system import files, paths
from slotline.system.errors import SlotlineError

# Later releases must know this release's files by these two lines, so their form is fixed.
_SETTINGS = re.compile(r"^const SLOT = (\{.*\});$", re.MULTILINE)
_SEAL = "// slotline's checksum of all that is above: "
# What the plugins share is written in place of such a line, so that each is installed as one file.
_INCLUDE = re.compile(r"^// include (\S+)\n", re.MULTILINE)


class PluginFile(SlotFile):
    """`value` is None for no file, and has no command for a file that is not ours."""

    def __init__(self, slot: Slot, data: bytes | None) -> None:
        super().__init__(slot, data)
        self.kind = cast(PluginFileSlot, slot.kind)
        self.document = parse_settings(None, slot.path)  # It holds none of the harness's settings.
        self.present = data is not None
        # A BOM or other line ends are the doing of git or of an editor, and change nothing.
        self._text = (data or b"").decode("utf-8-sig", "replace").replace("\r\n", "\n")
        body, seal, _ = self._text.rpartition(_SEAL)
        self._edited = not seal or _sealed(body).rstrip() != self._text.rstrip()
        self.value = _keys_in(self._text) if self.present else None
        if self.value == {} and seal:  # Ours, with its command edited beyond recognition.
            self.value = {"command": f"slotline render {slot.harness.id}"}
            self.shows_command = False

    def displace(self) -> Displaced:
        if self.present:
            raise SlotlineError(
                f"{paths.tilde(self.slot.path)} is not slotline's, so it is left alone.",
                "Rename or remove it, and try again.",
            )
        return {"text": None, "value": None, "keys": {}}

    def write(self, keys: Mapping[str, Any]) -> Change:
        for name in (self.kind.source, *_INCLUDE.findall(_source(self.kind.source))):
            if not os.path.isfile(path := os.path.join(PLUGINS, name)):
                raise SlotlineError(f"{paths.tilde(path)} is missing.", "Reinstall slotline.")
        after = self.data
        if self._is_outdated(keys) or not self.present:
            after = self._text_for(keys).encode()
        elif super().drift(keys):
            raise self._refusal("brought up to date", "on")
        listing, beside = plugin_lists.add(self.slot)
        return Change((self._write(after, "leave it as it is."), *listing), dict(keys), beside)

    def restore(self, displaced: Displaced) -> Change:
        if self._edited:
            raise self._refusal("deleted", "off")
        return Change((*self.tidy(displaced), self._write(None, "delete it by hand.")), None)

    def tidy(self, displaced: Displaced | None) -> tuple[Write, ...]:
        if self.value == {}:  # The entry is another plugin's now.
            return ()
        return plugin_lists.remove(self.slot, displaced.get("beside", {}) if displaced else {})

    def drift(self, keys: Mapping[str, Any]) -> list[str]:
        found = super().drift(keys) or ["plugin file"] * self._is_outdated(keys)
        return found + ["entry in the plugin list"] * plugin_lists.is_missing(self.slot)

    def findings(self) -> Iterator[Finding]:
        if self._edited:
            message = f"{paths.tilde(self.slot.path)} has been edited."
            yield Finding("edited", message, "slotline will neither update it nor delete it.")
        yield from plugin_lists.findings(self.slot)

    def _is_outdated(self, keys: Mapping[str, Any]) -> bool:
        return not self._edited and self._text.rstrip() != self._text_for(keys).rstrip()

    def _text_for(self, keys: Mapping[str, Any]) -> str:
        source = _INCLUDE.sub(lambda line: _source(line[1]), _source(self.kind.source))
        settings = json.dumps({**keys, "command": words_of(keys["command"])})
        text = _SETTINGS.sub(lambda _: f"const SLOT = {settings};", source)
        return _sealed(text + "\n")

    def _refusal(self, what: str, deed: str) -> SlotlineError:
        return SlotlineError(
            f"{paths.tilde(self.slot.path)} has been edited, so it is not {what}.",
            f"Move it out of its folder, and run `{self.slot.command_line(deed)}`.",
        )


def _source(name: str) -> str:
    return (files.read(os.path.join(PLUGINS, name)) or b"").decode().replace("\r\n", "\n")


def _sealed(body: str) -> str:
    import hashlib

    return f"{body}{_SEAL}{hashlib.sha256(body.encode()).hexdigest()[:16]}\n"


def _keys_in(text: str) -> dict[str, Any]:
    """What we wrote into the file. It is empty for a file that is not ours."""
    line = _SETTINGS.search(text)
    try:
        settings = json.loads(line[1]) if line else {}
    except (ValueError, RecursionError):
        return {}
    command = command_of(settings.get("command"))
    return settings | {"command": command} if command else {}
