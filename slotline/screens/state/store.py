"""What every screen shows, and the one way by which they ask for a change."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from textual.app import App
from textual.geometry import Size
from textual.signal import Signal

from slotline.backends.preview.live import AppView, Examples, LivePreview, PreviewRequest, Stale
from slotline.backends.preview.trial import Trial
from slotline.config.history import ConfigHistory, EarlierText
from slotline.config.overrides import Target
from slotline.screens.state.originals import Originals
from slotline.screens.state.workers import BackgroundQuery, T, in_thread
from slotline.system.errors import SlotlineError

if TYPE_CHECKING:
    from slotline.backends.changes.undo import UndoStack
    from slotline.config.edits.api import Lines

# How long a key may be held back for the change before it. Past that, the disk is just slow.
KEY_PATIENCE_S = 0.6
NARROWEST = 20
_FIRST_FRAME_S = 0.05


class Notice(NamedTuple):
    text: str
    level: Literal["done", "warning", "error"] = "done"


# The preview says what is wrong with it. This stands only while that is so.
_MEND_FIRST = Notice("Nothing was changed. Mend config.toml first: E opens it.", "error")


class Store:
    """The disk is the truth: after each write it is read again, and `changed` is published.

    Attributes:
        view: None until the disk has first answered.
        width: The columns that the preview is narrowed to, if it is.
    """

    def __init__(self, app: App[Any], live_preview: LivePreview) -> None:
        self.app = app
        self.live_preview = live_preview
        self.request = PreviewRequest()
        self.view: AppView | None = None
        self.notice: Notice | None = None
        self.width: int | None = None
        self.started = False
        self.changed: Signal[None] = Signal(app, "changed")
        self.originals = Originals(self.spawn, self._redraw)
        # Each piece of work under way, and until when a key waits for it.
        self.pending: dict[asyncio.Future[None], float] = {}
        self._window = Size(0, 0)
        self._stale: set[Stale] = set()
        self._drawing, self._writing = asyncio.Lock(), asyncio.Lock()
        self._sampling: BackgroundQuery[Examples] = BackgroundQuery(self.spawn, self.publish)
        self._freshening: BackgroundQuery[None] = BackgroundQuery(self.spawn, self._redraw)
        self._history: BackgroundQuery[list[EarlierText]] = BackgroundQuery(
            partial(self.spawn, urgent=True), self.publish
        )

    @cached_property
    def undo_stack(self) -> UndoStack:
        from slotline.backends.changes.undo import UndoStack

        return UndoStack()

    @property
    def examples(self) -> Examples:
        answer = self._sampling.answer
        return answer if isinstance(answer, Examples) else Examples({}, {})

    @property
    def steps(self) -> tuple[int, int]:
        """How many changes there are to undo, and to redo."""
        stack: UndoStack | None = vars(self).get("undo_stack")
        return (len(stack.done), len(stack.undone)) if stack else (0, 0)

    def start(self, then: Callable[[], object]) -> None:
        """Start the work that the first frame does not wait for, and call `then`."""

        async def start() -> None:
            await asyncio.sleep(_FIRST_FRAME_S)  # Threads would slow its way to the terminal.
            await self._draw()
            self.started = True
            then()
            if self.view:
                await in_thread(self.view.config.lines)
            self.freshen()  # A git that missed the first frame has answered by now.
            self.see(plugins=True)

        self.spawn(start, urgent=True)

    # Showing

    def see(self, **changes: Any) -> None:
        """Change fields of the `PreviewRequest`."""
        if (request := self.request._replace(**changes)) != self.request:
            self.request = request
            self._redraw(urgent=True)

    def resize(self, window: Size) -> None:
        self._window = window
        self.narrow(self.width)

    def narrow(self, width: int | None) -> None:
        self.width = max(width, NARROWEST) if width and width < self._window.width else None
        self.see(columns=self.width or self._window.width, lines=self._window.height)

    def reread(self) -> None:
        self._stale.add("everything")
        self._redraw()

    def freshen(self) -> None:
        if self.view:
            self._freshening.ask(object(), partial(self.live_preview.freshen, self.view))
        else:
            self._redraw()

    def tick(self) -> None:
        """Draw again, if the preview is of a real session's activity."""
        # The Sessions screen has the session that it has chosen drawn at its own pace.
        if self.view and self.view.is_live and not self.request.session:
            self._redraw()

    def want_examples(self) -> None:
        """Have `examples` brought up to date. Their rows leave room for a name beside them."""
        if (view := self.view) and view.states:
            width = min(max(self._window.width - 28, NARROWEST), 72)
            config = view.config
            styles = {state.name: state.style for state in view.states}
            # Not the stack: a flip changes no line's own row.
            looks = config.arrangement(view.preview.harness.id)._replace(top=None, stack=())
            tables = [config.data.get(name) for name in ("lines", "components", "themes", "styles")]
            key = (view.preview.sources, width, styles, looks, tables)
            self._sampling.ask(key, partial(self.live_preview.examples, view, width))

    def earlier_texts(self, view: AppView) -> list[EarlierText]:
        """The config's history. It is read when first asked for, and is empty until then."""
        key = (view.config.path, view.on_disk.config_stamp)
        self._history.ask(key, ConfigHistory(view.config.path).texts)
        answer = self._history.answer
        return answer if isinstance(answer, list) and not self._history.running else []

    def say(self, notice: Notice) -> None:
        self.notice = notice
        self.publish()

    def dismiss_notice(self) -> None:
        """Remove the notice once the key's work is done, so that a new one replaces it at once."""
        key = asyncio.current_task()  # The one that hands the key over.

        async def dismiss() -> None:
            if key:
                await asyncio.wait([key])
            await self.catch_up()
            if self.notice is None:  # Or another has been shown in its place.
                self.publish()

        if self.notice:
            self.notice = None
            self.spawn(dismiss)

    def publish(self) -> None:
        self.changed.publish(None)

    # Changing

    def write(self, work: Callable[[], Notice | None], outdates: Stale = "everything") -> None:
        """Run `work` off the UI thread, after the writes before it, and show what it says."""

        async def write() -> None:
            async with self._writing:
                try:
                    notice = await in_thread(work)
                except SlotlineError as error:
                    known = self.view and str(self.view.on_disk.config_error) == str(error)
                    notice = _MEND_FIRST if known else Notice(str(error), "error")
                self.notice = notice
            self._stale.add(outdates)
            await self._draw()

        self.spawn(write, urgent=True)

    def edit(self, summary: str, change: Callable[[Lines], object], key: str = "stack") -> None:
        """Change the config: in the table that gives the previewed bar its `key`."""
        target = self.view.owner_of(key) if self.view else None
        self.edit_for(target, summary, change)

    def edit_for(
        self, target: Target | str | None, summary: str, change: Callable[[Lines], object]
    ) -> None:
        self.save(Trial(summary, target, change))

    def save(self, trial: Trial, advice: Callable[[], str] = str) -> None:
        """`advice` is asked once the change is made, for what to say after its summary."""
        if self.view and self.view.starts_light:
            trial = trial.starting_light()

        def work() -> Notice:
            self.undo_stack.change(trial.summary, trial.target, trial.edit, trial.alone)
            return self._notice_of_change(f"{trial.summary}. {advice()}".rstrip())

        self.write(work, "config")

    def undo(self, redo: bool = False) -> None:
        def work() -> Notice:
            if summary := self.undo_stack.undo(redo):
                return self._notice_of_change(f"{'Redone' if redo else 'Undone'}: {summary}.")
            return Notice(f"There is nothing to {'redo' if redo else 'undo'}.", "warning")

        self.write(work)

    def _notice_of_change(self, text: str) -> Notice:
        warnings = self.undo_stack.warnings
        said = [text, *self.undo_stack.remarks, *map(str, warnings)]
        return Notice(" ".join(said), "warning" if warnings else "done")

    # Waiting

    def spawn(self, work: Callable[[], Awaitable[None]], urgent: bool = False) -> None:
        """Start `work`. If it is `urgent`, the next key depends on its result."""
        ended = asyncio.get_running_loop().create_future()
        self.pending[ended] = time.monotonic() + KEY_PATIENCE_S * urgent

        async def run() -> None:
            try:
                await work()
            finally:
                del self.pending[ended]
                ended.set_result(None)

        self.app.run_worker(run)  # type: ignore[arg-type]

    async def attempt(self, work: Callable[[], T]) -> T | None:
        """Run `work` off the UI thread. If it refuses, say why and return None."""
        try:
            return await in_thread(work)
        except SlotlineError as error:
            self.say(Notice(str(error), "error"))
            return None

    async def catch_up(self) -> None:
        """Wait for the urgent work, but no longer than a key may be held back."""
        while self.pending:
            ended, until = max(self.pending.items(), key=lambda entry: entry[1])
            if (left := until - time.monotonic()) <= 0:
                return
            await asyncio.wait([ended], timeout=left)

    async def finish_writes(self) -> None:
        await asyncio.sleep(0)  # One that has just been asked for is not in the queue yet.
        async with self._writing:
            return

    def _redraw(self, urgent: bool = False) -> None:
        self._stale.add("request")
        self.spawn(self._draw, urgent)

    async def _draw(self) -> None:
        async with self._drawing:
            if not self._stale:  # The drawing before this one has served for both.
                return
            stale, self._stale = self._stale, set()
            draw = partial(self.live_preview.draw, self.request, self.originals.outputs, stale)
            try:
                self.view = await in_thread(draw)
            except SlotlineError as error:
                self._stale |= stale  # The next drawing tries again.
                self.notice = Notice(str(error), "error")
            if self.view and not self.view.on_disk.config_error:
                self.notice = None if self.notice is _MEND_FIRST else self.notice
            if self.started and self.view:
                self.originals.follow(self.view)
            self.publish()
