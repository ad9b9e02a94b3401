"""Every live session in any harness, with those that wait for the person first."""

from contextlib import suppress
from functools import lru_cache, partial

from textual.app import ComposeResult, SuspendNotSupported
from textual.binding import Binding
from textual.content import Content

from slotline.backends import sessions
from slotline.backends.changes.answers import WANTS_BELL
from slotline.backends.preview.bar import profile_of, real_session
from slotline.backends.preview.live import AppView
from slotline.backends.sessions import SessionReport
from slotline.backends.slots.slot import Slot
from slotline.screens import text
from slotline.screens.page import Page
from slotline.screens.state.store import Notice, Store
from slotline.screens.text import QUIET
from slotline.screens.widgets.keys import act
from slotline.screens.widgets.listing import Entry, Listing
from slotline.session.live import STATES, LiveSession
from slotline.system import paths
from slotline.system.errors import SlotlineError

POLL_S = 2
_LOOKS = {
    "waiting": ("▲", "bold $warning"),
    "working": ("●", "$success"),
    "idle": ("○", QUIET),
    "unknown": ("?", QUIET),
}
_HEADER = ("", *sessions.COLUMNS)
_SQUEEZE = (("Branch", 8), ("Tool", 8), ("Pane", 0), ("Project", 12), ("Tool", 0), ("Branch", 0))
# Few cells change from one reading to the next, and the screen may stay open all day.
_cell = lru_cache(maxsize=1024)(text.cell)


class SessionsScreen(Page):
    CSS_PATH = "page.tcss"
    AUTO_FOCUS = "#live"
    BINDINGS = [
        act("enter", "jump", "sessions go", "Go to the session's tmux pane", "Go to pane"),
        act("b", "bell", "sessions bell", "Ring the bell when a session starts to wait", "Bell"),
        Binding("escape", "app.open('harnesses')", "Back"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__(store, "sessions")
        squeeze = [(_HEADER.index(column), least) for column, least in _SQUEEZE]
        self.listing = Listing(_HEADER, squeeze=squeeze, id="live")
        self.listing.add_class("panel")
        self.reports: list[SessionReport] | None = None  # None until they are first read.
        self.rings = bool(WANTS_BELL.read())
        self._is_reading = False

    @property
    def selected(self) -> SessionReport | None:
        return next((one for one in self.reports or () if _key(one) == self.listing.current), None)

    def compose_body(self) -> ComposeResult:
        yield self.listing

    def on_mount(self) -> None:
        self.store.spawn(self.read, urgent=True)
        self.set_interval(POLL_S, partial(self.store.spawn, self.read))

    def on_unmount(self) -> None:
        if self.app.is_running:
            self.store.see(session=None)

    async def read(self) -> None:
        if self._is_reading:
            return
        self._is_reading = True
        now = self.store.live_preview.clock()
        found = await self.store.attempt(partial(sessions.survey, now, self.reports or ()))
        self._is_reading = False
        if found is None or not self.is_attached:
            return
        if self.rings and self.reports is not None and _waits(found) - _waits(self.reports):
            self.app.bell()
        self.reports = found
        self.listing.empty = text.text(sessions.NONE, QUIET)
        self.listing.show([Entry(_key(one), _cells(one)) for one in found])
        self._preview_selected()

    def show_body(self, view: AppView) -> None:
        states = [one.session.state for one in self.reports or ()]
        counts = [
            Content.assemble((" · ", QUIET), (f"{states.count(state)} {state}", _LOOKS[state][1]))
            for state in STATES
            if state in states
        ]
        text.entitle(self.listing, Content.assemble(("Sessions", "bold"), *counts))

    def tip(self, view: AppView) -> Content:
        folder = self.selected and self.selected.session.folder
        return text.cell(paths.tilde(folder or ""), QUIET)

    def on_listing_moved(self) -> None:
        self._preview_selected()

    def _preview_selected(self) -> None:
        """Have its bar drawn, in the slot of its profile. That shows this page again too."""
        view, report = self.store.view, self.selected
        if view and report and (slot := _slot_of(report.session, view)):
            drawn = real_session(slot.harness, report.session.facts, report.now)
            self.store.see(slot=slot.path, session=drawn)
        else:
            self.store.see(session=None)
            self.show()

    def allows(self, action: str) -> bool:
        if action == "jump":
            return self.selected is not None
        return action != "next_harness" and super().allows(action)

    def label(self, action: str) -> str | None:
        if action == "bell":
            return f"Bell is {'on' if self.rings else 'off'}"
        return super().label(action)

    def action_bell(self) -> None:
        self.rings = rings = not self.rings

        def remember() -> Notice:
            WANTS_BELL.write(rings)
            said = "While this screen is open, the bell rings when a session starts to wait."
            return Notice(said if rings else "The bell is off.")

        self.store.write(remember, "request")

    async def action_jump(self) -> None:
        report, store = self.selected, self.store
        pane = await store.attempt(partial(sessions.pane_of, report.session)) if report else None
        if not pane:
            return
        if sessions.is_in_our_tmux(pane):
            await store.attempt(partial(sessions.go_to, pane))
            return
        trouble: object = "tmux cannot be attached to from here."
        with suppress(SuspendNotSupported), self.app.suspend():
            try:  # Inside, since Textual takes the terminal back only if nothing is raised.
                sessions.go_to(pane)
                trouble = None
            except (SlotlineError, OSError) as error:
                trouble = error
        if trouble:
            store.say(Notice(str(trouble), "error"))


def _key(report: SessionReport) -> tuple[str, int]:
    return report.session.harness, report.session.entry["pid"]


def _slot_of(session: LiveSession, view: AppView) -> Slot | None:
    slots = [one.slot for one in view.on_disk.slots.listed]
    slots = [slot for slot in slots if slot.harness.id == session.harness]
    return min(slots, key=lambda slot: profile_of(slot) != session.entry["profile"], default=None)


def _waits(reports: list[SessionReport]) -> set[tuple[object, int]]:
    """With when each began, since one prompt may follow another between two readings."""
    waiting = [one for one in reports if one.session.state == "waiting"]
    return {(_key(one), round(1000 * (one.session.since or 0))) for one in waiting}


def _cells(report: SessionReport) -> list[Content]:
    sign, look = _LOOKS[report.session.state]
    styles = {"": look, "Project": "bold", "State": look, "For": look, "Pane": QUIET}
    cells = zip(_HEADER, (sign, *report.cells()), strict=True)
    return [_cell(cell, styles.get(column, "")) for column, cell in cells]


PAGE = SessionsScreen
