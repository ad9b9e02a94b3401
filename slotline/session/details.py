"""The parts of a Context that the usual bar does not show, and so need not load."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Facts
    from slotline.session.sources import Sources
    from slotline.usage.quotas import Reading


class Limit:
    """One quota. Only a spend limit has `used_usd` and `limit_usd`."""

    def __init__(self, name: str, reading: Reading) -> None:
        self.name = name
        self.percent = reading["percent"]
        self.resets_at = reading["resets_at"]
        self.used_usd: float | None = reading["usd"][0]
        self.limit_usd: float | None = reading["usd"][1]
        self.reading = reading


class Limits:
    def __init__(self, readings: dict[str, Reading], now: float) -> None:
        # An idle session keeps sending the figure of a window that has since been reset.
        current = {
            name: Limit(name, one)
            for name, one in readings.items()
            if one["resets_at"] is None or one["resets_at"] > now
        }
        self.five_hour = current.pop("5h", None)
        self.weekly = current.pop("week", None)
        self.spend = current.pop("spend", None)
        self.others = [*current.values()]


class Totals:
    """The whole session's tokens, its subagents' too. `input` includes `cached` and `written`."""

    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        get = sources.facts.get
        tokens: list[Any] = [get("tokens_in"), get("tokens_out"), get("tokens_cached"), None]
        if "tokens_in" in sources.harness.recorded and (transcript := sources.transcript()):
            tokens = transcript.totals() or tokens
        self.input: int | None = tokens[0]
        self.output: int | None = tokens[1]
        self.cached: int | None = tokens[2]
        self.written: int | None = tokens[3]

    @property
    def compactions(self) -> int | None:
        if "compactions" in self._sources.facts:
            return int(self._sources.facts["compactions"])
        is_told = "compactions" in self._sources.harness.recorded
        transcript = self._sources.transcript() if is_told else None
        return transcript.summary.compactions if transcript and transcript.summary else None


class PullRequest:
    def __init__(self, facts: Facts) -> None:
        self.number = int(facts["pr_number"])
        self.url: str | None = facts.get("pr_url")
        self.state: str | None = facts.get("pr_state")
        self.kind: str | None = facts.get("pr_kind")
