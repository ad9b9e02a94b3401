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
from slotline.screens import text
from slotline.screens.actions import glyphs
from slotline.screens.menus.line_commands import on_trial
from slotline.screens.picker.offer import Choice, Offer
from slotline.screens.state.preset_rows import PresetRows, looks_light
from slotline.screens.state.store import Store

_FRAME_CELLS = 20  # Around a preset's row: the list's frame, the mark and the name.


def choices(store: Store, view: AppView, typed: str, light: bool | None = None) -> Iterator[Choice]:
    """Every route by which the app applies a preset leads through these."""
    light = looks_light(store, view) if light is None else light
    now, sees = presets.in_use(view.config, view.preview.harness.id), view.on_disk.sees_glyphs
    all_on = view.on_disk.slots.all_on or not view.on_disk.slots.usual

    keys = "a" if store.app.screen.id == "harnesses" else "1 and then a"
    advice = "Press u to undo that." if all_on else f"Press {keys} to turn it on in every harness."
    kept: list[Kept] = []

    def apply(preset: Preset, lines: Lines) -> None:
        kept[:] = apply_preset(lines, preset, light)

    def trial(preset: Preset, sees: bool | None) -> Trial:
        form = preset.for_font(sees)
        forms = ", for a light terminal" * light + ", in any font" * (form is not preset)
        summary = f"The preset is {preset.name}{forms}"
        return Trial(summary, view.owner_of("stack"), partial(apply, form))

    def save(preset: Preset, sees: bool | None) -> None:
        store.save(trial(preset, sees), lambda: " ".join([*map(str, kept), advice]))

    for name, preset in presets.every().items():
        detail = text.cell(preset.description, text.QUIET)
        choice = on_trial(store, name, detail, trial(preset, sees), name == now)
        asks = sees is None and preset.needs_font
        yield choice._replace(
            run=partial(glyphs.ask, store, partial(save, preset))
            if asks
            else partial(save, preset, sees),
            about=f"{preset.description} {preset.for_font(sees).font}",
        )


class PresetMenu:
    """Its last choice switches between the presets' dark and light forms."""

    def __init__(self, store: Store) -> None:
        assert store.view is not None
        self._store = store
        self._light = looks_light(store, store.view)
        self._rows = PresetRows(store)

    def __call__(self, typed: str) -> Offer:
        store, view, light = self._store, self._store.view, self._light
        assert view is not None
        rows = self._rows.get(view, store.app.size.width - _FRAME_CELLS, light)
        listed = [
            choice._replace(detail=rows.get(choice.name, text.NOTHING))
            for choice in choices(store, view, typed, light)
        ]
        if view.on_disk.sees_glyphs is not None:
            again = text.cell("say again whether yours has the special glyphs", text.QUIET)
            listed.append(Choice("font", again, partial(glyphs.ask, store)))
        other = text.cell(f"to the forms for a {'dark' if light else 'light'} terminal", text.QUIET)
        listed.append(Choice("switch", other, self._switch, stays=True))
        return Offer(f"Presets · {view.stack_name}", listed, typed, verb="Apply", spaced=True)

    def _switch(self) -> None:
        self._light = not self._light
        self._store.publish()
