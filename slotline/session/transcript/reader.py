"""Reading a transcript's rows."""

from __future__ import annotations

from slotline.quickjson import dig, first_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Inside a string the closing quote would be escaped, so quoted text never matches.
_COMPACTION, _REPLY = b'"compact_boundary"', b'"assistant"'


def event_in(line: bytes) -> dict[str, Any]:
    """The reply or compaction in a line, or nothing."""
    try:
        event = first_value(line) if _COMPACTION in line or _REPLY in line else None
    except ValueError:
        return {}
    # Claude Code writes its own notices as replies, though no model was called.
    if not isinstance(event, dict) or dig(event, ("message", "model")) == "<synthetic>":
        return {}
    known = event.get("type") == "assistant" or event.get("subtype") == "compact_boundary"
    return event if known else {}
