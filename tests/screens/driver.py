"""Using the app as a person does: by keys and clicks, and by reading the screen."""

import asyncio
import os
import time
import tomllib
from contextlib import asynccontextmanager, nullcontext
from unittest import mock

from textual import events
from textual._compositor import Compositor
from textual.keys import _character_to_key

from slotline.app.application import SlotlineApp
from slotline.backends.preview.live import LivePreview
from slotline.screens.page import Page
from tests.support import config_file

NOW = 1_800_000_000
SMALL, LARGE = (80, 24), (200, 50)


class Driver:
    def __init__(self, app, pilot):
        self.app = app
        self.pilot = pilot

    @property
    def page(self):
        return next(one for one in self.app.screen_stack[::-1] if isinstance(one, Page))

    @property
    def rows(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.rows)

    @property
    def bar(self):
        return self.page.preview.bar.drawn

    @property
    def notice(self):
        return self.page.notice.shown.plain

    @property
    def choices(self):
        return [row.key for row in self.page.picker.listing.rows]

    @property
    def highlighted(self):
        return self.page.picker.listing.current

    def row_with(self, text):
        return next(row for row in self.rows if text in row)

    def send(self, *keys):
        """In one burst, as a terminal delivers keys that are typed ahead."""
        for key in keys:
            named = len(key) > 1
            character = {"space": " "}.get(key) if named else key
            self.app.post_message(events.Key(key if named else _character_to_key(key), character))

    async def press(self, *keys):
        self.send(*keys)
        await self.settle()

    async def command(self, typed):
        await self.press(":", *typed, "enter")

    def place_of(self, text):
        y = next(y for y, row in enumerate(self.rows) if text in row)
        return self.rows[y].index(text), y

    async def click(self, text, times=1):
        await self.pilot.click(offset=self.place_of(text), times=times)
        await self.settle()

    async def drag(self, text, to, release=True):
        """`to` is a text on the screen, or a place."""
        goal = self.place_of(to) if isinstance(to, str) else to
        await self.pilot.mouse_down(offset=self.place_of(text))
        await self.pilot.hover(offset=goal)
        if release:
            await self.pilot.mouse_up(offset=goal)
        await self.settle()

    async def resize(self, size):
        await self.pilot.resize_terminal(*size)
        await self.until(lambda: not self.app._resize_event)  # A timer hands it to the screens.
        await self.settle()

    async def settle(self):
        """Until every key is handled, no work is under way, and the screen is drawn."""
        quiet, deadline = 0, time.monotonic() + 300  # It only keeps a failing test from hanging.
        while quiet < 2:
            assert time.monotonic() < deadline, f"it never settled:\n{self.text}"
            handled = asyncio.Event()
            self.app.call_later(handled.set)
            await asyncio.wait_for(handled.wait(), 60)
            busy = [*self.app.store.pending]
            if busy:
                assert not (await asyncio.wait(busy, timeout=60))[1], "it never finished"
            # Textual does not wake a page that asked for a layout while a dialog was being mounted.
            self.page.check_idle()
            await self.pilot.pause(0)
            drawn = self._is_drawn()
            quiet = quiet + 1 if drawn and not busy else 0
            await asyncio.sleep(0 if drawn else 0.005)
        self.app.screen._compositor.render_strips()  # A frame that cannot be painted fails here.

    def _is_drawn(self):
        # Textual's pilot waits only for the top screen, but a page shows behind a dialog.
        top = self.app.screen
        behind = [] if top is self.page else [self.page]
        nodes = [node for screen in behind for node in screen.walk_children(with_self=True)]
        return not (
            top._dirty_widgets
            or any(screen._layout_required or screen._callbacks for screen in (top, *behind))
            or any(node.message_queue_size or node._layout_required for node in nodes)
        )

    async def until(self, probe):
        """The limit only keeps a failing test from hanging."""
        deadline = time.monotonic() + 30
        while not probe():
            assert time.monotonic() < deadline, f"it never happened:\n{self.text}"
            await self.pilot.pause(0.02)

    async def sees(self, text):
        await self.until(lambda: text in self.text)

    async def quit(self, *keys_before):
        self.send(*keys_before, "q")
        deadline = time.monotonic() + 30
        while not self.app._exit:
            assert time.monotonic() < deadline, "it never quit"
            await asyncio.sleep(0.01)


def _skipping_unseen_frames():
    """Painting the frames between two keys, for no terminal, is a fifth of a test's work."""
    paint = Compositor.render_update

    def paint_screenshots(compositor, full=False, **options):
        if full:
            return paint(compositor, full, **options)
        return compositor._dirty_regions.clear()

    return mock.patch.object(Compositor, "render_update", paint_screenshots)


@asynccontextmanager
async def opened(size=SMALL, settle=True, now=NOW, every_frame=False):
    """The running app. Without `every_frame`, it is painted only once settled, or when read."""
    app = SlotlineApp(LivePreview(os.getcwd(), clock=lambda: now))
    with nullcontext() if every_frame else _skipping_unseen_frames():
        async with app.run_test(size=size) as pilot:
            driver = Driver(app, pilot)
            if settle:
                await driver.until(lambda: app.store.started)
                await driver.settle()
            yield driver


def saved():
    return tomllib.loads(config_file().read_text())


def settings_files(home):
    """Every file and folder of the harnesses, with its bytes."""
    paths = (path for name in (".claude", ".qwen", ".factory") for path in home.glob(f"{name}/*"))
    return {path: path.read_bytes() for path in paths}
