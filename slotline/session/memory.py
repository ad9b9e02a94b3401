"""What one session's renders remember: its latest facts and its context figure."""

from __future__ import annotations

from slotline.harnesses.facts import keepable
from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Fact, Facts
    from slotline.transcript import Transcript
    from slotline.usage.frame import Frame
    from slotline.usage.quotas import Quotas, Reading

    # Percent, tokens, the window's size, and whether that size is where the harness compacts.
    Measure = tuple[float | None, int | None, int | None, bool]
    # Then the tokens that count towards a compaction, and the harness's `Point`.
    Use = tuple[float | None, int | None, int | None, bool, float, float, bool]

# The id of a made-up session, whose figures are kept apart from the real ones.
SAMPLE = "sample"
_QUOTAS: tuple[Fact, ...] = ("five_hour_used", "weekly_used", "spend_used", "other_quotas")
# The transcript's reader is left no further behind, so that it can catch up at a compaction.
_MOST_SKIPPED_BYTES = 1 << 19
# How long a context figure outlasts the last frame that had it.
_HOLD_S = 5


class SessionMemory:
    def __init__(self, harness: Harness, facts: Facts) -> None:
        self.facts = facts
        self._harness = harness
        session_id = facts.get("session_id")
        self._name: str | None = session_id and memory_name(harness.id, session_id)
        self._stored: dict[str, Any] = (self._name and cache.load(self._name)) or {}
        self._memory = dict(self._stored)
        self.is_new = bool(self._name and not self._stored)  # No render has seen the session.
        self._settings: Any = None

    def context_use(self, transcript: Callable[[], Transcript | None], now: float) -> Use:
        """The frame's context figure, or the remembered one. Only this decides when that ends.

        Between two real frames some harnesses send empty ones, and the figure would flicker. But
        after a rewind they send the same, so a figure is held for a few seconds only.
        """
        harness, facts = self._harness, self.facts
        last: Use | None = self._memory.get("use")
        percent, tokens, size, is_limit = measure(harness, facts, last[2] if last else None)
        if self._compacted(transcript):
            # Until the next reply the payload describes a conversation that is gone.
            percent, tokens, (size, is_limit) = None, None, last[2:4] if last else (size, is_limit)
        elif percent is not None or tokens:
            self._memory["held_from"] = int(now)  # Whole, so that few frames must write it.
        elif last and (last[0] or last[1]):
            is_recent = 0 <= now - self._memory.get("held_from", 0) < _HOLD_S
            if is_recent and not harness.means_empty(facts):
                return last
        point = facts.get("compacts_at", 0) if tokens else 0, True
        if tokens and size and not point[0]:
            point = harness.compaction_point(facts, tokens, size, self._setting)
        counted = (tokens or 0) + facts.get("last_out", 0)
        use = self._memory["use"] = percent, tokens, size, is_limit, counted, *point
        return use

    def _setting(self, *keys: tuple[str, ...]) -> float | None:
        """A harness's `Setting`. The answers are kept until one of its files changes."""
        if self._settings is None:
            project = self.facts.get("project_dir") or self.facts.get("cwd", "")
            was, files, stamps, known = self._memory.get("settings", (None, [], [], {}))
            if was != project or stamps != [cache.stamp(file) for file in files]:
                files = self._harness.setting_files(
                    project if cache.stamp(project) else paths.home()
                )
                known = {}
                stamps = [cache.stamp(file) for file in files]
            self._memory["settings"] = self._settings = project, files, stamps, dict(known)
        _, files, _, known = self._settings
        if keys not in known:
            from slotline.harnesses.settings import strongest

            known[keys] = strongest(files, keys)
        value: float | None = known[keys]
        return value

    def _compacted(self, transcript: Callable[[], Transcript | None]) -> bool:
        """Whether a compaction is newer than the last reply.

        The answer is kept, so that the reader is not loaded unless it may have changed.
        """
        mark = self._harness.compaction_mark
        if not (stamp := mark and (path := self.facts.get("transcript")) and cache.stamp(path)):
            return False
        # The file's stamp when the answer was known, and its size when the reader last had it.
        known_at, compacted, read = self._memory.get("compaction", (None, False, 0))
        if known_at == stamp:
            return bool(compacted)
        grew = known_at and known_at[2] == stamp[2] and known_at[1] < stamp[1]
        may_skip = grew and not compacted and stamp[1] - read < _MOST_SKIPPED_BYTES
        if may_skip and _rows_lack(mark, path, known_at[1], stamp[1]):
            self._memory["compaction"] = stamp, False, read
        elif (found := transcript()) and found.summary:
            compacted = found.summary.compacted
            self._memory["compaction"] = stamp, compacted, stamp[1]
        return bool(compacted)

    def has_moved(self) -> bool:
        """Whether this frame differs from the last one in more than its clock."""
        clock: Facts = {"duration_ms": 0, "session_name": ""}  # Nor is a name ever stored.
        return "facts" in self._stored and self.facts | clock != self._stored["facts"] | clock

    @property
    def pid(self) -> int:
        """The process that was found to run the session, where its harness names none. Else 0."""
        return int(self._memory.get("pid", 0))

    @pid.setter
    def pid(self, pid: int) -> None:
        self._memory["pid"] = pid

    def project(self) -> str | None:
        """The session's project, which is worked out once."""
        if not self._memory.get("project"):
            from slotline.vcs.project import project_of

            self._memory["project"] = project_of(self.facts)
        project: str | None = self._memory["project"]
        return project

    def spent(self, days: int, now: float) -> float | None:
        """What all sessions have spent in that many days, this frame included."""
        from slotline.usage.sums import spent

        if self.facts.get("session_id") != SAMPLE:
            return spent(days, now, self._unrecorded(now))
        # Its made-up cost stands in where there is no real one, and is never added to one.
        real = spent(days, now, None)
        return self.facts.get("cost_usd") if real is None else real

    def _unrecorded(self, now: float) -> Frame | None:
        """This frame's spending, unless the record has it. Most frames have nothing to add."""
        restarted = self.facts.get("duration_ms", 0) < self._stored.get("clock", 0)
        if not self._name or (self._totals() == self._stored.get("totals") and not restarted):
            return None
        from slotline.usage.frame import Frame

        return Frame(self._harness, self.facts, self._stored.get("spending", {}), now)

    def _totals(self) -> tuple[Any, ...]:
        """What changes when the session spends. With no totals, that is its context."""
        get = self.facts.get
        totals = get("cost_usd"), get("tokens_in"), get("tokens_out")
        return (
            (get("context_tokens"), get("context_percent"))
            if totals[:2] == (None, None)
            else totals
        )

    def _record(self, frame: Frame) -> None:
        from slotline.usage.spending import record

        if not frame.has_begun or record(frame, self.project()):
            clock = self.facts.get("duration_ms", 0)
            self._memory.update(totals=self._totals(), clock=clock, spending=frame.to_remember())

    def newest_quotas(self, now: float) -> dict[str, Reading]:
        """The session's quotas, or the newer readings that another session has of them."""
        from slotline.usage.quotas import readings_in

        quotas = self._quotas(now)
        return quotas.newest if quotas else readings_in(self.facts)

    def _quotas(self, now: float) -> Quotas | None:
        if self.facts.keys().isdisjoint(_QUOTAS) or self.facts.get("session_id") == SAMPLE:
            return None
        from slotline.usage.quotas import Quotas

        return Quotas(self._harness, self.facts, self._stored.get("facts", {}), now)

    def save(self, now: float) -> None:
        """Record this frame. Only a real render calls it."""
        if not self._name:
            return
        facts, before = keepable(self.facts), self._stored.get("facts", {})
        # Most frames differ from the last only in their clock, and have nothing to record.
        clock: Facts = {"duration_ms": facts.get("duration_ms", 0)}
        if facts | clock != before | clock and (quotas := self._quotas(now)):
            quotas.save()
        if frame := self._unrecorded(now):
            self._record(frame)
        self._store(self._name, facts)

    def keep_facts(self) -> None:
        """Like `save`, but no spending or quota is recorded."""
        if self._name:
            self._store(self._name, keepable(self.facts))

    def _store(self, name: str, facts: Facts) -> None:
        self._memory["facts"] = facts
        if self._memory != self._stored:
            cache.store(name, self._memory)


