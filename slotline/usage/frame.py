"""What one frame says about its session's spending."""

from __future__ import annotations

import os

from slotline.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Fact, Facts

    # A running total; the seconds on its clock, or 0; how much of it the session is known not to
    # have spent before our eyes; and what it was in the frame that was recorded before.
    Total = tuple[float | None, float, float | None, float | None]

_REPLY: tuple[Fact, ...] = ("last_fresh", "last_cache_write", "last_cache_read", "last_out")
_NEW_S = 60


class Frame:
    """`notes` are those of the session's last recorded frame, if the cache still has them.

    Attributes:
        totals: The dollars, then the tokens. One that is not told is None.
        notes: What the session's next frame is to be given, once this one is recorded.
        has_news: False for a session that has not begun, and has no totals yet.
    """

    def __init__(self, harness: Harness, facts: Facts, notes: dict[str, Any], now: float) -> None:
        get = facts.get
        self.harness, self.facts, self.now = harness, facts, now
        self.session = f"{harness.id}-{paths.digest(facts['session_id'] + get('tally', ''))}"
        self.model: str | None = get("model_id") or get("model_name")
        self.notes = dict(notes)
        seconds = round(get("duration_ms", 0) / 1000, 3)
        usd = float(facts["cost_usd"]) if "cost_usd" in facts else None
        tokens = int(facts["tokens_in"] + get("tokens_out", 0)) if "tokens_in" in facts else None
        self.totals: list[Total] = [
            (usd, seconds, get("inherited_usd"), notes.get("usd")),
            (tokens, seconds, get("inherited_tokens"), notes.get("tokens")),
        ]
        if tokens is None and "tokens_in" in harness.recorded:
            tokens, inherited = self._transcript_tokens(harness, facts)
            self.totals[1] = tokens, 0, inherited, notes.get("tokens")  # A restart goes on with it.
        # Some send no totals before the first reply. Seen empty, they are known to start at zero.
        is_new = seconds < _NEW_S and not (get("context_tokens") or get("context_percent"))
        for name, total in (("usd", usd), ("tokens", tokens)):
            self.notes[name] = notes.get(name, 0 if is_new else None) if total is None else total
        self.has_news = usd is not None or tokens is not None or not is_new

    def _transcript_tokens(self, harness: Harness, facts: Facts) -> tuple[int | None, int | None]:
        """The total and its inherited part, where the payload has no more than the last reply.

        Reading the transcript costs more than all the rest of recording. It is left unread while
        the replies that frames have shown are all that can have been added to it.
        """
        notes, path = self.notes, facts.get("transcript", "")
        before, number = notes.get("tokens"), facts.get("replies", 0)
        # Each process counts its replies from one.
        reply = facts.get("process_file"), number, int(sum([facts.get(one, 0) for one in _REPLY]))
        last, notes["reply"] = notes.get("reply", (None, 0, 0)), reply
        added = reply[2] if reply != last else 0
        saw_all = (
            notes.get("was_read") and number and last[0] == reply[0] and 0 <= number - last[1] <= 1
        )
        # Subagents' transcripts are in a folder that has the session's name.
        if saw_all and not os.access(f"{path.removesuffix('.jsonl')}/subagents", os.F_OK):
            return (before or 0) + added, None
        from slotline.usage.transcript_tokens import tokens_in_transcript

        return tokens_in_transcript(harness, facts, notes, added)
