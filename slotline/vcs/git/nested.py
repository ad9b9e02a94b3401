"""Finding repositories inside this one, which no `.gitmodules` need declare."""

import os

from slotline.system import cache
from slotline.vcs.git.discovery import MOST_INDEX_BYTES

_REPOSITORY_MODE = 0o160000.to_bytes(4)


def may_nest(index: str) -> bool:
    """Whether the index may list a repository, by a search of its bytes. Git would take longer."""
    data = cache.read_bytes(index, MOST_INDEX_BYTES)
    if data is None:
        return os.path.exists(index)
    at = data.find(_REPOSITORY_MODE)
    while at > 0 and at % 4 and data[7] < 4:  # Before version 4, an entry's fields are aligned.
        at = data.find(_REPOSITORY_MODE, at + 1)
    # A split index keeps its entries in another file.
    return at > 0 or any(
        one.startswith("sharedindex.") for one in os.listdir(os.path.dirname(index))
    )
