"""Recording what a frame has spent: the rises in its session's running totals, each counted once.

The record is the person's data, and nothing in it is ever deleted. A session's totals are written
before the day's sums, so a kill between the two can lose one rise, but never count one twice.
"""

from __future__ import annotations

import os

from slotline.usage.record import RECENT, Entry, day_of, format_1_folder, take_lock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.usage.frame import Frame, Total
    from slotline.usage.runs import Runs


def record(frame: Frame, project: str | None) -> bool:
    """False if it could not be written. The session's next frame then has this one's rise too."""
    try:
        if not frame.usd.previous and os.access(format_1_folder(), os.F_OK):  # Only at first.
            from slotline.usage.migration import migrate

            migrate(frame.session)
        lock = take_lock()
        try:
            _record(frame, project)
        finally:
            os.close(lock)
    except OSError:
        return False
    return True


def _record(frame: Frame, project: str | None) -> None:
    session = Entry(RECENT, [frame.session])
    today = Entry(f"days/{day_of(frame.now)}", [frame.harness.id, project, frame.model])
    usd_runs, token_runs = _runs_of(frame, session)
    usd, new_usd_runs = _rise(frame, frame.usd, usd_runs)
    tokens, new_token_runs = _rise(frame, frame.tokens, token_runs, usd)
    session.write(new_usd_runs, new_token_runs)
    try:
        # With no rise, an entry still says that the harness was used, and what it does not report.
        if usd or tokens or not (usd_runs or token_runs or today.exists):
            today.add(usd, tokens)
    except OSError:
        session.write(usd_runs, token_runs)
        raise
    if not session.exists:
        from slotline.usage.archive import make_room

        make_room()


def unrecorded_usd(frame: Frame) -> float | None:
    """What recording the frame would add."""
    runs, _ = _runs_of(frame, Entry(RECENT, [frame.session]))
    usd, _ = _rise(frame, frame.usd, runs)
    return usd


def _runs_of(frame: Frame, entry: Entry) -> tuple[Runs, Runs]:
    """Those of the session's dollars and tokens. `entry` is its place among the recent ones."""
    if not entry.exists:
        from slotline.usage.archive import archived

        entry = archived(frame.session)
    return entry.usd or [], entry.tokens or []


def _rise(
    frame: Frame, total: Total, runs: Runs, new_usd: float | None = None
) -> tuple[float | None, Runs]:
    """How far a total has risen, and its runs afterwards. Tokens are given the dollars' rise."""
    if total.value is None:
        return None, runs
    last_value, last_seconds, _ = runs[0] if runs else (0, 0, 0)
    if total.is_last_reply and runs:
        # The record has the sum. The reply is new if it cost anything.
        total.value = last_value + (total.value if new_usd else 0)
    if total is frame.tokens and new_usd is None and len(runs) == 1 and not last_value:
        runs = []  # Qwen Code sends zeros before it has loaded the session that it resumes.
    value, at = total.value, round(frame.now, 2)
    after = [[value, total.seconds, at]]
    if len(runs) == 1 and last_value <= value and last_seconds <= total.seconds:
        rise = value - last_value  # As `follow` would find, which most frames need not load.
    elif runs:
        from slotline.usage.runs import Run, follow

        rise, after = follow(runs, Run(value, total.seconds, at))
    elif rise := value:
        from slotline.usage.inheritance import inherited_part

        rise -= inherited_part(frame, total, new_usd)
    return min(rise, max(value - (total.inherited or 0), 0)), after
