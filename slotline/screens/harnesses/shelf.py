"""A few presets on the first screen, drawn by the real renderer."""

from textual.content import Content
from textual.style import Style

from slotline.backends.preview.live import AppView
from slotline.looks.styles import needs_font
from slotline.screens import text
from slotline.screens.state.preset_rows import PresetRows, looks_light
from slotline.screens.state.store import Store

TITLE = Content.assemble(("Ready-made bars", "bold"), text.hint(" · ", "P", " tries them all"))
_NAME_CELLS = 10


class Shelf:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows = PresetRows(store, most=4)

    def content(self, view: AppView, width: int, airy: bool) -> Content:
        """Each row has its preset's name as `meta`, for a click."""
        if not self._store.started:  # The first frame does not wait for them.
            return text.text("…", text.QUIET)
        rows = self._rows.get(view, width - _NAME_CELLS, looks_light(self._store, view))
        # Whoever has made their bar plain may have done so to be rid of boxes.
        has_font = view.on_disk.sees_glyphs or needs_font(view.bar.text)
        return Content("\n\n" if airy else "\n").join(
            (text.text(name.ljust(_NAME_CELLS)) + row).stylize(Style.from_meta({"preset": name}))
            for name, row in rows.items()
            if has_font or not needs_font(row.plain)
        )
