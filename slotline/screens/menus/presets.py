"""The list of presets. Each is drawn in its row, and the highlighted one whole in the preview."""

from collections.abc import Iterator
from functools import partial

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.edits import presets
from slotline.config.edits.api import Lines
from slotline.config.edits.generated import Kept
from slotline.config.edits.presets import Preset
from slotline.config.edits.presets.applying import apply_preset
from slotline.looks.colours import is_light
from slotline.looks.themes import Theme
from slotline.screens import text
from slotline.screens.menus.line_commands import on_trial
from slotline.screens.picker.offer import Choice, Offer
from slotline.screens.state.store import Store
from slotline.screens.state.workers import BackgroundQuery
from slotline.text.spans import Span

_FRAME_CELLS = 20  # Around a preset's row: the list's frame, the mark and the name.
_WIDEST = 84


def _looks_light(store: Store, view: AppView) -> bool:
    config = view.config
    theme = config.themes[config.arrangement(view.preview.harness.id).theme]
    return is_light(theme) or not store.app.current_theme.dark


def choices(store: Store, view: AppView, typed: str, light: bool | None = None) -> Iterator[Choice]:
    light = _looks_light(store, view) if light is None else light
    now = presets.in_use(view.config, view.preview.harness.id)
    all_on = view.on_disk.slots.all_on or not view.on_disk.slots.usual

    advice = "Press u to undo that." if all_on else "Press a to turn it on in every harness."
    kept: list[Kept] = []

    def apply(preset: Preset, lines: Lines) -> None:
        kept[:] = apply_preset(lines, preset, light)

    def save(trial: Trial) -> None:
        store.save(trial, lambda: " ".join([*map(str, kept), advice]))

    for name, preset in presets.every().items():
        summary = f"The preset is {name}{', for a light terminal' * light}"
        trial = Trial(summary, view.owner_of("stack"), partial(apply, preset))
        choice = on_trial(
            store, name, text.cell(preset.description, text.QUIET), trial, name == now
        )
        about = f"{preset.description} {preset.font}"
        yield choice._replace(run=partial(save, trial), about=about)


class PresetMenu:
    """Its last choice switches between the presets' dark and light forms."""

    def __init__(self, store: Store) -> None:
        assert store.view is not None
        self._store = store
        self._light = _looks_light(store, store.view)
        self._drawing: BackgroundQuery[dict[str, tuple[tuple[Span, ...], Theme]]] = BackgroundQuery(
            store.spawn, store.publish
        )

    def __call__(self, typed: str) -> Offer:
        store, view, light = self._store, self._store.view, self._light
        assert view is not None
        width = max(min(store.app.size.width - _FRAME_CELLS, _WIDEST), 20)
        draw = partial(store.live_preview.presets, view, width, light)
        self._drawing.ask((view.status.slot.path, width, light), draw)
        rows = answer if isinstance(answer := self._drawing.answer, dict) else {}
        listed = []
        for choice in choices(store, view, typed, light):
            row = text.example_row(*rows[choice.name]) if rows else text.NOTHING
            listed.append(choice._replace(detail=row))
        other = text.cell(f"to the forms for a {'dark' if light else 'light'} terminal", text.QUIET)
        listed.append(Choice("switch", other, self._switch, stays=True))
        return Offer(f"Presets · {view.stack_name}", listed, typed, verb="Apply", spaced=True)

    def _switch(self) -> None:
        self._light = not self._light
        self._store.publish()
