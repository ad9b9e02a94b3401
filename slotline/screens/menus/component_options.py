"""The options of one component."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.edits import rearrange
from slotline.config.edits.rearrange import Spot
from slotline.config.model import ConfiguredComponent, component_name
from slotline.screens import text
from slotline.screens.picker import values
from slotline.screens.picker.fields import Field, Values, spell
from slotline.system.errors import ChangedError

if TYPE_CHECKING:
    from slotline.config.edits.api import Lines

SetOption = Callable[["Lines", str, object], None]


def component_table(name: str, view: AppView) -> tuple[str, list[Field]]:
    def set_option(lines: Lines, option: str, new: object) -> None:
        lines.set_component(name, {option: new})

    component = view.config.component(name)
    return f"{name} · in every line that has it", _fields(view, component, set_option)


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
    return f"{component_name(item or '')} · here alone", _fields(view, component, set_option)


def _fields(
    view: AppView, component: ConfiguredComponent | None, set_option: SetOption
) -> list[Field]:
    if component is None:
        return []
    return [_field(view, component, option, set_option) for option in component.options]


def _field(
    view: AppView, component: ConfiguredComponent, option: str, set_option: SetOption
) -> Field:
    def trial(new: object) -> Trial:
        summary = f"{component.name}: {option} is {'its default' if new is None else spell(new)}"
        return Trial(summary, None, lambda lines: set_option(lines, option, new))

    shared, value = component.shared(option), component.options[option]
    is_colour = shared and shared.kind == "colour"
    return Field(
        option,
        shared.description if shared else component.description,
        value,
        option in component.chosen,
        trial,
        _values(view, component, option),
        values.swatch(value, view.theme) if is_colour else text.NOTHING,
    )


def _values(
    view: AppView, component: ConfiguredComponent, option: str
) -> Callable[[], Values] | None:
    shared, allowed = component.shared(option), component.allowed(option)
    value = component.options[option]
    if shared and shared.kind == "colour":
        return partial(values.colours, view.theme)
    if shared and shared.kind == "icon":
        return partial(values.icons, view.config.arrangement(view.preview.harness.id).icons)
    if isinstance(allowed, tuple):
        return partial(values.one_of, dict.fromkeys(allowed, ""))
    if allowed is dict:
        return partial(values.entries, value)
    if allowed in (int, float):
        return partial(values.numbers, value, allowed, 0, shared.most if shared else None)
    return None if allowed is bool else partial(values.texts, value)
