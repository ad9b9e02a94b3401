"""A session's tokens, where only its transcript adds them up."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts


def tokens_in_transcript(
    harness: Harness, facts: Facts, notes: dict[str, Any], added: int
) -> tuple[int | None, int | None]:
    """The total and its inherited part. `added` is the reply that is new since `notes`."""
    path, before, was_read = facts.get("transcript"), notes.get("tokens"), notes.get("was_read")
    totals = None
    if not path or os.access(path, os.F_OK):
        from slotline.transcript import find

        transcript = find(harness, facts)
        totals = transcript.totals() if transcript else None
    if not totals:  # It is missing, or is being read in the background.
        notes["was_read"] = was_read or not (
            added or before or facts.get("cost_usd") or facts.get("context_tokens")
        )
        return (before or 0) + added if path or added else None, None
    total, notes["was_read"] = totals[0] + totals[1], True
    if was_read or before is None:
        return max(total, before or 0), None
    return total, total - added  # A fork's transcript comes late, with its parent's replies.
