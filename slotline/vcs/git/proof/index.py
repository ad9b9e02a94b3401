"""Looking one file up in git's index, by a search of its bytes. To parse it would take too long."""

from __future__ import annotations

from slotline.system import cache

_MOST_BYTES = 64 << 20
_FILE_MODES = (0o100644.to_bytes(4), 0o100755.to_bytes(4))


def read_index(file: str) -> bytes:
    return cache.read_bytes(file, _MOST_BYTES) or b""


def entry_in(index: bytes, path: bytes, like: bytes) -> tuple[bytes, int] | None:
    """A file's blob and size. `like` is any blob's id, in hex, for the length that ids have.

    None unless the entry is in the usual, plain form, with no flag such as `assume-unchanged`.
    """
    # An entry ends with the mode, the owner, the group and the size, of four bytes each, and then
    # the blob's id, the length of the path, and the path.
    end = index.find(len(path).to_bytes(2) + path + b"\0")
    start = end - len(like) // 2
    # A short path may also turn up by chance, in some other field.
    if start < 16 or index[start - 16 : start - 12] not in _FILE_MODES:
        return None
    return index[start:end].hex().encode(), int.from_bytes(index[start - 4 : start])
