"""The first screen: a row per slot, the selected one's stash, and a few presets."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.content import Content
from textual.events import Click

from slotline.backends.preview.live import AppView
from slotline.backends.slots.plans.plan import Plan
from slotline.backends.slots.reading.status import Status
from slotline.backends.slots.slot import Slot
from slotline.config import ORIGINAL
from slotline.looks.colours import is_light
from slotline.looks.styles import needs_font
from slotline.screens import text
from slotline.screens.harnesses import shelf, slot_text
from slotline.screens.harnesses.gallery import Gallery
from slotline.screens.page import Page
from slotline.screens.state.store import Store
from slotline.screens.state.workers import BackgroundQuery
from slotline.screens.widgets.keys import act
from slotline.screens.widgets.listing import Entry, Listing
from slotline.screens.widgets.prose import Panel, Prose
from slotline.system import paths
from slotline.system.errors import SlotlineError

if TYPE_CHECKING:
    from slotline.backends.slots.actions import Deed


class HarnessesScreen(Page):
    AUTO_FOCUS = "#slot-list"
    BINDINGS = [
        act("space,enter", "switch", "slot switch", "Turn the selected slot on or off", "On"),
        act("a", "switch_all", "slot all", "Turn all on or, if all are on, off", "All on"),
        act("h", "heal", "heal", "Put the slot's command and options back as declared", "Heal"),
        act("b", "restore", "stash restore", "Put a waiting stash back in its slot", "Restore"),
        act("x", "discard", "stash discard", "Move a waiting stash to the history", "Discard"),
        act(
            "X",
            "remove_host",
            "slot remove host",
            "Take out a host whose program has gone",
            "Remove host",
        ),
        act("H", "stash_list", "history", "List every line that was displaced, to restore one"),
        act("o", "old_line", "old line", "Keep or hide the line that you had", "Hide old"),
        act("i", "import", "slot import", "Convert the layout of the tool that you had", "Import"),
        act("D", "diff", "slot diff", "Show or hide the edit that Space makes", "Diff"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__(store, "harnesses")
        self.listing = Listing(
            slot_text.HEADER,
            squeeze=((6, 0), (4, 12), (3, 12), (4, 7)),
            switch_column=True,
            id="slot-list",
        )
        self.listing.add_class("panel").border_title = text.text("Harnesses", "bold")
        self.aside = Prose(id="aside")
        self.about = Panel("about")
        self.change = Panel("change")
        self.gallery: Gallery | None = None
        self._shelf = shelf.Shelf(store)
        self._shows_diff = False
        self._planning: BackgroundQuery[Plan] = BackgroundQuery(store.spawn, self.show)

    @property
    def status(self) -> Status | None:
        view = self.store.view
        return view.status if view and view.status.relevant else None

    def compose_body(self) -> ComposeResult:
        yield self.listing
        yield self.aside
        yield Horizontal(self.about, self.change)

    def show_body(self, view: AppView) -> None:
        on_disk, status = view.on_disk, self.status
        roomy, tall = self.has_class("-wide"), self.has_class("-tall")
        listed = on_disk.slots.listed
        scopes = any(one.slot.scope != "user" for one in listed)
        rows = [Entry(one.slot.path, slot_text.row(one, roomy, scopes)) for one in listed]
        self.listing.show(rows, at=self.store.request.slot or view.status.slot.path)
        tally = f"{sum(one.on for one in listed)} of {len(rows)} on"
        if self.listing.border_subtitle != tally:
            self.listing.border_subtitle = tally
        self.aside.show(slot_text.aside(on_disk))
        self.aside.display = bool(self.aside.shown)
        if rows and self.has_class("-empty") and not self.picking:
            self.call_after_refresh(self.listing.focus)
        self.set_class(not rows, "-empty")
        if self.store.started and not self.picking:  # Neither a first frame nor a flip waits.
            self._show_gallery(view, wanted=tall and len(rows) > 1)
        if status is None:
            self.about.show(text.text("Harnesses", "bold"), slot_text.welcome(on_disk))
            return

        said = [*slot_text.details(status, roomy)]
        title, change = self._beside(view, roomy, tall)
        if status.state:  # After what is wrong, and before the details.
            said.insert(len(status.findings), slot_text.what_space_does(view))
        if roomy:
            self.change.show(title, change)
        elif status.state:  # A diff that was asked for must not be out of sight.
            said.insert(0 if self._shows_diff else len(said), text.rows([title, change]))
        path = text.cell(paths.tilde(status.slot.path), "bold")
        self.about.show(path, Content("\n\n" if tall else "\n").join(said))

    def _beside(self, view: AppView, roomy: bool, tall: bool) -> tuple[Content, Content]:
        """The title and the body of what goes beside the slot's details, or else among them."""
        if view.status.state is None:
            return text.text("Nothing to switch", "bold"), text.text(_BROKEN, text.QUIET)
        if self._shows_diff:
            return slot_text.CHANGE_TITLE, slot_text.change(self._plan_of_space(view), tall)
        width = self.app.size.width // (2 if roomy else 1) - _FRAME_CELLS - 2 * tall
        return shelf.TITLE, self._shelf.content(view, width, airy=roomy and tall)

    async def on_click(self, event: Click) -> None:
        if (preset := event.style.meta.get("preset")) and not self.picking:
            await self.action_presets(preset)

    def on_listing_moved(self, event: Listing.Moved) -> None:
        self.store.see(slot=event.key)

    def tip(self, view: AppView) -> Content:
        if is_light(view.theme) != is_light(view.bar_theme):
            kind = "light" if is_light(view.bar_theme) else "dark"
            return text.hint(f"This theme is for a {kind} terminal. ", ":theme", " has others.")
        if needs_font(view.bar.text) and not view.on_disk.sees_glyphs:
            return text.hint("Boxes instead of arrows? ", "p", " draws it in any font.")
        return text.NOTHING

    def allows(self, action: str) -> bool:
        view, status = self.store.view, self.status
        state = status and status.state
        codes = {finding.code for finding in status.findings} if status else set()
        allowed = {
            "switch": status,
            "diff": state,
            "switch_all": view and (view.on_disk.slots.usual or view.on_disk.slots.all_on),
            "heal": codes & {"drift", "wrong_harness"}
            or ("dead_launcher" in codes and status and not status.slot.shared),
            "remove_host": "dead_host" in codes,
            "restore": state and state.waiting_original and not state.chain,
            "discard": state and state.waiting_original,
            "old_line": status and status.on and view and view.preview.original,
            "import": view and view.on_disk.slots.importable,
        }
        return bool(allowed[action]) if action in allowed else super().allows(action)

    def label(self, action: str) -> str | None:
        view = self.store.view
        if view is None:
            return None
        labels = {
            "switch": "Off" if view.status.on else "On",
            "switch_all": "All off" if view.on_disk.slots.all_on else "All on",
            "presets": "Presets",
            "diff": "Hide diff" if self._shows_diff else "Diff",
            "old_line": "Hide old" if view.original else "Keep old",
        }
        return labels.get(action) or super().label(action)

    # All that writes is imported when it is first needed: the first frame has no use for it.

    def action_switch(self) -> None:
        self._change("flip")

    def action_diff(self) -> None:
        self._shows_diff = not self._shows_diff
        self.show()

    def action_heal(self) -> None:
        self._change("heal")

    def action_restore(self) -> None:
        self._change("restore")

    def action_discard(self) -> None:
        self._change("discard")

    def action_remove_host(self) -> None:
        findings = self.status.findings if self.status else ()
        if host := next((one.subject for one in findings if one.code == "dead_host"), None):
            self._change("off", host)

    async def action_stash_list(self) -> None:
        await self._open_command("stash list")

    def action_switch_all(self) -> None:
        from slotline.screens.actions.slots import change_all

        change_all(self.store, "flip")

    def action_old_line(self) -> None:
        if self.store.view and self.store.view.original:
            self.store.edit("The old line is hidden", lambda lines: lines.hide(ORIGINAL))
        else:
            self.store.edit("The old line is kept", lambda lines: lines.show(ORIGINAL))

    async def action_import(self) -> None:
        await self._open_command("import")

    async def _open_command(self, command: str) -> None:
        """Over whichever screen is showing, since the palette offers these actions on all."""
        if isinstance(page := self.app.screen, Page):
            await page.action_palette(f"{command} ")

    def _show_gallery(self, view: AppView, wanted: bool) -> None:
        if wanted and self.gallery is None:
            self.gallery = Gallery(self.store)
            self.query_one("#body").mount(self.gallery)
        if self.gallery:
            self.gallery.follow(view, wanted)

    def _change(self, deed: Deed, host: str | None = None) -> None:
        from slotline.backends.slots.actions import Selection
        from slotline.screens.actions.slots import change

        assert self.store.view is not None
        # The cursor's slot, which on a slow disk may be ahead of the view's.
        slot = self.store.view.on_disk.slots.at(self.store.request.slot).slot
        change(self.store, Selection(deed, [slot], host=host))

    def _plan_of_space(self, view: AppView) -> Plan | SlotlineError | None:
        """The plan that Space would apply, or None while it is being made."""
        slot, state = view.status.slot, view.status.state
        if state is None or not self.store.started:
            return None
        key = (
            slot,
            state.data,
            state.record_data,
            view.config.arrangement(slot.harness.id).options,
            str(view.on_disk.config_error),
            view.status.read_only,
        )
        self._planning.ask(key, partial(_plan, slot))
        return None if self._planning.running else self._planning.answer


_FRAME_CELLS = 5  # A panel's border, padding and scrollbar.
_BROKEN = "slotline never repairs a file. Mend it, and this screen follows."


def _plan(slot: Slot) -> Plan:
    from slotline.backends.slots import actions

    plan = actions.plan(actions.Selection("flip", [slot]), slot)
    if plan.refusal:
        raise plan.refusal
    return plan


PAGE = HarnessesScreen
