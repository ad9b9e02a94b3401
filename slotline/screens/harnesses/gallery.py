"""The same bar in the other harnesses, for a window that is tall enough."""

from functools import partial

from textual.content import Content

from slotline.backends.preview.live import AppView
from slotline.screens import text
from slotline.screens.state.store import Store
from slotline.screens.state.workers import BackgroundQuery
from slotline.screens.widgets.prose import Panel

_NAME_CELLS = 28
_FRAME_CELLS = 5


class Gallery(Panel, can_focus=False):
    """The other slots' bars. It runs no original, but reuses rows from the preview."""

    def __init__(self, store: Store) -> None:
        super().__init__("gallery")
        self._store = store
        self._drawing: BackgroundQuery[list[AppView]] = BackgroundQuery(store.spawn, self._drawn)

    def follow(self, view: AppView, wanted: bool) -> None:
        store = self._store
        self.display = wanted and bool(self.prose.shown)
        if wanted:
            columns = min(view.request.columns, self.app.size.width - _NAME_CELLS - _FRAME_CELLS)
            draw = partial(store.live_preview.gallery, view, columns, store.originals.outputs)
            self._drawing.ask(view.bar, draw)  # Each view has a bar of its own.

    def _drawn(self) -> None:
        views = answer if isinstance(answer := self._drawing.answer, list) else []
        content = Content("\n\n").join(map(_entry, views))
        if self.is_attached and not content.is_same(self.prose.shown):
            self.show(text.text("In your other harnesses", "bold"), content)
            self._store.publish()


def _entry(view: AppView) -> Content:
    rows = [text.example_row(tuple(row.spans), view.theme) for row in view.bar.shown]
    title = text.cell(view.status.slot.title, "" if view.status.on else text.QUIET)
    if view.preview.session.seen is None:
        title += text.cell(" sample", f"italic {text.QUIET}")
    name = title.truncate(_NAME_CELLS - 1, ellipsis=True, pad=True) + " "
    first, *others = rows or [text.text("no row to draw", text.QUIET)]
    return text.rows([name + first, *(row.pad_left(_NAME_CELLS) for row in others)])
