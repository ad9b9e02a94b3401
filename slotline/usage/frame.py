"""What one frame says about its session's spending."""

from __future__ import annotations

import os

from slotline.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Fact, Facts

_REPLY: tuple[Fact, ...] = ("last_fresh", "last_cache_write", "last_cache_read", "last_out")
_NEW_S = 60


class Total:
    """A session's running total of dollars or of tokens.

    Attributes:
        value: None if the frame does not tell it.
        seconds: How long it has been running, or 0 if that is not known.
        inherited: How much of it the session came with, if that is known.
        previous: Its value in the last recorded frame, if the cache still has that.
        is_last_reply: Whether it is of the last reply alone, since the sum has been lost.
    """

    def __init__(
        self, value: float | None, seconds: float, inherited: float | None, previous: float | None
    ) -> None:
        self.value, self.seconds = value, seconds
        self.inherited, self.previous = inherited, previous
        self.is_last_reply = False


class Frame:
    """`remembered` is what `to_remember` gave for the session's last recorded frame, or is empty.

    Attributes:
        session: Its key in the record.
        has_begun: False for a session that is new, and has no totals yet.
    """

    def __init__(
        self, harness: Harness, facts: Facts, remembered: dict[str, Any], now: float
    ) -> None:
        get = facts.get
        self.harness, self.facts, self.now = harness, facts, now
        self.session = f"{harness.id}-{paths.digest(facts['session_id'] + get('tally', ''))}"
        self.model: str | None = get("model_id") or get("model_name")
        self._has_all_replies = remembered.get("has_all_replies", False)  # In the sum of tokens.
        self._reply = remembered.get("reply", (None, 0, 0))
        seconds = round(get("duration_ms", 0) / 1000, 3)
        usd = float(facts["cost_usd"]) if "cost_usd" in facts else None
        tokens = int(facts["tokens_in"] + get("tokens_out", 0)) if "tokens_in" in facts else None
        self.usd = Total(usd, seconds, get("inherited_usd"), remembered.get("usd"))
        self.tokens = Total(tokens, seconds, get("inherited_tokens"), remembered.get("tokens"))
        if tokens is None and "tokens_in" in harness.recorded:
            self._add_up_replies()
        self._is_new = seconds < _NEW_S and not (get("context_tokens") or get("context_percent"))
        self.has_begun = usd is not None or self.tokens.value is not None or not self._is_new

    def _add_up_replies(self) -> None:
        """Work out the tokens, where the payload has no more than the last reply's.

        Reading the transcript costs more than all the rest of recording. It is left unread while
        the replies that frames have shown are all that can have been added to it.
        """
        get = self.facts.get
        process, number = get("process_file"), get("replies", 0)  # Each process counts from one.
        size = int(sum([get(one, 0) for one in _REPLY]))
        last_process, last_number, _ = self._reply
        added = 0 if self._reply == (process, number, size) else size
        self._reply = process, number, size
        self.tokens.seconds = 0  # This total goes on through a restart.
        missed_none = number and process == last_process and 0 <= number - last_number <= 1
        subagents = f"{get('transcript', '').removesuffix('.jsonl')}/subagents"
        if self._has_all_replies and missed_none and not os.access(subagents, os.F_OK):
            self.tokens.value = (self.tokens.previous or 0) + added
        else:
            self._read_transcript(added)

    def _read_transcript(self, added: int) -> None:
        """`added` are the tokens of the reply that is new in this frame."""
        from slotline.usage.transcript_tokens import tokens_in_transcript

        get, tokens, previous = self.facts.get, self.tokens, self.tokens.previous
        total = tokens_in_transcript(self.harness, self.facts)
        if total is None:
            if added or get("transcript"):
                tokens.value, tokens.is_last_reply = (previous or 0) + added, previous is None
            if added or previous or get("cost_usd") or get("context_tokens"):
                return  # It has had replies, and we may have missed some.
        elif self._has_all_replies or previous is None:
            tokens.value = max(total, previous or 0)
        else:  # A fork's transcript comes late, with its parent's replies.
            tokens.value, tokens.inherited = total, total - added
        self._has_all_replies = True

    def to_remember(self) -> dict[str, Any]:
        remembered = {"has_all_replies": self._has_all_replies, "reply": self._reply}
        for name, total in (("usd", self.usd), ("tokens", self.tokens)):
            known = total.previous if total.value is None else total.value
            # Some send no totals before the first reply. Seen empty, they start at zero.
            remembered[name] = 0 if known is None and self._is_new else known
        return remembered
