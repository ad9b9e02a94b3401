"""The options of one component."""

from collections.abc import Callable
from functools import partial

from slotline.backends.preview.live import Picture
from slotline.backends.preview.trial import Trial
from slotline.config.model import ConfiguredComponent
from slotline.screens import text
from slotline.screens.picker import values
from slotline.screens.picker.fields import Field, Values, spell


def component_table(name: str, picture: Picture) -> tuple[str, list[Field]]:
    component = picture.config.component(name)
    fields = [_field(picture, component, one) for one in component.options] if component else []
    return f"{name} · in every line that has it", fields


def _field(picture: Picture, component: ConfiguredComponent, option: str) -> Field:
    def trial(new: object) -> Trial:
        summary = f"{component.name}: {option} is {'its default' if new is None else spell(new)}"
        return Trial(
            summary, None, lambda lines: lines.set_component(component.name, {option: new})
        )

    shared, value = component.shared(option), component.options[option]
    is_colour = shared and shared.kind == "colour"
    return Field(
        option,
        shared.description if shared else component.description,
        value,
        option in component.chosen,
        trial,
        _values(picture, component, option),
        values.swatch(value, picture.theme) if is_colour else text.NOTHING,
    )


def _values(
    picture: Picture, component: ConfiguredComponent, option: str
) -> Callable[[], Values] | None:
    shared, allowed = component.shared(option), component.allowed(option)
    value = component.options[option]
    if shared and shared.kind == "colour":
        return partial(values.colours, picture.theme)
    if shared and shared.kind == "icon":
        return partial(values.icons, picture.config.arrangement(picture.preview.harness.id).icons)
    if isinstance(allowed, tuple):
        return partial(values.one_of, dict.fromkeys(allowed, ""))
    if allowed is dict:
        return partial(values.entries, value)
    if allowed in (int, float):
        return partial(values.numbers, value, allowed, 0, shared.most if shared else None)
    return None if allowed is bool else partial(values.texts, value)
