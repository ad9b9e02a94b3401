"""A session's tokens, where only its transcript adds them up."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts


def tokens_in_transcript(harness: Harness, facts: Facts) -> int | None:
    """None if it is missing, or is being read in the background."""
    if (path := facts.get("transcript")) and not os.access(path, os.F_OK):
        return None
    from slotline.transcript import find

    if not ((transcript := find(harness, facts)) and (totals := transcript.totals())):
        return None
    tokens_in, tokens_out, *_ = totals
    return tokens_in + tokens_out
