"""The list of components: each with its value now, and the harnesses that lack it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from textual.content import Content

from slotline.backends.changes.catalogue import lacking
from slotline.backends.preview.live import AppView
from slotline.config.model import ConfiguredComponent
from slotline.harnesses.base import Harness
from slotline.screens import text
from slotline.screens.picker.offer import Choice, Menu, Offer
from slotline.screens.state.store import Store
from slotline.screens.text import QUIET

# The built-ins that show nothing until they are given something: its key, and what to ask for.
CUSTOM = {
    "text": ("text", "The text to show"),
    "command": ("command", "A command, whose first line is shown"),
    "link": ("url", "An address, such as https://example.com"),
}
_VALUE_CELLS = 14


def value(store: Store, name: str) -> Content:
    shown = name not in store.examples.sampled and store.examples.values.get(name)
    return text.cell(shown, "$primary") if shown else text.cell("–", QUIET)


def _having(view: AppView, component: ConfiguredComponent) -> tuple[int, list[Harness]]:
    """How many of the person's harnesses can show the component, and those that cannot."""
    theirs = dict.fromkeys(one.slot.harness for one in view.on_disk.slots.listed or [view.status])
    without = lacking(component, [*theirs])
    return len(theirs) - len(without), without


def gaps(view: AppView, component: ConfiguredComponent) -> Content:
    """Which of the person's harnesses cannot show the component."""
    having, without = _having(view, component)
    if not having and len(without) > 1:
        return text.cell("in none of your harnesses", "$warning")
    titles = ", ".join(harness.title for harness in without)
    return text.cell(f"not in {titles}", "$warning") if without else text.NOTHING


def _in_groups(view: AppView) -> list[ConfiguredComponent]:
    """By family, such as git/, with the family that matters most first. The unusable come last."""
    every = view.config.components().values()
    weights: dict[str, float] = defaultdict(float)
    for one in every:
        weights[_family(one)] = max(weights[_family(one)], one.options["priority"])

    def rank(one: ConfiguredComponent) -> tuple[bool, bool, float, str]:
        family = _family(one)
        return not _having(view, one)[0], bool(family), -weights[family], family

    return sorted(every, key=rank)


def _family(component: ConfiguredComponent) -> str:
    return component.name.rpartition(":")[0] or component.name.rpartition("/")[0]


def component_menu(store: Store, title: Callable[[], str], add: Callable[[str], object]) -> Menu:
    def choice(view: AppView, component: ConfiguredComponent) -> Choice:
        shown = (
            text.cell("your own…", QUIET)
            if component.name in CUSTOM
            else value(store, component.name)
        )
        having, without = _having(view, component)
        reach = ("●", "$success") if not without else ("◐", "$warning") if having else ("○", QUIET)
        gap = gaps(view, component).plain
        return Choice(
            component.name,
            shown.truncate(_VALUE_CELLS, ellipsis=True),
            partial(add, component.name),
            text.cell(*reach),
            text.cell(component.description, QUIET),
            stays=True,
            about=f"{reach[0]} {gap or 'in all your harnesses'}. {component.description}",
        )

    def menu(typed: str) -> Offer:
        view = store.view
        assert view is not None
        choices = [choice(view, component) for component in _in_groups(view)]
        return Offer(title(), choices, typed, "No component matches.", "Add", clears=True)

    return menu
