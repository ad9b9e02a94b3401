"""The config's earlier texts, each in a private file of its own. See docs/config.md."""

import json
import os
import re
import time
from functools import lru_cache
from typing import Any, NamedTuple

from slotline.system import cache, files, paths
from slotline.system.errors import SlotlineError

VERSION = 1
MOST_TEXTS = 100
# A number that only grows, since the clock may go back, and the text's id.
_NAME = re.compile(r"(\d+)-([0-9a-f]{8})\.json")


class EarlierText(NamedTuple):
    """`time` is when it was replaced, in Unix seconds. Equal texts have the same `id`."""

    id: str
    time: int
    replaced_by: str
    data: bytes

    @property
    def until(self) -> str:
        return time.strftime("%Y-%m-%d %H:%M", time.localtime(self.time))

    def as_json(self) -> dict[str, Any]:
        text = self.data.decode(errors="surrogateescape")  # A broken file comes back as it was.
        return {"id": self.id, "time": self.time, "replaced_by": self.replaced_by, "text": text}


class ConfigHistory:
    def __init__(self, config_path: str) -> None:
        name = paths.digest(paths.tilde(os.path.normpath(config_path)))
        self.folder = f"{paths.folder('state')}/config-history/{name}"

    def texts(self) -> list[EarlierText]:
        """Newest first. A file that is not understood is passed over."""
        found = (f"{self.folder}/{name[0]}" for name in self._names())
        return [text for file in found if (text := _read(file, cache.stamp(file)))]

    def find(self, wanted: str | None) -> EarlierText:
        """The text with that id, or else the newest."""
        texts = self.texts()
        if not texts:
            raise SlotlineError(
                "The config has no earlier text, since slotline has not changed it."
            )
        found = (one for one in texts if wanted is None or one.id == wanted.lower())
        if (text := next(found, None)) is None:
            raise SlotlineError(
                f'No earlier text has the id "{wanted}".', "`slotline config history` lists them."
            )
        return text

    def keep(self, data: bytes, replaced_by: str) -> None:
        """Add a text, and drop its older copy and any past the limit. The lock must be held."""
        import hashlib

        names = self._names()
        text = EarlierText(
            hashlib.sha256(data).hexdigest()[:8], int(time.time()), replaced_by, data
        )
        number = int(names[0][1]) + 1 if names else 1
        entry = json.dumps({"version": VERSION} | text.as_json()) + "\n"
        files.replace(f"{self.folder}/{number}-{text.id}.json", None, entry.encode())
        staying = [name for name in names if name[2] != text.id][: MOST_TEXTS - 1]
        for name in names:
            if name not in staying:
                cache.remove(f"{self.folder}/{name[0]}")

    def _names(self) -> list[re.Match[str]]:
        try:
            found = filter(None, map(_NAME.fullmatch, os.listdir(self.folder)))
        except (FileNotFoundError, NotADirectoryError):
            return []
        return sorted(found, key=lambda name: -int(name[1]))


@lru_cache(maxsize=MOST_TEXTS)  # The palette lists them again after a change.
def _read(file: str, stamp: object) -> EarlierText | None:
    try:
        entry = json.loads(cache.read_bytes(file) or b"")
        data = entry["text"].encode(errors="surrogateescape")
        text = EarlierText(str(entry["id"]), int(entry["time"]), str(entry["replaced_by"]), data)
        return text if entry["version"] == VERSION else None
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
