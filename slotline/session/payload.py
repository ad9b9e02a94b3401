"""Reading the payload, from a harness that may never close our stdin."""

from __future__ import annotations

import time

from slotline import system
from slotline.system import quickjson

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_BYTES = 8 << 20
_FULL_CHUNK = 1 << 16


def read_payload(patience: float) -> tuple[bytes, Any]:
    """The bytes on stdin, and their value or None. It returns once a whole value has arrived."""
    data = bytearray()
    deadline = time.time() + patience
    tried = 0
    while len(data) <= MOST_BYTES:
        try:
            chunk = system.read_within(0, deadline - time.time())
        except OSError:
            break
        if not chunk:
            break
        data += chunk
        # A long payload comes in many chunks, and parsing after each would be quadratic.
        if chunk.rstrip().endswith(b"}") and (len(data) < _FULL_CHUNK or len(data) >= 2 * tried):
            tried = len(data)
            if (value := parse(bytes(data))) is not None:
                return bytes(data), value
    return bytes(data), None if len(data) in (0, tried) else parse(bytes(data))


def parse(data: bytes) -> Any:
    try:
        return quickjson.first_value(data) if len(data) <= MOST_BYTES else None
    except ValueError:
        return None
