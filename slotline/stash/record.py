"""The stash: one record per slot, of who took it and what each displaced. See docs/stash.md."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from typing import Any, NamedTuple, NotRequired, TypedDict

from slotline.stash import location, moved_home
from slotline.stash.location import OUR_HOST, VERSION
from slotline.stash.our_command import our_words
from slotline.system import files, paths
from slotline.system.errors import SlotlineError

_OUR_ALIAS = "slotline+original"  # In some records, a link with this host repeats our own.


class Displaced(TypedDict):
    """A slot as it was, with all that is needed to put it back."""

    text: str | None  # Verbatim. None if there was no slot.
    value: Any
    keys: dict[str, str]  # The text of each of its keys' values.
    created_parents: NotRequired[int]
    vacant: NotRequired[str]  # The text of the parent that we added to, if it had no keys.
    implied_parent: NotRequired[bool]  # The parent had no header, only tables below it.
    created_file: NotRequired[bool]
    was_link: NotRequired[bool]  # The file that we made was a dangling symlink before.
    created_folders: NotRequired[list[str]]
    lost: NotRequired[bool]  # The host was found in the slot, with no record of how it got there.
    carried: NotRequired[bool]  # It is known only from our command, so `text` is not verbatim.
    removed: NotRequired[bool]  # It is no slot, but keys that went with a table or entry of ours.
    # What a bridge needed outside its slot, by the name of the file or the key.
    beside: NotRequired[dict[str, Displaced]]


class Link(NamedTuple):
    """One host's taking of a slot."""

    host: str
    command: str
    written: dict[str, Any]  # The slot's value as the host left it.
    displaced: Displaced
    target: str | None = None  # Where the settings file led, if it was a symlink.
    former_command: str | None = None  # Still the host's, in case a write was cut short.
    set_aside: bool = False  # No host took the slot: `stash restore` displaced this.
    found: bool = False  # The host was in the file already, when that came from elsewhere.
    stored: Mapping[str, Any] = {}  # As it was read, with any fields that we do not know.

    @property
    def is_lost(self) -> bool:
        """Whether nothing tells what the host displaced."""
        return self.displaced.get("lost", False)

    @property
    def inherited(self) -> Any:
        """The value that the host's unset options are taken from."""
        return self.written if self.is_lost else self.displaced["value"]

    def has(self, command: str | None) -> bool:
        """Whether `command` is this link's: the same text or, for slotline, the same shape."""
        if self.host == OUR_HOST:
            return bool(our_words(command))
        return command is not None and command in (self.command, self.former_command)


_LINK_FIELDS = [key for key in Link._fields if key != "stored"]
_SLOT_FIELDS = ("harness", "scope", "path", "project", "target")
Chain = list[Link]  # Oldest first. The last link's command is the one in the slot.


class Record(NamedTuple):
    harness: str
    scope: str
    path: str
    project: str | None
    target: str | None  # Where `path` led, if it was a symlink.
    chains: list[Chain]  # Oldest first. Someone else has taken the slot from all but the last.
    config: str | None
    stored: Mapping[str, Any]  # As it was read, with any fields that we do not know.


def original_of(chain: Chain) -> Displaced:
    """What the person had in the slot, from under every host."""
    return chain[0].displaced


def link_of(chain: Chain, host: str) -> Link | None:
    return next((link for link in chain if link.host == host), None)


def encode_record(record: Record) -> bytes:
    *waiting, newest = ([*map(_encode_link, chain)] for chain in record.chains)
    stored = {**record.stored, "version": VERSION}
    stored |= {key: getattr(record, key) for key in _SLOT_FIELDS}
    stored |= {"home": paths.home(), "chain": newest, "shelved": waiting}
    if record.config:
        stored["config"] = record.config
    # TOML's dates are the one kind of value that JSON lacks. The verbatim text still has them.
    return json.dumps(stored, indent=2, default=str).encode() + b"\n"


def _encode_link(link: Link) -> dict[str, Any]:
    fields = {**link.stored, **{key: getattr(link, key) for key in _LINK_FIELDS}}
    return {key: one for key, one in fields.items() if one or key not in Link._field_defaults}


def read_record(file: str) -> tuple[bytes | None, Record | None]:
    data = files.read(file)
    if data is None:
        return None, None
    try:
        record = json.loads(data)
        version = record["version"]
        if type(version) is int and version > VERSION:
            raise SlotlineError(
                f"{paths.tilde(file)} was written by a newer slotline (format {version}).",
                "Upgrade slotline; the record is left alone.",
            )
        if version == VERSION and _is_whole(record):
            moved_home.follow(record, file.removesuffix(".json").rpartition("-")[2])
            chains = [*map(_decode_chain, (*record["shelved"], record["chain"]))]
            slot = {key: record[key] for key in _SLOT_FIELDS}
            return data, Record(**slot, chains=chains, config=record.get("config"), stored=record)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise SlotlineError(
        f"{paths.tilde(file)}, a stash record, is damaged and is left alone.",
        "Copy your old status line out of it, then move it aside.",
    )


def _decode_chain(stored: list[dict[str, Any]]) -> Chain:
    chain: Chain = []
    for fields in stored:
        link = Link(**{key: fields[key] for key in _LINK_FIELDS if key in fields}, stored=fields)
        if link.host != _OUR_ALIAS:
            chain.append(link)
        elif not (chain and chain[-1].host == OUR_HOST):  # It is all that is left of our link.
            chain.append(link._replace(host=OUR_HOST))
    return chain


def _is_whole(record: Any) -> bool:
    texts = [record["harness"], record["scope"], record["path"]]
    texts += [record["project"] or "", record["target"] or ""]
    for chain in (record["chain"], *record["shelved"]):
        if not isinstance(chain, list) or not chain:
            return False
        for link in chain:
            texts += [link["host"], link["command"], link.get("target", "")]
            texts += link["written"].keys()
            for one in (link["displaced"], *link["displaced"].get("beside", {}).values()):
                texts += [one["text"] or "", *one["keys"].values(), one.get("vacant", "")]
                if "value" not in one or type(one.get("created_parents", 0)) is not int:
                    return False
    return all(isinstance(text, str) for text in texts)


def every_record() -> tuple[dict[str, Record], list[SlotlineError]]:
    """Every record by its file, and what is wrong with those that cannot be read."""
    folder, records, errors = location.folder(), {}, []
    try:
        names = sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return {}, []
    except OSError as cause:
        return {}, [SlotlineError(*files.explain(f"{paths.tilde(folder)} cannot be read", cause))]
    for file in (f"{folder}/{name}" for name in names if name.endswith(".json")):
        try:
            if (record := read_record(file)[1]) and not moved_home.is_another_homes(record.stored):
                records[file] = record
        except SlotlineError as error:
            errors.append(error)
    return records, errors
