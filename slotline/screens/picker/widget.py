"""A field over a list of choices. It lies over the screen's body, and never over the preview."""

import inspect

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.message import Message
from textual.widgets import Input

from slotline.screens import text
from slotline.screens.picker.offer import Choice, Menu, Offer, matches
from slotline.screens.state.store import Store
from slotline.screens.widgets.keys import Actor
from slotline.screens.widgets.listing import Entry, Listing
from slotline.screens.widgets.terminal_colours import TerminalColours


class Choices(Listing, TerminalColours, can_focus=False):
    CLICKS_TO_CHOOSE = 1


class Picker(VerticalGroup, Actor):
    # With priority, since the field has bindings of its own for most of these keys.
    BINDINGS = [
        Binding("enter", "choose", "Choose", priority=True),
        Binding("tab", "complete", "Complete", priority=True),
        Binding("up,ctrl+p", "move(-1)", "Move", key_display="↑↓", priority=True),
        Binding("down,ctrl+n", "move(1)", show=False, priority=True),
        Binding("pageup", "move(-8)", show=False, priority=True),
        Binding("pagedown", "move(8)", show=False, priority=True),
        Binding("escape", "leave", "Close"),
    ]

    class Closed(Message):
        """The picker has closed. A choice may have opened it again by now."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.field = Input(compact=True, select_on_focus=False)
        self.field.cursor_blink = False
        self.listing = Choices(squeeze=((3, 0), (2, 12), (1, 12)))
        self._menu: Menu | None = None
        self._offer = Offer("", ())
        self._typed: str | None = None
        self._choices: dict[str, Choice] = {}

    @property
    def is_open(self) -> bool:
        return self._menu is not None

    def compose(self) -> ComposeResult:
        yield self.field
        yield self.listing

    def open(self, menu: Menu, placeholder: str, typed: str) -> None:
        self._menu, self._typed, self._choices = menu, None, {}
        self.field.placeholder = placeholder
        self._type(typed)
        self.field.select_all()
        self.screen.set_focus(self.field)

    def show(self) -> None:
        """List the choices again. Unless the typed text has changed, each keeps its place."""
        if self._menu is None:
            return
        retyped, self._typed = self.field.value != self._typed, self.field.value
        self._offer = offer = self._menu(self._typed)
        if offer.examples:
            self.store.want_examples()
        found = matches(offer)
        at = None
        if retyped or not self._choices:
            current = (one.name for one, _ in found if one.current and not offer.needle.strip())
            at = next(current, found[0][0].name if found else None)
        else:
            places = {name: place for place, name in enumerate(self._choices)}
            found.sort(key=lambda entry: places.get(entry[0].name, len(places)))
        self._choices = {choice.name: choice for choice, _ in found}
        rows = []
        for choice, letters in found:
            name = text.cell(choice.name, "bold")
            for letter in letters:
                name = name.stylize("$primary underline", letter, letter + 1)
            rows.append(Entry(choice.name, (choice.state, name, choice.detail, choice.extra)))
        tall = self.screen.has_class("-tall")
        self.listing.show(rows, at, spaced=(offer.spaced or offer.examples) and tall)
        # Its frame and the field, with their margins. The stylesheet sets the most.
        self.styles.height = max(self.listing.virtual_size.height, 1) + (6 if tall else 3)
        self.listing.empty = text.cell(offer.empty, text.QUIET)
        text.entitle(self, text.cell(offer.title))
        self.store.see(trial=self.highlighted and self.highlighted.trial)

    def label(self, action: str) -> str | None:
        if action == "leave" and self._offer.back:
            return "Back"
        return self._offer.verb if action == "choose" else None

    def on_listing_moved(self, event: Listing.Moved) -> None:
        event.stop()
        self.store.publish()

    def on_input_changed(self) -> None:
        if self.field.value != self._typed:
            self.store.publish()

    def action_move(self, by: int) -> None:
        self.listing.action_move(by)

    def action_complete(self) -> None:
        if choice := self.highlighted:
            self._type(choice.name if choice.completion is None else choice.completion)

    async def action_choose(self) -> None:
        if (choice := self.highlighted) is None:
            return
        if choice.run is None:
            self.action_complete()
            return
        if not choice.stays:
            self.action_close()
        elif self._offer.clears:
            self.field.select_all()
        if inspect.isawaitable(result := choice.run()):
            await result

    async def action_leave(self) -> None:
        if self._offer.back:
            await self._offer.back()
        else:
            self.action_close()

    def action_close(self) -> None:
        self._menu = None
        self.store.see(trial=None)
        self.post_message(self.Closed())

    @property
    def highlighted(self) -> Choice | None:
        return self._choices.get(str(self.listing.current))

    def _type(self, typed: str) -> None:
        self.field.value = typed
        self.field.cursor_position = len(typed)
        self.store.publish()
