"""The stash: one record per slot, of who took it and what each displaced. See docs/stash.md."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from typing import Any, NotRequired, TypedDict

from slotline.stash import carried, location, moved_home
from slotline.stash.location import OUR_HOST, VERSION
from slotline.system import files, paths
from slotline.system.errors import SlotlineError

_STAND_IN = "slotline+original"

# Records are plain dicts, so that fields which a later release adds are written back untouched.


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


class Link(TypedDict):
    host: str
    command: str
    former_command: NotRequired[str]  # Still the host's, in case a write was cut short.
    written: dict[str, Any]  # The slot's value as the host left it.
    displaced: Displaced
    target: NotRequired[str]  # Where the settings file led, if it was a symlink.
    set_aside: NotRequired[bool]  # No host took the slot: `stash restore` displaced this.
    found: NotRequired[bool]  # The host was in the file already, when that came from elsewhere.


Chain = list[Link]  # Oldest first. The last link's command is the one in the slot.


class Record(TypedDict):
    version: int
    harness: str
    scope: str
    path: str
    project: str | None
    target: str | None  # Where `path` led, if it was a symlink.
    config: NotRequired[str]
    home: NotRequired[str]  # The home folder that its paths were written in.
    chain: Chain
    shelved: list[Chain]  # Chains whose slot someone else took.


def encode_record(record: Record) -> bytes:
    # TOML's dates are the one kind of value that JSON lacks. The verbatim text still has them.
    stored = _with_chains(record, _add_stand_in)
    return json.dumps(stored, indent=2, default=str).encode() + b"\n"


def read_record(file: str) -> tuple[bytes | None, Record | None]:
    data = files.read(file)
    if data is None:
        return None, None
    try:
        record: Record = json.loads(data)
        version = record["version"]
        if type(version) is int and version > VERSION:
            raise SlotlineError(
                f"{paths.tilde(file)} was written by a newer slotline (format {version}).",
                "Upgrade slotline; the record is left alone.",
            )
        if version == VERSION and _is_whole(record):
            moved_home.follow(record, file.removesuffix(".json").rpartition("-")[2])
            return data, _with_chains(record, _drop_stand_in)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        pass
    raise SlotlineError(
        f"{paths.tilde(file)}, a stash record, is damaged and is left alone.",
        "Copy your old status line out of it, then move it aside.",
    )


def _with_chains(record: Record, change: Callable[[Chain], Chain]) -> Record:
    return {
        **record,
        "chain": change(record["chain"]),
        "shelved": [*map(change, record["shelved"])],
    }


def _add_stand_in(chain: Chain) -> Chain:
    """Older copies of this library know our command by its shape, and not if it carries another.

    They compare any other host's command whole, so a link under a second name keeps them stacking.
    """
    stored = []
    for link in chain:
        stored.append(link)
        if link["host"] == OUR_HOST and carried.split(link["command"])[1] is not None:
            # Their `heal` rewrites the command in here.
            nothing: Displaced = {"text": None, "value": {}, "keys": {"command": '""'}}
            stored.append(
                Link(
                    host=_STAND_IN,
                    command=link["command"],
                    written=link["written"],
                    displaced=nothing,
                )
            )
    return stored


def _drop_stand_in(stored: Chain) -> Chain:
    chain: Chain = []
    for link in stored:
        if link["host"] != _STAND_IN:
            chain.append(link)
        elif not (chain and chain[-1]["host"] == OUR_HOST):  # An older slotline has run `off`.
            chain.append({**link, "host": OUR_HOST})
    return chain


def _is_whole(record: Record) -> bool:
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


def record_files() -> list[str]:
    folder = location.folder()
    try:
        names = sorted(os.listdir(folder))
    except (FileNotFoundError, NotADirectoryError):
        return []
    return [f"{folder}/{name}" for name in names if name.endswith(".json")]


def every_record() -> tuple[dict[str, Record], list[SlotlineError]]:
    """Every record by its file, and what is wrong with those that cannot be read."""
    records, errors = {}, []
    try:
        found = record_files()
    except OSError as cause:
        folder = paths.tilde(location.folder())
        return {}, [SlotlineError(*files.explain(f"{folder} cannot be read", cause))]
    for file in found:
        try:
            if (record := read_record(file)[1]) and not moved_home.is_another_homes(record):
                records[file] = record
        except SlotlineError as error:
            errors.append(error)
    return records, errors