def _rows_lack(mark: bytes, path: str, start: int, end: int) -> bool:
    """Whether that part of the file begins with a new row, and has no `mark` in it."""
    try:
        with open(path, "rb", buffering=0) as file:
            file.seek(start - 1)
            data = file.read(end - start + 1)
    except OSError:
        return False
    return data.startswith(b"\n") and mark not in data


def memory_name(harness_id: str, session_id: str) -> str:
    """Where the cache has that session's memory."""
    return f"sessions/{harness_id}-{paths.digest(session_id)}"


def stored_facts(harness_id: str, session_id: str) -> Facts:
    """Those of the session's latest render, or none."""
    memory = cache.load(memory_name(harness_id, session_id))
    facts: Facts = memory["facts"] if memory else {}
    return facts


def latest_facts(harness_id: str) -> tuple[float, Facts] | None:
    """When the harness's latest session was last drawn, and its facts."""
    for changed, name in cache.newest_first("sessions"):
        if name.rpartition("-")[0] == f"sessions/{harness_id}" and (memory := cache.load(name)):
            return changed, memory["facts"]
    return None


def measure(harness: Harness, facts: Facts, last_size: int | None = None) -> Measure:
    """A percentage, tokens and a size that agree. `last_size` is that of the last figure."""
    # The totals beside these are running sums in some versions, so they are never used.
    parts: tuple[Fact, ...] = ("last_fresh", "last_cache_write", "last_cache_read")
    tokens = int(facts.get("context_tokens") or sum([facts.get(part, 0) for part in parts])) or None
    size = int(facts.get("context_size", 0)) or None
    percent = facts.get("context_percent")
    is_limit = harness.size_is_limit
    if harness.percent_is_net:  # The three cannot agree, and each is true as it stands.
        return None if percent is None else min(percent, 100), tokens, size, is_limit
    percent = percent if percent and percent <= 100 else None
    if not (tokens and size):
        return percent, tokens, size, is_limit
    if tokens > size:
        # Past a limit it is full. Past a window, it is a long session with a short one's label.
        return 100 if is_limit else None, tokens, size if is_limit else None, is_limit
    share = 100 * tokens / size
    if percent is None:
        return share, tokens, size, is_limit
    likely = harness.compaction_windows()
    if likely is None:
        # Its own figure stands. Tokens that are a point or more from it are of another moment.
        agree = abs(percent - share) < 1
        return percent, tokens if agree else round(percent * size / 100), size, is_limit
    if percent <= share + 0.5:  # No window is larger than the model's.
        return percent if percent >= share - 0.5 else share, tokens, size, False
    return percent, tokens, _likely_size(percent, tokens, [*likely, last_size]), True


def _likely_size(percent: float, tokens: int, likely: list[int | None]) -> int:
    """The size of which `tokens` is `percent`, once rounded: a likely one, or the roundest."""
    exact = 100 * tokens / percent
    steps = (100_000, 50_000, 10_000, 1000)
    for size in (*likely, *(round(exact / step) * step for step in steps)):
        if size and abs(min(100 * tokens / size, 100) - percent) <= 0.5:
            return size
    return round(exact)
