"""The key for a terminal that shows boxes in place of arrows and icons."""

from slotline.backends.preview.trial import Trial
from slotline.config.edits import any_font
from slotline.config.edits.api import Lines
from slotline.looks.styles import DEFAULT_STYLE
from slotline.screens.state.store import Store

_SUMMARY = "The bar is plain, for any font"


def switch_plain(store: Store) -> None:
    """Make the bar plain. If it is, go back: by undoing that if it came last, else to arrows."""
    if (view := store.view) is None:
        return
    config, harness, done = view.config, view.preview.harness.id, store.undo_stack.done

    def make_plain(lines: Lines) -> None:
        any_font.make_plain(lambda key: Lines(lines.file, view.owner_of(key)))

    if not any_font.is_plain(config, harness):
        store.save(Trial(_SUMMARY, None, make_plain), lambda: any_font.glyphs_left(config, harness))
    elif done and done[-1].summary == _SUMMARY:
        store.undo()
    else:
        summary = f"The style is {DEFAULT_STYLE}"
        store.edit(summary, lambda lines: lines.style(DEFAULT_STYLE), "style")
