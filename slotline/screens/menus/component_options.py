"""The options of one component: where it stands in a row, or everywhere."""

from collections.abc import Callable
from functools import partial

from slotline.backends.changes import catalogue
from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.config import Config
from slotline.config.edits import rearrange
from slotline.config.edits.api import Lines
from slotline.config.edits.rearrange import Spot
from slotline.config.model import Item, component_name
from slotline.screens.picker.fields import Field
from slotline.screens.picker.values import spell

SetOption = Callable[[Lines, str, object], object]
_MOST_WANTED = ("color", "background", "bold", "icon", "label")


def title_of(config: Config, item: Item) -> str:
    component = config.component(item)
    if component is None:
        return component_name(item)
    return catalogue.title(component._replace(name=component.use))


def component_table(name: str, view: AppView) -> tuple[str, list[Field]]:
    def set_option(lines: Lines, option: str, new: object) -> None:
        lines.set_component(name, {option: new})

    title = f"{title_of(view.config, name)} · in every row that has it"
    return title, _fields(view.config, name, set_option)


def item_table(place: int, spot: Spot, view: AppView) -> tuple[str, list[Field]]:
    """For one item of the line at that place in the bar. An edit may rename a line, not move it."""
    config = view.config
    placed = config.placements(view.preview.harness.id)
    line = config.line(placed[place].line) if place < len(placed) else None
    if line is None or spot not in rearrange.spots(line, spot.side):
        return "It has gone", []
    item = rearrange.item_at(line, spot) or ""
    usual = config.component(component_name(item))

    def set_option(lines: Lines, option: str, new: object) -> None:
        if usual and isinstance(new, bool) and new == usual.options[option]:
            new = None  # A switch that is flipped back leaves nothing behind.
        lines.rewrite(line, rearrange.configure(line, spot, {option: new})[0])

    return f"{title_of(config, item)} · this one alone", _fields(config, item, set_option)


def _fields(config: Config, item: Item, set_option: SetOption) -> list[Field]:
    """What it shows comes first, then the commonest of its looks, then the rest."""
    component = config.component(item)
    if component is None:
        return []

    def trial(option: str, new: object) -> Trial:
        value = "its default" if new is None else spell(new)
        summary = f"{title_of(config, item)}: {option} is {value}"
        return Trial(summary, None, lambda lines: set_option(lines, option, new))

    options, chosen = component.options, component.chosen
    content = [name for name in ("text", "command", "url") if component.is_argument(name)]
    own = filter(component.is_argument, options)
    return [
        Field(name, component.key(name), options[name], name in chosen, partial(trial, name))
        for name in dict.fromkeys([*content, *_MOST_WANTED, *own, *options])
    ]
