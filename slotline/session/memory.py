"""What one session's renders remember: its latest facts, its context figure and today's cost."""

from __future__ import annotations

import time

from slotline import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Fact, Facts

    # Percent, tokens and the window's size.
    Use = tuple[float | None, int | None, int | None]

# How far the harness's percentage may fall below its own token counts before we distrust it.
_SLACK = 5


class SessionMemory:
    def __init__(self, harness_id: str, facts: Facts) -> None:
        self.facts = facts
        session_id = facts.get("session_id")
        self._name = session_id and f"sessions/{harness_id}-{paths.digest(session_id)}"
        self._stored: dict[str, Any] = (self._name and cache.load(self._name)) or {}
        self._memory = dict(self._stored)

    def context_use(self) -> Use:
        percent, tokens, size = measure(self.facts)
        if self._compacted():
            # Until the next reply the payload describes a conversation that is gone.
            self._memory["context"] = None
            return None, None, size
        if percent is None and tokens is None:
            # Between two real frames harnesses send empty ones, and the figure would flicker.
            remembered: Use | None = self._memory.get("context")
            return remembered or (None, None, size)
        self._memory["context"] = percent, tokens, size
        return percent, tokens, size

    def _compacted(self) -> bool:
        path = self.facts.get("transcript")
        stamp = path and cache.stamp(path)
        if not (path and stamp):
            return False
        seen, offset, compacted = self._memory.get("tail", (None, 0, False))
        if seen != stamp:
            from slotline.session.transcript.compaction import follow_compaction

            same_file = seen is not None and seen[2] == stamp[2] and offset <= stamp[1]
            offset, compacted = follow_compaction(path, *((offset, compacted) if same_file else ()))
            self._memory["tail"] = stamp, offset, compacted
        return bool(compacted)

    def spent_today(self, now: float) -> float | None:
        """This session's share of today's cost."""
        day, spent = self._stored.get("spent", (None, 0.0))
        spent = spent if day == _day(now) else 0.0
        cost, before = self._cost(), self._stored.get("cost")
        if cost is None:
            return spent or None
        if before is None:
            # Of a session that began on an earlier day, only what we see it spend is today's.
            began = now - min(self.facts.get("duration_ms", 0) / 1000, now)
            before = 0 if _day(began) == _day(now) else cost
        return float(spent + (cost - before if cost >= before else cost))

    def _cost(self) -> float | None:
        """The harness's running total, ignoring a dip that is not a session counting afresh."""
        cost: float | None = self.facts.get("cost_usd")
        before: float = self._stored.get("cost", 0)
        # After an empty frame, or one that was overtaken, the way back up would be counted twice.
        return before if cost is not None and (cost == 0 or before / 2 < cost < before) else cost

    def cost_today(self, now: float) -> float | None:
        amounts = [self.spent_today(now)]
        for changed, name in cache.newest_first("sessions"):
            if changed < now - 90_000:
                break
            day, spent = (cache.load(name) or {}).get("spent", (None, 0))
            if name != self._name and day == _day(now):
                amounts.append(spent)
        known = [amount for amount in amounts if amount is not None]
        return sum(known) if known else None

    def save(self, now: float) -> None:
        if not self._name:
            return
        self._memory["facts"] = self.facts
        if "cost_usd" in self.facts:
            self._memory["spent"] = _day(now), self.spent_today(now)
            self._memory["cost"] = self._cost()
        if self._memory != self._stored:
            cache.store(self._name, self._memory)
        if not self._stored:
            cache.prune()


def latest_facts(harness_id: str) -> tuple[float, Facts] | None:
    """When the harness's latest session was last drawn, and its facts."""
    for changed, name in cache.newest_first("sessions"):
        if name.rpartition("-")[0] == f"sessions/{harness_id}" and (memory := cache.load(name)):
            return changed, memory["facts"]
    return None


def measure(facts: Facts) -> Use:
    """How full the context is, by one payload alone."""
    # The totals beside these are running sums in some versions, so they are never used.
    parts: tuple[Fact, ...] = ("last_fresh", "last_cache_write", "last_cache_read")
    tokens = int(facts.get("context_tokens") or sum([facts.get(part, 0) for part in parts])) or None
    size = int(facts.get("context_size", 0)) or None
    percent = facts.get("context_percent")
    percent = percent if percent and percent <= 100 else None
    if not (tokens and size):
        return percent, tokens, size
    if tokens > size:  # A long session with a short window's label.
        return None, tokens, None
    share = 100 * tokens / size
    # A higher figure is no contradiction: Claude Code's is of the window at which it compacts.
    return percent if percent and percent >= share - _SLACK else share, tokens, size


def _day(instant: float) -> tuple[int, ...]:
    return time.localtime(instant)[:3]
