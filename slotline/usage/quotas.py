"""The newest reading of each quota, shared by the sessions of one profile.

A harness tells each session what it last heard itself, so an idle pane's figure is out of date.
"""

from __future__ import annotations

from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Fact, Facts

    # The percentage used, and when its window resets.
    Reading = tuple[float, float]

_WINDOWS: tuple[tuple[Fact, Fact, Fact | None], ...] = (
    ("five_hour_used", "five_hour_resets", "five_hour_bucket"),
    ("weekly_used", "weekly_resets", "weekly_bucket"),
    ("spend_used", "spend_resets", None),
)
# Two readings of one window may give its end a little differently.
_SAME_WINDOW_S = 120


class Quotas:
    """`facts` is this session's frame, and `before` its previous one.

    Attributes:
        newest: The facts of each quota that this session has, from whichever heard of it last.
    """

    def __init__(self, harness: Harness, facts: Facts, before: Facts, now: float) -> None:
        self._name = f"quotas/{harness.id}-{paths.digest(harness.user_file())}"
        self._stored: dict[str, Reading] = cache.load(self._name) or {}
        self._readings = {key: one for key, one in self._stored.items() if one[1] > now}
        self.newest: Facts = {}
        for used, resets, bucket in _WINDOWS:
            if used not in facts or resets not in facts:
                continue
            if facts[used] > 100 and used != "spend_used":  # Only that can be overspent.
                continue
            key, ours = (facts.get(bucket, used) if bucket else used), (facts[used], facts[resets])
            theirs = self._readings.get(key)
            if used in before and (not bucket or before.get(bucket) == facts.get(bucket)):
                # A reply, or a change, shows that the session has just been told.
                newer = any(facts.get(one) != before.get(one) for one in (used, resets, "api_ms"))
            else:
                newer = theirs is not None and _is_later(ours, theirs)
            if ours[1] > now and (theirs is None or newer):
                self._readings[key] = ours
            self.newest[used], self.newest[resets] = self._readings.get(key, ours)

    def save(self) -> None:
        if self._readings != self._stored:
            cache.store(self._name, self._readings)


def _is_later(ours: Reading, theirs: Reading) -> bool:
    """For a reading of unknown age: windows follow each other, and within one, use only rises."""
    if abs(ours[1] - theirs[1]) > _SAME_WINDOW_S:
        return ours[1] > theirs[1]
    return ours[0] > theirs[0]
