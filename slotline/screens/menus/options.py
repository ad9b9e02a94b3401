"""The options of the slots."""

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.keys import SLOT_OPTIONS
from slotline.config.overrides import Target
from slotline.screens.picker.fields import Field
from slotline.screens.picker.values import spell


def slot_table(view: AppView) -> tuple[str, list[Field]]:
    fields = [_field(view, name) for name in SLOT_OPTIONS]
    return "Options · written to every slot that has them", fields


def _field(view: AppView, name: str) -> Field:
    harness, config, key = view.preview.harness, view.config, SLOT_OPTIONS[name]
    value = config.arrangement(harness.id).options.get(name)
    own = name in config.tables.set_by(Target(harness.id)).get("options", ())
    remark = f"Set for {harness.title} alone. " if own else ""
    if name not in harness.slot.options and name != "max_lines":  # That one holds everywhere.
        remark = f"Not in {harness.title}. "

    def trial(new: int | bool | None) -> Trial:
        if key.kind == "switch" and value is False:  # A switch goes round: true, false, unset.
            new = None
        summary = f"{name} is {'left to its default' if new is None else spell(new)}"
        return Trial(
            summary, harness.id if own else None, lambda lines: lines.set_option(name, new)
        )

    return Field(name, key._replace(help=remark + key.help), value, value is not None, trial)
