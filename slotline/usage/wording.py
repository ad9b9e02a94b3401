"""A report's figures and notes in words, the same in `slotline usage` and on its screen."""

import os
from collections import Counter
from collections.abc import Sequence

from slotline import harnesses
from slotline.text import figures
from slotline.usage.report import Quota, Report, Share

NOTHING_YET = "Nothing is recorded yet. Spending is counted as harnesses draw the bar."
_EIGHTHS = " ▏▎▍▌▋▊▉"


def dollars(usd: float | None) -> str:
    return "-" if usd is None else "<$0.01" if 0 < usd < 0.005 else f"${usd:,.2f}"


def tokens(count: float | None) -> str:
    return "-" if count is None else figures.count(count)


def period(days: int) -> str:
    return "today" if days == 1 else f"the last {days} days"


def title_of(harness_id: str) -> str:
    harness = harnesses.find(harness_id)
    return harness.title if harness else harness_id


def labels(grouping: str, shares: Sequence[Share]) -> list[str]:
    keys = [one.key for one in shares if one.key]
    names = _last_names(keys) if grouping == "project" else {}
    if grouping == "harness":
        names = {key: title_of(key) for key in keys}
    return [names.get(one.key, one.key) if one.key else "(unknown)" for one in shares]


def _last_names(folders: list[str]) -> dict[str, str]:
    """Each folder's last name, with as many before it as tell it from the others."""
    endings = {folder: _endings(folder) for folder in folders}
    shared = Counter(one for each in endings.values() for one in each)
    return {
        key: next((one for one in each if shared[one] == 1), key) for key, each in endings.items()
    }


def _endings(folder: str) -> list[str]:
    """The shortest first."""
    names = folder.replace(os.sep, "/").split("/")
    return ["/".join(names[-count:]) for count in range(1, len(names)) if names[-1]]


def sizes(shares: Sequence[Share], in_tokens: bool) -> list[float]:
    """Each share as a part of the largest."""
    values = [(one.tokens if in_tokens else one.usd) or 0 for one in shares]
    largest = max(values, default=0) or 1
    return [value / largest for value in values]


def bar(size: float, cells: int) -> str:
    whole, part = divmod(max(round(size * cells * 8), size > 0), 8)
    return "█" * whole + _EIGHTHS[part].strip()


def remarks(report: Report) -> list[str]:
    """What the figures are, and what they leave out."""
    if report.since is None:
        return [NOTHING_YET]
    said = [f"Counting since {report.since}."]
    if priced := [*map(title_of, report.with_cost)]:
        said.append(f"Dollars are as reported by {_listed(priced)}.")
    if unpriced := [*map(title_of, report.without_cost)]:
        said.append(f"No cost is reported by {_listed(unpriced)}.")
    if report.by_day and (last := report.by_day[-1].key or "") > report.today:
        said.append(f"The sums run to {last}, a date that this machine's clock once had.")
    return said


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def pace(quota: Quota) -> str:
    if quota.percent >= 100:
        return "spent"
    if quota.lasts is None:
        return ""
    return "on pace" if quota.lasts == float("inf") else f"runs out in {figures.span(quota.lasts)}"


def reset(quota: Quota, now: float) -> str:
    return f"in {figures.span(quota.resets_at - now)}" if quota.resets_at else "-"


def age(quota: Quota, now: float) -> str:
    return "just now" if now - quota.seen_at < 60 else f"{figures.span(now - quota.seen_at)} ago"
