"""Work that must not hold up the screen."""

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from typing import Generic, TypeVar

from slotline.system import files
from slotline.system.errors import SlotlineError

T = TypeVar("T")
Spawn = Callable[[Callable[[], Awaitable[None]]], object]  # Starts a worker.


async def in_thread(work: Callable[[], T]) -> T:
    """Run `work` in a daemon thread. Textual's own would keep a quitting app waiting for it."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except OSError as error:  # A file can vanish at any time, and the app must go on.
                result.set_exception(files.as_error(error))
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


class BackgroundQuery(Generic[T]):
    """Slow work that is done again whenever its `key` changes, one run at a time.

    Attributes:
        answer: What the latest run returned, or the error that it raised.
        running: Whether a newer answer is on its way.
    """

    def __init__(self, spawn: Spawn, answered: Callable[[], object]) -> None:
        self.answer: T | SlotlineError | None = None
        self.running = False
        self._spawn = spawn
        self._answered = answered
        self._key: object = None
        self._turn = asyncio.Lock()

    def ask(self, key: object, work: Callable[[], T]) -> None:
        if key != self._key:
            self._key, self.running = key, True
            self._spawn(partial(self._run, key, work))

    async def _run(self, key: object, work: Callable[[], T]) -> None:
        async with self._turn:
            if key is self._key:  # Or a newer question is waiting.
                try:
                    self.answer = await in_thread(work)
                except SlotlineError as error:
                    self.answer = error
                self.running = key is not self._key
                self._answered()
