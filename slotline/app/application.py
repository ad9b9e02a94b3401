"""The Textual App: it moves between the screens, keeps keys in order, and runs the watcher."""

from __future__ import annotations

import asyncio
import gc
from contextlib import suppress

from rich.text import Text
from textual import events
from textual.app import App
from textual.binding import Binding
from textual.theme import Theme
from textual.widgets import Input

from slotline.app import themes
from slotline.app.watcher import Watcher
from slotline.backends.preview.live import LivePreview
from slotline.lines.colours import is_light
from slotline.screens.page import Page
from slotline.screens.slots import SlotsScreen
from slotline.screens.state.store import Store
from slotline.text import cells

# git's facts and the clock change without any file of ours doing so.
_FRESHEN_S = 5


class SlotlineApp(App[None], inherit_bindings=False):
    TITLE = "slotline"
    # Textual loads a screen's own stylesheet when it is pushed, and the first never is.
    CSS_PATH = ["../screens/page.tcss", "../screens/slots.tcss"]
    ENABLE_COMMAND_PALETTE = False  # Textual's closes at each choice, and covers the preview.
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", show=False, priority=True)]

    def __init__(self, live_preview: LivePreview) -> None:
        super().__init__()
        self.store = Store(self, live_preview)
        self._watcher: Watcher | None = None

    def get_theme(self, theme_name: str) -> Theme:
        # Registering ours and then choosing one would parse each stylesheet twice at the start.
        return themes.LIGHT if theme_name == themes.LIGHT.name else themes.DARK

    @property
    def available_themes(self) -> dict[str, Theme]:
        return {theme.name: theme for theme in (themes.DARK, themes.LIGHT)}

    def get_default_screen(self) -> SlotsScreen:
        return SlotsScreen(self.store)

    async def on_load(self) -> None:
        self.store.resize(self.size)
        await self.store.catch_up()  # So that the first frame is a full one.
        picture = self.store.picture
        if themes.terminal_is_light() or (picture and is_light(picture.theme)):
            self.theme = themes.LIGHT.name

    def on_ready(self) -> None:
        if not gc.isenabled():  # See `run_app`.
            gc.freeze()
            gc.enable()
        self.store.start(self._watch)
        self.set_interval(_FRESHEN_S, self.store.freshen)

    def on_unmount(self) -> None:
        if self._watcher:
            self._watcher.stop()

    def on_resize(self, event: events.Resize) -> None:
        self.store.resize(event.size)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            await self._act(event)
        else:
            await super().on_event(event)

    async def _act(self, key: events.Key) -> None:
        """Deal with a key here and now, on what the keys before it have led to.

        Textual would queue it at the focused widget, and in `:lines on git` typed ahead, the
        space would reach the list of slots before the palette had opened.
        """
        self.store.dismiss_notice()
        await self.store.catch_up()
        self.app_focus = True
        if isinstance(self.focused, Input) and key.is_printable and key.character:
            self.focused.replace(key.character, *self.focused.selection)
        elif active := self.active_bindings.get(key.key):
            await self.run_action(active.binding.action, active.node)

    def _watch(self) -> None:
        loop, store = asyncio.get_running_loop(), self.store

        def changed() -> None:
            with suppress(RuntimeError):  # The app has ended.
                loop.call_soon_threadsafe(store.reread)

        self._watcher = Watcher(
            lambda: store.picture.overview.watched if store.picture else (), changed
        )
        self._watcher.start()

    async def action_open(self, name: str, then: str = "") -> None:
        """Go to a screen, and `then` run a command of its. Each is imported only when needed."""
        if self.screen.id == name:
            return
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        page: Page
        if name == "lines":
            from slotline.screens.lines import LinesScreen

            page = LinesScreen(self.store)
        elif name == "doctor":
            from slotline.screens.doctor import DoctorScreen

            page = DoctorScreen(self.store)
        else:
            return
        await self.push_screen(page)
        await page.perform(then)

    async def action_help(self) -> None:
        from slotline.screens.help import HelpScreen

        await self.push_screen(HelpScreen())

    def action_toggle_dark(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name

    async def action_quit(self) -> None:
        await self.store.finish_writes()
        notice = self.store.notice
        unseen = notice and notice.level == "error"  # It came after the key was pressed.
        self.exit(message=Text(cells.visible(notice.text)) if notice and unseen else None)
