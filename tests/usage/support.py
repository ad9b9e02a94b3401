"""Frames at chosen times, and what the record then says."""

import time

from slotline import harnesses
from slotline.session.memory import SessionMemory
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
