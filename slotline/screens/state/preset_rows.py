"""The first row of each preset, drawn off the UI thread."""

from functools import partial

from textual.content import Content

from slotline.backends.preview.live import AppView
from slotline.looks.colours import is_light
from slotline.looks.themes import Theme
from slotline.screens import text
from slotline.screens.state.store import Store
from slotline.screens.state.workers import BackgroundQuery
from slotline.text.spans import Span

_NARROWEST, _WIDEST = 20, 84


def looks_light(store: Store, view: AppView) -> bool:
    """Whether the terminal is light: as it says itself, or else as the bar and the app are."""
    return is_light(view.theme) or not (view.request.background or store.app.current_theme.dark)


class PresetRows:
    def __init__(self, store: Store, most: int | None = None) -> None:
        self._draw = partial(store.live_preview.presets, most=most)
        self._drawing: BackgroundQuery[dict[str, tuple[tuple[Span, ...], Theme]]] = BackgroundQuery(
            store.spawn, store.publish
        )

    def get(self, view: AppView, width: int, light: bool) -> dict[str, Content]:
        """By name. Until they are drawn it has the rows of before, or none."""
        width, request = max(min(width, _WIDEST), _NARROWEST), view.request
        looks = width, light, request.background, view.on_disk.sees_glyphs
        key = view.status.slot.path, view.preview.session.seen, request.scenario, looks
        self._drawing.ask(key, partial(self._draw, view, width, light))
        rows = answer if isinstance(answer := self._drawing.answer, dict) else {}
        return {name: text.example_row(*row) for name, row in rows.items()}
