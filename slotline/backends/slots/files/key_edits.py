"""Writing a host's keys into a slot, and putting back what they displaced. Text in, text out.

Taking a slot only overwrites values and appends keys. The person's other keys and comments are
never moved, so they need no merging later.
"""

from collections.abc import Mapping
from typing import Any, TypeVar

from slotline.formats.document import Document, Path, same
from slotline.harnesses.slot_kinds import SlotKind
from slotline.stash.record import Displaced
from slotline.system import paths
from slotline.system.errors import SlotlineError
from slotline.system.quickjson import dig

D = TypeVar("D", bound=Document)


def displace(document: Document, path: Path) -> Displaced:
    """What a host would displace by writing at `path` now."""
    value = dig(document.value, path)
    if document.has(path):
        sources = (
            {key: document.source((*path, key)) for key in value} if isinstance(value, dict) else {}
        )
        keys = {key: source for key, source in sources.items() if source is not None}
        return {"text": document.excerpt(path), "value": value, "keys": keys}
    depth = max(depth for depth in range(len(path)) if document.has(path[:depth]))
    parent = dig(document.value, path[:depth])
    if not isinstance(parent, dict):
        raise SlotlineError(
            f'{paths.tilde(document.file)}: "{".".join(path[:depth])}" is not an object, so it '
            "cannot hold a status line. Mend the file and try again."
        )
    displaced: Displaced = {"text": None, "value": None, "keys": {}}
    displaced["created_parents"] = len(path) - 1 - depth
    if not parent and (vacant := document.source(path[:depth])) is not None:
        displaced["vacant"] = vacant
    if depth and document.is_implied(path[:depth]):
        displaced["implied_parent"] = True
    return displaced


def write(document: Document, kind: SlotKind, keys: Mapping[str, Any]) -> Document:
    """`document` with `keys` in the slot."""
    path, found = kind.key, dig(document.value, kind.key)
    if not isinstance(found, dict):
        new = document.put(path, dict(keys))
    else:
        new, differing = document, kind.differences(keys, found)
        for key in kind.host_keys:
            if key in keys and (key in differing or ("command" in differing and key not in found)):
                new = new.put((*path, key), keys[key])
            elif key in differing:
                new = new.remove((*path, key))
    found = dig(new.value, path)
    document.prove(new, path, isinstance(found, dict) and not kind.differences(keys, found))
    return new


def take(document: Document, kind: SlotKind, keys: Mapping[str, Any]) -> Document:
    """`write`, which is refused unless `restore` would give every byte back."""
    displaced, new = displace(document, kind.key), write(document, kind, keys)
    if restore(new, kind, displaced).text != document.text:
        raise document.unsafe(kind.key)
    return new


def put(document: Document, path: Path, value: Any) -> Document:
    """`document` with one value set, beside the slot."""
    new = document.put(path, value)
    document.prove(new, path, dig(new.value, path) == value)
    return new


def remove(document: D, path: Path, displaced: Displaced | None) -> D:
    """`document` without a value that was added where `displaced` was found."""
    new = _vacate(document, path, displaced or {"text": None, "value": None, "keys": {}})
    document.prove(new, path, not new.has(path))
    return new


def restore(document: Document, kind: SlotKind, displaced: Displaced) -> Document:
    """`document` with the slot as `displaced` has it, and with the person's later changes."""
    path, original = kind.key, displaced["value"]
    found = dig(document.value, path)
    found = found if isinstance(found, dict) else {}
    persons = {key: value for key, value in found.items() if key not in kind.host_keys}
    if isinstance(original, dict):
        # A key that has gone was the person's to remove only if it is a setting of theirs.
        wanted = {k: v for k, v in original.items() if k not in kind.persons_keys} | persons
        new = _restore_keys(document, kind, displaced, wanted)
    elif persons and kind.allows_bare:
        new, wanted = _restore_keys(document, kind, displaced, persons), persons
    elif displaced.get("carried"):
        new, wanted = document.put(path, original), original
    elif displaced["text"] is not None:
        new, wanted = document.put_source(path, displaced["text"]), original
    else:
        new, wanted = _vacate(document, path, displaced), None
    document.prove(new, path, same(dig(new.value, path), wanted))
    return new


