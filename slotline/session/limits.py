"""A session's quotas, as a Context gives them."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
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
