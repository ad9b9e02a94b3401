"""The options of the slots."""

from functools import partial

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.overrides import Target
from slotline.config.reader import OPTIONS
from slotline.screens.picker import values
from slotline.screens.picker.fields import Field, spell

_SLOT_OPTIONS = {
    "padding": "Empty columns at the bar's sides",
    "refresh_interval": "Seconds between redraws while idle",
    "max_lines": "The most rows that the bar may have",
    "respect_user_colors": "Keep the harness from dimming the bar",
    "hide_context_indicator": "Hide the harness's own context figure",
}


def slot_table(view: AppView) -> tuple[str, list[Field]]:
    fields = [_field(view, name) for name in OPTIONS]
    return "Options · written to every slot that has them", fields


def _field(view: AppView, name: str) -> Field:
    harness, config, least = view.preview.harness, view.config, OPTIONS[name]
    value = config.arrangement(harness.id).options.get(name)
    own = name in config.tables.set_by(Target(harness.id)).get("options", ())
    remark = f"Set for {harness.title} alone. " if own else ""
    if name not in harness.slot.options and name != "max_lines":  # That one holds everywhere.
        remark = f"Not in {harness.title}. "

    def trial(new: int | bool | None) -> Trial:
        if least is None and value is False:  # A switch goes round: true, false, unset.
            new = None
        summary = f"{name} is {'left to its default' if new is None else spell(new)}"
        return Trial(
            summary, harness.id if own else None, lambda lines: lines.set_option(name, new)
        )

    offered = None if least is None else partial(values.numbers, value, int, least)
    return Field(
        name, remark + _SLOT_OPTIONS.get(name, ""), value, value is not None, trial, offered
    )
