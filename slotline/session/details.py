"""The parts of a Context that the usual bar does not show, and so need not load."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Facts
    from slotline.session.sources import Sources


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
