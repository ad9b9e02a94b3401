"""The Textual App: it moves between the screens, keeps keys in order, and runs the watcher."""

import asyncio
import gc
from contextlib import suppress
from functools import partial

from rich.text import Text
from textual import events, work
from textual.app import App
from textual.binding import Binding
from textual.message import Message
from textual.theme import Theme
from textual.widget import Widget
from textual.worker import get_current_worker

from slotline.app import background, themes
from slotline.app.watcher import changes
from slotline.backends.preview.live import LivePreview
from slotline.looks.colours import is_light
from slotline.looks.themes import DEFAULT_THEME, THEMES
from slotline.screens.harnesses.page import HarnessesScreen
from slotline.screens.pages import PAGES
from slotline.screens.state.store import Store
from slotline.system import terminal
from slotline.text import cells

# git's facts and the clock change without any file of ours doing so.
_FRESHEN_S = 5
_TICK_S = 1
_DRAIN_S = 5


class SlotlineApp(App[None], inherit_bindings=False):
    TITLE = "slotline"
    # Textual loads a screen's own stylesheet when it is pushed, and the first never is.
    CSS_PATH = ["../screens/page.tcss", "../screens/harnesses/page.tcss"]
    ENABLE_COMMAND_PALETTE = False  # Textual's closes at each choice, and covers the preview.
    BINDINGS = [Binding("ctrl+q,ctrl+c", "quit", show=False, priority=True)]

    class FilesChanged(Message):
        """A file that the screens show has been changed from outside."""

    class BackgroundTold(Message):
        """The terminal has said what its background colour is."""

    def __init__(self, live_preview: LivePreview) -> None:
        super().__init__()
        self.store = Store(self, live_preview)
        self._next_key = asyncio.Lock()
        self._background: str | None = None

    def get_theme(self, theme_name: str) -> Theme:
        # Registering ours and then choosing one would parse each stylesheet twice at the start.
        return themes.LIGHT if theme_name == themes.LIGHT.name else themes.DARK

    @property
    def available_themes(self) -> dict[str, Theme]:
        return {theme.name: theme for theme in (themes.DARK, themes.LIGHT)}

    def get_default_screen(self) -> HarnessesScreen:
        return HarnessesScreen(self.store)

    async def on_load(self) -> None:
        self.store.resize(self.size)
        await self.store.catch_up()  # So that the first frame is a full one.
        view = self.store.view
        if terminal.is_light() or (view and is_light(view.theme)):
            self.theme = themes.LIGHT.name
        background.listen(self.tell_background)

    def tell_background(self, colour: str) -> None:
        """From any thread."""
        self._background = colour
        self.post_message(self.BackgroundTold())

    async def on_mount(self) -> None:
        # Most terminals have answered by now, and a light one is spared a dark first frame.
        self.on_slotline_app_background_told()
        await self.store.catch_up()

    def on_slotline_app_background_told(self) -> None:
        store, colour = self.store, self._background
        if colour is None:
            return
        light = is_light(THEMES[DEFAULT_THEME]._replace(background=colour))
        self.theme = (themes.LIGHT if light else themes.DARK).name
        # Drawing again costs the first frame 15 ms, which a mere change of shade is not worth.
        if store.started or not store.view or is_light(store.view.theme) != light:
            store.see(background=colour)

    def _started(self) -> None:
        self.store.see(background=self._background)
        self._watch_files()

    def on_ready(self) -> None:
        if not gc.isenabled():  # See `run_app`.
            gc.freeze()
            gc.enable()
        self.store.start(self._started)
        self.set_interval(_FRESHEN_S, self.store.freshen)
        self.set_interval(_TICK_S, self.store.tick)

    def on_resize(self, event: events.Resize) -> None:
        self.store.resize(event.size)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.store.spawn(partial(self._hand_over, event))
            return
        if isinstance(event, events.Compose) and self._driver and not self.is_headless:
            # The first event since echo went off. The answer comes while the screen is built.
            self._driver.write(background.QUESTION)
        await super().on_event(event)

    async def _hand_over(self, key: events.Event) -> None:
        """Give Textual one key, once the keys before it have had their whole effect.

        Textual would queue each key at the widget that has the focus when it arrives. In
        `:lines on git` typed ahead, the space would then reach the list of slots and switch one.
        """
        async with self._next_key:
            await _drain(self.focused or self.screen, only_waiting=True)  # A click's messages.
            self.store.dismiss_notice()
            await self.store.catch_up()
            receiver = self.focused or self.screen
            await super().on_event(key)
            await _drain(receiver)  # The key itself,
            await _drain(receiver)  # and the messages that it has caused.

    @work(thread=True)
    def _watch_files(self) -> None:
        def watched() -> tuple[str, ...]:
            return self.store.view.on_disk.watched if self.store.view else ()

        for _ in changes(watched, get_current_worker().cancelled_event):
            self.post_message(self.FilesChanged())

    def on_slotline_app_files_changed(self) -> None:
        self.store.reread()

    async def action_open(self, name: str, then: str = "") -> None:
        """Go to a screen, and `then` run a command of its. Each is imported only when needed."""
        if self.screen.id == name:
            return
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        for entry in PAGES[1:]:  # The first is always there, below the others.
            if entry.name == name:
                await self.push_screen(page := entry.load()(self.store))
                await page.perform(then)

    async def action_help(self) -> None:
        from slotline.screens.help import HelpScreen

        await self.push_screen(HelpScreen(self.screen.id))

    def action_toggle_dark(self) -> None:
        self.theme = (themes.LIGHT if self.current_theme.dark else themes.DARK).name

    async def action_quit(self) -> None:
        await self.store.finish_writes()
        notice = self.store.notice
        unseen = notice and notice.level == "error"  # It came after the key was pressed.
        self.exit(message=Text(cells.visible(notice.text)) if notice and unseen else None)


async def _drain(widget: Widget, only_waiting: bool = False) -> None:
    """Wait until the messages of `widget` have bubbled up through its parents, and been handled."""
    for node in widget.ancestors_with_self:
        handled = asyncio.Event()
        if (node.message_queue_size or not only_waiting) and node.call_later(handled.set):
            with suppress(TimeoutError):  # It has been closed in the meantime.
                async with asyncio.timeout(_DRAIN_S):
                    await handled.wait()
