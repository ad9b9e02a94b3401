"""Work that must not hold up the screen."""

from __future__ import annotations

import asyncio
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from slotline import files
from slotline.errors import SlotlineError

T = TypeVar("T")


def as_refusal(error: OSError | SlotlineError) -> SlotlineError:
    """A file can vanish between any two looks at it, and that must not end the app."""
    return error if isinstance(error, SlotlineError) else files.as_error(error)


async def in_thread(work: Callable[[], T]) -> T:
    """Run `work` in a daemon thread. Textual's own would keep a quitting app waiting for it."""
    result: Future[T] = Future()

    def run() -> None:
        if result.set_running_or_notify_cancel():
            try:
                result.set_result(work())
            except OSError as error:
                result.set_exception(as_refusal(error))
            except Exception as error:
                result.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(result)


class BackgroundQuery(Generic[T]):
    """A slow question that is asked again whenever its `key` changes, one run at a time.

    Args:
        spawn: Starts a coroutine function in the background.
        answered: Is given each answer.
    """

    def __init__(
        self,
        spawn: Callable[[Callable[[], Awaitable[None]]], object],
        answered: Callable[[T], object],
    ) -> None:
        self.running = False
        self._spawn = spawn
        self._answered = answered
        self._key: object = None
        self._next: Callable[[], T] | None = None

    def ask(self, key: object, work: Callable[[], T]) -> None:
        if key == self._key:
            return
        self._key, self._next = key, work
        if not self.running:
            self.running = True
            self._spawn(self._run)

    async def _run(self) -> None:
        while work := self._next:
            self._next = None
            try:
                answer = await in_thread(work)
            except SlotlineError:  # The last answer stands, until it is next asked.
                self._key, self.running = None, self._next is not None
                continue
            self.running = self._next is not None
            finished = not self.running
            self._answered(answer)  # It may ask again, which then starts a run of its own.
            if finished:
                return