def replace(document: Document, kind: SlotKind, displaced: Displaced) -> Document:
    """`document` with the slot as `displaced` has it, whoever holds it now."""
    path, value, found = kind.key, displaced["value"], dig(document.value, kind.key)
    table = found if isinstance(found, dict) else {}
    persons = {key: table[key] for key in kind.persons_keys if key in table}
    if displaced["text"] is None:
        return restore(document, kind, displaced)
    wanted = value | persons if isinstance(value, dict) else value
    # Key by key first, which always fits. The stashed text, with its comments, is better.
    new = document.remove(path) if document.source(path) is None else document
    new = new.put(path, wanted)
    if wanted == value and not displaced.get("carried"):
        whole = (document if document.has(path) else new).put_excerpt(path, displaced["text"])
        new = _if_right(whole, path, displaced) or new
    document.prove(new, path, same(dig(new.value, path), wanted))
    return new


def _restore_keys(
    document: Document, kind: SlotKind, displaced: Displaced, wanted: dict[str, Any]
) -> Document:
    path, found = kind.key, dig(document.value, kind.key)
    if wanted == displaced["value"] and (whole := _verbatim(document, path, displaced)):
        return whole
    for key in dict.fromkeys([*wanted, *reversed(found)]):
        if key not in wanted:
            document = document.remove((*path, key))
        elif key in kind.host_keys or key not in found:
            source = displaced["keys"].get(key)
            if source is None:
                document = document.put((*path, key), wanted[key])
            elif source != document.source((*path, key)):
                document = document.put_source((*path, key), source)
    return document


def _verbatim(document: Document, path: Path, displaced: Displaced) -> Document | None:
    """With the stashed text put back whole, unless that would lose a comment or not fit."""
    text, now = displaced["text"], document.source(path)
    if (
        text is None
        or displaced.get("carried")
        or now is None
        or not set(document.comments(now)) <= set(document.comments(text))
    ):
        return None
    if "\n" in text and "\n" in now and ("\r\n" in text) != ("\r\n" in now):
        return None  # The file's line ends have been converted.
    return _if_right(document.put_source(path, text), path, displaced)


def _if_right(new: Document, path: Path, displaced: Displaced) -> Document | None:
    try:
        return new if same(dig(new.value, path), displaced["value"]) else None
    except SlotlineError:  # A TOML table that a harness has rewritten in another form.
        return None


def _vacate(document: D, path: Path, displaced: Displaced) -> D:
    """Remove the slot, and the parents that were made for it and hold nothing else."""
    document = document.remove(path)
    depth = len(path) - 1 - displaced.get("created_parents", 0)
    for inner in range(len(path) - 1, depth, -1):
        parent = path[:inner]
        if dig(document.value, parent) == {} and not document.comments(
            document.excerpt(parent) or ""
        ):
            document = document.remove(parent)
    if displaced.get("implied_parent"):
        bare = document.without_bare_header(path[:depth])
        document = bare if bare.has(path[:depth]) else document
    now, vacant = document.source(path[:depth]), displaced.get("vacant")
    if now is None or vacant is None or dig(document.value, path[:depth]) != {}:
        return document
    untouched = document.comments(now) == document.comments(vacant)
    return document.put_source(path[:depth], vacant) if untouched else document


def lost_keys(old: Document, new: Document, kind: SlotKind) -> dict[str, str]:
    """The text of the person's keys that the table of `kind` has in `old` and not in `new`."""
    table = dig(old.value, kind.key)
    keys = [key for key in table if key not in kind.host_keys] if isinstance(table, dict) else []
    gone = [(*kind.key, key) for key in keys if not new.has((*kind.key, key))]
    return {".".join(path): old.excerpt(path) or "" for path in gone}
