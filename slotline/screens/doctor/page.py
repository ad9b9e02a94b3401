"""Why a bar is blank, slow or wrong: a report per slot, from really running what is in it."""

from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content

from slotline.backends.doctor.report import Report, count_problems, examine
from slotline.backends.preview.live import AppView
from slotline.backends.slots.finding import Code
from slotline.screens import text
from slotline.screens.actions import slots as slot_actions
from slotline.screens.page import Page
from slotline.screens.state.store import Store
from slotline.screens.state.workers import BackgroundQuery
from slotline.screens.text import QUIET
from slotline.screens.widgets.keys import act
from slotline.screens.widgets.listing import Entry, Listing
from slotline.screens.widgets.prose import Panel
from slotline.system.errors import SlotlineError

_HEALABLE: set[Code] = {"drift", "wrong_harness", "dead_launcher", "other_config", "fails"}


class DoctorScreen(Page):
    CSS_PATH = "page.tcss"
    AUTO_FOCUS = "#reports"
    BINDINGS = [
        act("h", "heal", "heal all", "Repair drift and a moved launcher, in every slot", "Heal"),
        act("c", "again", "doctor again", "Check again", "Check again"),
        act(
            "R",
            "again(True)",
            "doctor run project",
            "Check again, and run this project's commands",
            "Run project",
        ),
        Binding("escape", "app.open('harnesses')", "Back"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__(store, "doctor")
        self.listing = Listing(squeeze=((2, 0), (1, 8)), id="reports")
        self.listing.add_class("panel")
        self.listing.empty = text.text("Checking…", QUIET)
        self.details = Panel("report")
        self._checking: BackgroundQuery[list[Report]] = BackgroundQuery(store.spawn, store.publish)
        self.preview.names_mistakes = False  # The report does.
        self._round = 0
        self._run_project = False

    @property
    def reports(self) -> list[Report]:
        return answer if isinstance(answer := self._checking.answer, list) else []

    def compose_body(self) -> ComposeResult:
        yield Horizontal(self.listing, self.details)

    def show_body(self, view: AppView) -> None:
        on_disk = view.on_disk
        slots = [(one.state and one.state.data, one.findings) for one in on_disk.slots.listed]
        key = (self._round, slots, on_disk.config.data, str(on_disk.config_error))
        self._checking.ask(key, partial(examine, on_disk.project, self._run_project))
        self._run_project = False  # Leave was given for the commands that are there now.

        troubled = (_key(one) for one in self.reports if count_problems(one))
        first = None if self.listing.rows else next(troubled, None)
        self.listing.show(
            [Entry(_key(one), _cells(one, self.has_class("-wide"))) for one in self.reports],
            at=first,
        )
        text.entitle(
            self.listing, Content.assemble(("Doctor", "bold"), (" · ", QUIET), self._verdict())
        )
        if isinstance(failure := self._checking.answer, SlotlineError):
            self.details.show(text.NOTHING, text.marked("error", failure))
        elif self.reports:
            report = self.reports[self.listing.cursor]
            self.details.show(text.cell(report.title, "bold"), _details(report))
        else:
            self.details.show(text.NOTHING, text.text("Each bar is being run and timed.", QUIET))

    def allows(self, action: str) -> bool:
        if action == "heal":
            return any(one.code in _HEALABLE for report in self.reports for one in report.findings)
        return super().allows(action)

    def action_again(self, run_project: bool = False) -> None:
        self._round += 1
        self._run_project = run_project
        self.show()

    def action_heal(self) -> None:
        slot_actions.change_all(self.store, "heal")

    def _verdict(self) -> Content:
        if self._checking.running:
            return text.text("checking…", QUIET)
        problems = count_problems(*self.reports)
        if not self.reports:
            return text.text("failed", "$error")
        if problems:
            return text.text(text.count(problems, "problem"), "$warning")
        return text.text("no problem", "$success")

    def on_listing_moved(self) -> None:
        if self.reports and (status := self.reports[self.listing.cursor].status):
            self.store.see(slot=status.slot.path)
        self.show()


def _key(report: Report) -> str:
    return report.status.slot.path if report.status else report.title


def _cells(report: Report, roomy: bool) -> tuple[Content, ...]:
    levels = {finding.level for finding in report.findings}
    level = next((one for one in ("error", "warning") if one in levels), "done")
    sign = text.cell(*text.LEVELS[level])
    if level == "done" and report.status and not report.status.on:
        sign = text.cell("○", QUIET)
    marks = ", ".join(dict.fromkeys(finding.mark for finding in report.findings))
    return sign, text.cell(report.title, "bold"), text.cell(marks if roomy else "", QUIET)


def _details(report: Report) -> Content:
    said = [*map(text.finding, report.findings)]
    if report.status and report.status.state and not report.status.on:
        said.append(text.marked("note", "The slot is off, so no bar of ours is drawn."))
    room = max((len(label) for label, _ in report.facts), default=0)
    facts = [
        text.cell(f"{label:<{room}}  ", QUIET) + text.cell(value) for label, value in report.facts
    ]
    return Content("\n\n").join(
        [*(said or [text.marked("done", "Nothing is wrong.")]), text.rows(facts)]
    )


PAGE = DoctorScreen
