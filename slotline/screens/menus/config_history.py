"""The choices of `config history` and `config restore`. The preview draws the highlighted text."""

from collections.abc import Iterator
from functools import partial

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.file import ConfigFile
from slotline.config.history import EarlierText
from slotline.screens import text
from slotline.screens.picker.offer import Choice
from slotline.screens.report import ReportScreen
from slotline.screens.state.store import Store
from slotline.text.diff import diff


def restores(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    for earlier in store.earlier_texts(view):
        trial = _restoring(earlier)
        run = partial(store.save, trial, lambda: "Press u to undo that.")
        yield _choice(earlier)._replace(run=run)


def differences(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    file = ConfigFile(view.config.path)

    async def compare(earlier: EarlierText) -> None:
        changes = await store.attempt(lambda: diff(file.path, file.read(), earlier.data))
        if changes is None:
            return
        shown = text.diff(changes) if changes else text.text("The config has this text now.")
        await store.app.push_screen(ReportScreen(f"What restoring {earlier.id} would do", shown))

    for earlier in store.earlier_texts(view):
        yield _choice(earlier)._replace(run=partial(compare, earlier))


def _restoring(earlier: EarlierText) -> Trial:
    summary = f"The config is restored to {earlier.id}"
    return Trial(summary, None, lambda lines: lines.file.restore(earlier), alone=True)


def _choice(earlier: EarlierText) -> Choice:
    about = f"It was replaced by {earlier.replaced_by}"
    until = text.cell(f"until {earlier.until}", text.QUIET)
    replaced_by = text.cell(earlier.replaced_by)
    return Choice(earlier.id, until, extra=replaced_by, trial=_restoring(earlier), about=about)
