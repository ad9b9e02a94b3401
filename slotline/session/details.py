"""The parts of a Context that the usual bar does not show, and so need not load."""

from slotline.harnesses.facts import Facts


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
    """The whole session's tokens. `input` includes `cached`."""

    def __init__(
        self,
        input: int | None = None,
        output: int | None = None,
        cached: int | None = None,
        compactions: int | None = None,
    ) -> None:
        self.input = input
        self.output = output
        self.cached = cached
        self.compactions = compactions


class PullRequest:
    def __init__(self, facts: Facts) -> None:
        self.number = int(facts["pr_number"])
        self.url: str | None = facts.get("pr_url")
        self.state: str | None = facts.get("pr_state")
        self.kind: str | None = facts.get("pr_kind")
