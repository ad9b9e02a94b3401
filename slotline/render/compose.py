"""Composing the bar: our rows and the original's, within the harness's caps."""

from __future__ import annotations

from slotline.components.base import Segment
from slotline.config import ORIGINAL
from slotline.render.row.items import Item
from slotline.render.rows import LineDrawer, Row

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Container

    from slotline.config.blueprint import Blueprint
    from slotline.render.row.layout import Layout
    from slotline.render.segments import Segments
    from slotline.render.viewport import Viewport
    from slotline.session.context import Context

_ABOVE_ALL = float("inf")  # As a priority: the last to go in a narrow pane.


class Bar:
    def __init__(self, rows: list[Row], errors: dict[str, str], seconds: dict[str, float]) -> None:
        self.rows = rows  # Those that a cap leaves out too.
        self.shown = [row for row in rows if not row.left_out]
        self.errors = errors
        self.seconds = seconds

    @property
    def text(self) -> str:
        return "\n".join([row.text for row in self.shown])


def compose(
    blueprint: Blueprint,
    ctx: Context,
    viewport: Viewport,
    deadline: float,
    foreign: Container[str],
    output_of: Callable[[str], bytes],
    segments: Segments,
) -> Bar:
    """The lines in `foreign` are drawn by other programs, and `output_of` gives what they print."""
    drawer = LineDrawer(blueprint, ctx, viewport, deadline)
    drawer.segments = segments
    width, most = viewport.width, viewport.most_row_characters
    rows: list[Row] = []
    awaited = []
    for line in blueprint["rows"]:
        if line["line"] in foreign:
            awaited.append((len(rows), line))
        else:
            rows += drawer.rows(line)
    if blueprint["troubled"] or drawer.errors:
        if all(row.top for row in rows):  # The top line is the first that a cap leaves out.
            rows.append(drawer.plain_row("doctor"))
        _add_notice(rows, Item(Segment("! slotline doctor", "warning", short="! doctor"), 97))
    badge = ctx.sources.facts.get("badge")
    if badge and rows:
        _add_badge(rows, badge, ctx.permission_mode)
    for row in rows:
        row.fit(width, most)
    # Last, since those programs have been running in the meantime.
    for index, line in reversed(awaited):
        if output := output_of(line["line"]):
            from slotline.text import ansi

            # Its colours are its own affair: it has seen NO_COLOR too.
            for printed in reversed(ansi.rows(output, links=viewport.links)):
                row = Row(line["line"], line["top"], None, printed, drawer.ambiguous_width)
                row.fit(width, most or (viewport.most_bytes or 0) // 4)
                rows.insert(index, row)
    if badge and not rows:
        rows.append(drawer.plain_row("badge"))
        _add_badge(rows, badge, None)
        rows[0].fit(width, most)
    cap = min(filter(None, (viewport.most_rows, blueprint["options"].get("max_lines"))), default=0)
    if 0 < cap < len(rows) or viewport.most_bytes:
        _hold_caps(rows, viewport, cap or len(rows))
    return Bar(rows, drawer.errors, drawer.seconds)


def _add_badge(rows: list[Row], badge: str, mode: str | None) -> None:
    """Say that the agent need not ask, where the bar has replaced the harness's word for that."""
    for item in _last_to_go(rows).items():
        if item.short == mode and item.tone == "warning":  # `permission` says so already.
            item.priority = _ABOVE_ALL
            return
    _add_notice(rows, Item(Segment(badge, "warning"), _ABOVE_ALL))


def _add_notice(rows: list[Row], item: Item) -> None:
    left = _last_to_go(rows).sides[0]
    if sections := [section for section in left if section]:
        sections[-1].append(item)
    else:
        left.append([item])


def _last_to_go(rows: list[Row]) -> Layout:
    """The layout of the row, among ours, that a cap leaves out last."""
    layout = min(rows, key=lambda row: row.top).layout
    assert layout is not None
    return layout


def _hold_caps(rows: list[Row], viewport: Viewport, cap: int) -> None:
    """Leave out rows, the top line first and then from the bottom. Then shorten those that stay."""
    most_bytes, shown = viewport.most_bytes, list(rows)

    def too_large() -> bool:
        return bool(most_bytes and sum(map(_bytes, shown)) > most_bytes)

    for row in sorted(rows, key=lambda row: row.top)[::-1]:
        if len(shown) <= cap and not too_large():
            return
        # We and the original each keep a row.
        if sum([(one.line == ORIGINAL) == (row.line == ORIGINAL) for one in shown]) > 1:
            row.left_out = True
            shown.remove(row)
    if len(shown) > cap:  # There is one row for the two of us.
        ours, theirs = shown[::-1] if shown[0].line == ORIGINAL else shown
        if (width := viewport.width) is not None:
            room = max(width - theirs.width() - 2, width // 2)
            ours.fit(None)
            if ours.width() > room:
                ours.fit(room)
            theirs.fit(width - ours.width() - 2)
        shown[0].append(shown[1])
        shown[0].fit(None, viewport.most_row_characters)
        rows.remove(shown.pop())
    while too_large():
        longest = max(shown, key=_bytes)
        longest.fit(viewport.width, len(longest.text) * 3 // 4)


def _bytes(row: Row) -> int:
    return len(row.text.encode()) + 1
