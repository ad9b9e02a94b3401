"""The parts of a Context that the usual bar does not show, and so need not load."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Facts
    from slotline.session.sources import Sources


class Limit:
    def __init__(self, percent: float, resets_at: float | None) -> None:
        self.percent = percent
        self.resets_at = resets_at


class Limits:
    def __init__(self, facts: Facts, now: float) -> None:
        self.five_hour = _limit(facts.get("five_hour_used"), facts.get("five_hour_resets"), now)
        self.weekly = _limit(facts.get("weekly_used"), facts.get("weekly_resets"), now)
        # It can be overspent.
        self.spend = _limit(facts.get("spend_used"), facts.get("spend_resets"), now, 1000)


def _limit(
    percent: float | None, resets_at: float | None, now: float, most: int = 100
) -> Limit | None:
    # An idle session keeps sending the figure of a window that has since been reset.
    if percent is None or percent > most or (resets_at is not None and resets_at <= now):
        return None
    return Limit(percent, resets_at)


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
        is_told = "compactions" in self._sources.harness.recorded
        transcript = self._sources.transcript() if is_told else None
        return transcript.summary.compactions if transcript and transcript.summary else None


class PullRequest:
    def __init__(self, facts: Facts) -> None:
        self.number = int(facts["pr_number"])
        self.url: str | None = facts.get("pr_url")
        self.state: str | None = facts.get("pr_state")
        self.kind: str | None = facts.get("pr_kind")
