"""The options of one component."""

from collections.abc import Callable
from functools import partial

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.edits import rearrange
from slotline.config.edits.api import Lines
from slotline.config.edits.rearrange import Spot
from slotline.config.model import ConfiguredComponent, component_name
from slotline.screens.picker.fields import Field
from slotline.screens.picker.values import spell
from slotline.system.errors import ChangedError

SetOption = Callable[[Lines, str, object], None]


def component_table(name: str, view: AppView) -> tuple[str, list[Field]]:
    def set_option(lines: Lines, option: str, new: object) -> None:
        lines.set_component(name, {option: new})

    component = view.config.component(name)
    return f"{name} · in every line that has it", _fields(component, set_option)


def item_table(line_name: str, spot: Spot, view: AppView) -> tuple[str, list[Field]]:
    """For an item that has options in place."""
    line = view.config.line(line_name)
    item = (
        rearrange.item_at(line, spot) if line and spot in rearrange.spots(line, spot.side) else None
    )

    def set_option(lines: Lines, option: str, new: object) -> None:
        assert line is not None
        if lines.config().line(line_name) != line:
            raise ChangedError(f"{line_name} has changed in the meantime. Try again.")
        lines.redefine(line_name, rearrange.configure(line, spot, {option: new})[0].definition())

    component = view.config.component(item or "")
    return f"{component_name(item or '')} · here alone", _fields(component, set_option)


def _fields(component: ConfiguredComponent | None, set_option: SetOption) -> list[Field]:
    if component is None:
        return []

    def trial(option: str, new: object) -> Trial:
        summary = f"{component.name}: {option} is {'its default' if new is None else spell(new)}"
        return Trial(summary, None, lambda lines: set_option(lines, option, new))

    return [
        Field(name, component.key(name), value, name in component.chosen, partial(trial, name))
        for name, value in component.options.items()
    ]
