"""The definitions that a preset or an import writes, and telling them from the person's changes.

A definition is ours to replace only while its checksum is that of something we wrote.
"""

import hashlib
import json
from collections.abc import Container, Iterable, Mapping
from typing import Any, NamedTuple

from slotline.config.edits import renaming
from slotline.config.edits.rearrange import free_name
from slotline.config.text import ConfigText
from slotline.formats.document import texts_in

Definition = tuple[str, str]  # Its kind, such as "lines", and its name.


class Kept(NamedTuple):
    """A definition that the person had changed, and the name that it now has."""

    kind: str
    old_name: str
    name: str

    def __str__(self) -> str:
        noun = self.kind.removesuffix("s")
        if self.name == self.old_name:
            return f"The {noun} {self.name} has your changes, so it is kept as it is."
        return f"The {noun} that you had changed is kept, as {self.name}."


def definitions(data: Mapping[str, Any], owner: str) -> dict[Definition, Any]:
    """The lines, components, styles and themes in a config whose names start with `owner`."""
    tables = ((kind, data.get(kind)) for kind in renaming.NAMED_BY)
    return {
        (kind, name): value
        for kind, table in tables
        for name, value in (table.items() if isinstance(table, dict) else ())
        if name.startswith(owner)
    }


def checksum(definition: Definition, value: Any) -> str:
    spelt = json.dumps([definition, value], sort_keys=True, default=str)
    return hashlib.sha256(spelt.encode()).hexdigest()[:10]


class Generated:
    """The definitions of one `owner`, such as "preset:", while they are being replaced.

    Args:
        checksums: Those of all that the owner has written.
    """

    def __init__(self, text: ConfigText, owner: str, checksums: Container[str]) -> None:
        self._text, self._owner, self._checksums = text, owner, checksums
        self.kept: list[Kept] = []

    def present(self) -> dict[Definition, Any]:
        return definitions(self._text.document.value, self._owner)

    def changed(self) -> list[Definition]:
        """Those that the person has changed, or has added under the owner's name."""
        present = self.present().items()
        return [one for one, value in present if checksum(one, value) not in self._checksums]

    def unused(self, beside: Container[Definition] = ()) -> list[Definition]:
        """Those that no stack, nothing of the person's and nothing in `beside` leads to."""
        unused = {one: value for one, value in self.present().items() if one not in beside}
        data = self._text.document.value
        rest = [
            {name: one for name, one in value.items() if (key, name) not in unused}
            if isinstance(value, dict)
            else value
            for key, value in data.items()
        ]
        named = {name.casefold() for name in texts_in(rest)}
        while reached := [one for one in unused if one[1].casefold() in named]:
            named.update(name.casefold() for one in reached for name in texts_in(unused.pop(one)))
        return [*unused]

    def keep(self, among: Iterable[Definition]) -> None:
        """Give the person's own name to each of these that they have changed."""
        among = [*among]
        # One at a time, since renaming a component changes the lines that hold it.
        while found := next((one for one in self.changed() if one in among), None):
            kind, old = found
            taken = {name.casefold() for name in self._text.table((kind,))}
            renaming.rename(self._text, kind, old, new := free_name(old.casefold(), taken))
            self.kept.append(Kept(kind, old, new))

    def write(self, new: Mapping[Definition, Any]) -> None:
        for definition, value in new.items():
            self._text.put_table(definition, value)

    def remove(self, among: Iterable[Definition]) -> None:
        """Remove those of these that are as they were written."""
        changed = self.changed()
        for definition in among:
            if definition not in changed:
                self._text.put(definition, None)
