"""A connector's calls and tokens: a small JSON file for each, which many processes add to."""

import json
from typing import Any, NamedTuple

from slotline.system import files, paths
from slotline.system.errors import SlotlineError

VERSION = 1


class Usage(NamedTuple):
    calls: int
    tokens: int


def _path(connector: str) -> str:
    return f"{paths.folder('state')}/usage/{paths.digest(connector)}.json"


def _load(connector: str) -> tuple[bytes | None, dict[str, Any]]:
    path = _path(connector)
    data = files.read(path)
    if data is None:
        return None, {"version": VERSION, "connector": connector, "calls": 0, "tokens": 0}
    try:
        record = json.loads(data)
        if record["version"] == VERSION and all(type(record[key]) is int for key in Usage._fields):
            return data, record
    except (ValueError, TypeError, KeyError):
        pass
    raise SlotlineError(
        f"{paths.tilde(path)} is damaged, or from a newer slotline, and is left alone. "
        f"Remove it to count {connector}'s usage from zero."
    )


def read_usage(connector: str) -> Usage:
    record = _load(connector)[1]
    return Usage(record["calls"], record["tokens"])


def add_usage(name: str, tokens: int) -> None:
    with files.locked():
        before, record = _load(name)
        record |= {"calls": record["calls"] + 1, "tokens": record["tokens"] + tokens}
        files.replace(_path(name), before, json.dumps(record).encode())
