"""Where the money and the quota went: by day, by project, model and harness, and each quota."""

from dataclasses import replace
from datetime import date, timedelta
from functools import partial
from pathlib import PurePath

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from slotline import harnesses
from slotline.backends.preview.live import AppView
from slotline.screens import text
from slotline.screens.page import Page
from slotline.screens.state.store import Store
from slotline.screens.text import QUIET
from slotline.screens.usage.chart import Chart
from slotline.screens.widgets.keys import act
from slotline.screens.widgets.listing import Entry, Listing
from slotline.system import paths
from slotline.text import figures
from slotline.usage import wording
from slotline.usage.report import GROUPINGS, Quota, Report, Share

POLL_S = 2
PERIODS = (7, 30, 90)
_QUOTA_HEADER = ("Harness", "Profile", "Quota", "Used", "Resets", "Seen", "Pace")


class Figures(Listing):
    """A list to read. Of several such lists, only the one that has the focus shows its cursor."""

    DEFAULT_CLASSES = "panel"
    HAS_CURSOR = False

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.HAS_CURSOR = _has_focus
        super().watch_has_focus(_has_focus)


class UsageScreen(Page):
    CSS_PATH = "page.tcss"
    AUTO_FOCUS = "#project"
    BINDINGS = [
        replace(
            act("left", "period(-1)", "usage shorter", "Show fewer days", "Fewer days"),
            key_display="←",
        ),
        replace(
            act("right", "period(1)", "usage longer", "Show more: 7, 30 or 90", "More"),
            key_display="→",
        ),
        act("t", "unit", "usage tokens", "Measure in tokens, or in dollars again", "Tokens"),
        Binding("escape", "app.open('harnesses')", "Back"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__(store, "usage")
        self.preview.display = False
        self.chart = Chart()
        self.splits = [Figures(squeeze=((3, 0), (0, 6)), id=name) for name in GROUPINGS[1:]]
        self.quotas = Figures(_QUOTA_HEADER, squeeze=((0, 6), (1, 8)), id="quotas")
        self.quotas.empty = text.text(
            "No session has reported a quota that is still running.", QUIET
        )
        self.report: Report | None = None  # Until it is first read.
        self.days = 30
        self._wants_tokens: bool | None = None
        self._is_polling = False

    @property
    def in_tokens(self) -> bool:
        """Until the person chooses, dollars unless there are only tokens."""
        if self._wants_tokens is None:
            return bool(self.report and self.report.tokens and not self.report.usd)
        return self._wants_tokens

    def compose_body(self) -> ComposeResult:
        yield self.chart
        yield Horizontal(*self.splits, id="splits")
        yield self.quotas

    def on_mount(self) -> None:
        self.store.spawn(self.read, urgent=True)
        self.set_interval(POLL_S, partial(self.store.spawn, self.poll))

    async def poll(self) -> None:
        if not self._is_polling:
            self._is_polling = True
            await self.read()
            self._is_polling = False

    async def read(self) -> None:
        found = await self.store.attempt(
            partial(Report, self.days, self.store.live_preview.clock())
        )
        if found and found.days == self.days and self.is_attached:
            self.report = found
            self.show()

    def show_body(self, view: AppView) -> None:
        self.preview.display = self.picking  # Only a menu's choices are about the bar.
        if not (report := self.report):
            return
        self.set_class(not report.by_day, "-empty")
        self._show_chart(report)
        for split in self.splits:
            text.entitle(split, text.text(f"By {split.id}", "bold"))
            split.show(self._shares(report, str(split.id)))
        text.entitle(self.quotas, text.text("Quotas", "bold"))
        cells = 24 if self.has_class("-wide") else 8
        quotas = [_quota_cells(one, report.now, cells) for one in report.quotas]
        self.quotas.show([Entry(number, one) for number, one in enumerate(quotas)])
        self.quotas.styles.height = len(quotas) + 3

    def _show_chart(self, report: Report) -> None:
        totals = [wording.dollars(report.usd)] * any(one.usd is not None for one in report.by_day)
        totals += [f"{wording.tokens(report.tokens)} tokens"] * bool(report.tokens)
        title = [
            text.text(wording.period(report.days).capitalize(), "bold"),
            *map(text.text, totals),
        ]
        text.entitle(self.chart, text.text(" · ", QUIET).join(title))
        spent = {one.key: one.tokens if self.in_tokens else one.usd for one in report.by_day}
        days = [date.fromisoformat(report.first) + timedelta(n) for n in range(report.days)]
        unit = "tokens" if self.in_tokens else "dollars"
        self.chart.show(
            {day: spent.get(day.isoformat()) or 0 for day in days},
            wording.tokens if self.in_tokens else wording.dollars,
            f"No {unit} were recorded in these days." if report.since else wording.NOTHING_YET,
        )

    def _shares(self, report: Report, grouping: str) -> list[Entry]:
        shares = report.by(grouping)
        if self.in_tokens:
            shares.sort(key=lambda one: -(one.tokens or 0))
        labels = map(text.cell, wording.labels(grouping, shares))
        if self.has_class("-wide"):
            sizes = wording.sizes(shares, self.in_tokens)
            amounts = _to_the_right([wording.dollars(one.usd) for one in shares])
            tokens = _to_the_right([wording.tokens(one.tokens) for one in shares], QUIET)
            bars = [text.text(wording.bar(size, 16), "$primary") for size in sizes]
        else:
            amounts = _to_the_right([_figure(one, self.in_tokens) for one in shares])
            tokens = bars = [text.NOTHING] * len(shares)
        columns = zip(shares, labels, amounts, tokens, bars, strict=True)
        return [Entry(one.key, cells) for one, *cells in columns]

    def tip(self, view: AppView) -> Content:
        if not self.report:
            return text.NOTHING
        remarks = " ".join(wording.remarks(self.report)) if self.report.since else ""
        problems = [text.marked("warning", one) for one in self.report.problems[:2]]
        return text.rows([text.text(remarks, QUIET)] * bool(remarks) + problems)

    def allows(self, action: str) -> bool:
        is_for_preview = action in ("scenario", "width", "next_harness", "run_original")
        return not is_for_preview and super().allows(action)

    def label(self, action: str) -> str | None:
        return "Dollars" if action == "unit" and self.in_tokens else super().label(action)

    def action_period(self, by: int) -> None:
        self.days = PERIODS[(PERIODS.index(self.days) + by) % len(PERIODS)]
        self.store.spawn(self.read, urgent=True)

    def action_unit(self) -> None:
        self._wants_tokens = not self.in_tokens
        self.show()


def _figure(share: Share, in_tokens: bool) -> str:
    """Where there is room for only one. What has no cost shows its tokens."""
    if share.tokens and (in_tokens or share.usd is None):
        return f"{wording.tokens(share.tokens)} tok"
    return wording.dollars(None if in_tokens else share.usd)


def _to_the_right(column: list[str], style: str = "") -> list[Content]:
    width = max(map(len, column), default=0)
    return [text.text(one.rjust(width), style) for one in column]


def _quota_cells(quota: Quota, now: float, cells: int) -> list[Content]:
    runs_out = quota.lasts not in (None, float("inf"))
    tone = "$error" if quota.percent >= 90 else "$warning" if runs_out else "$success"
    profile, harness = paths.tilde(quota.profile), harnesses.find(quota.harness)
    is_usual = harness and PurePath(profile) == PurePath(harness.default_folder)
    gauge = figures.gauge(quota.percent, cells, cursor=quota.passed)
    return [
        text.cell(wording.title_of(quota.harness)),
        text.cell("" if is_usual else profile, QUIET),
        text.cell(quota.window, "bold"),
        text.cell(gauge, tone) + text.cell(f" {figures.percent(quota.percent):>4}"),
        text.cell(wording.reset(quota, now)),
        text.cell(wording.age(quota, now), QUIET),
        text.cell(wording.pace(quota), tone),
    ]


PAGE = UsageScreen
