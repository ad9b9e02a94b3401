"""Frames at chosen times, and what the record then says."""

import time

from slotline import harnesses
from slotline.session.memory import SessionMemory
from slotline.usage.record import Entry, day_of
from slotline.usage.report import Report
from tests.support import our_folder, payload

NOON = time.mktime((2026, 12, 23, 12, 0, 0, 0, 0, -1))
DAY = 86400


def frame(session_id, usd, seconds=None, **changes):
    cost = {"total_cost_usd": usd, "total_duration_ms": seconds and seconds * 1000}
    return payload(session_id=session_id, cost=cost, **changes)


def draw(session, at=0, harness="claude"):
    """Record a frame as a render does, `at` so many seconds after noon."""
    declaration = harnesses.get(harness)
    SessionMemory(declaration, declaration.read_facts(session)).save(NOON + at)


def report(days=10_000, at=0):
    return Report(days, NOON + at)


def usd_by(grouping):
    return {one.key: one.usd for one in report().by(grouping)}


def record():
    return our_folder("state") / "spending-2"


def a_month_of_work(now):
    """Entries of three harnesses in four projects, and the quotas of a session that is still open."""
    work = [
        ("claude", "/work/storefront", "claude-opus-5-6", 9),
        ("claude", "/work/api", "claude-sonnet-5-6", 4),
        ("pi", "/play/api", "claude-haiku-5-5", 1),
        ("codex", "/work/billing", "gpt-6-sol", None),
    ]
    for back in range(34):
        for number, (*key, usd) in enumerate(work):
            if size := (back * 7 + number * 3 + 5) % 11 / 4 * (back % 7 not in (5, 6)):
                Entry(f"days/{day_of(now - back * DAY)}", key).add(
                    usd and usd * size, int(size * 2e6)
                )
    five_hours = {"used_percentage": 71, "resets_at": now + 8000}
    limits = {
        "five_hour": five_hours,
        "seven_day": {"used_percentage": 32, "resets_at": now + 3 * DAY},
    }
    draw(frame("open", 0, 1, rate_limits=limits), now - NOON - 240)
