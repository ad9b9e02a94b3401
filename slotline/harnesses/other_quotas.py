"""The quotas that have no facts of their own, such as a month's or a single model's."""

from __future__ import annotations

from slotline.harnesses.facts import instant
from slotline.system.quickjson import is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def quota(name: str, used: Any, resets: Any, seconds: float | None) -> tuple[Any, ...] | None:
    """One of `other_quotas`: its name, the percentage used, its reset and its window's length."""
    valid = is_number(used) and "@" not in name  # No address.
    return (name[:40], used, instant(resets), seconds) if valid else None
