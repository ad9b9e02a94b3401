"""The list of components: each with its value now or a sample, and the harnesses that lack it."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from textual.content import Content

from slotline.backends.changes import catalogue
from slotline.backends.preview.live import AppView
from slotline.config.edits.presets import OWNER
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
_VALUE_CELLS = 20


def _having(view: AppView, component: ConfiguredComponent) -> tuple[int, list[Harness]]:
    """How many of the person's harnesses can show the component, and those that cannot."""
    theirs = dict.fromkeys(one.slot.harness for one in view.on_disk.slots.listed or [view.status])
    without = catalogue.lacking(component, [*theirs])
    return len(theirs) - len(without), without


def gaps(view: AppView, component: ConfiguredComponent) -> Content:
    """Which of the person's harnesses cannot show the component."""
    having, without = _having(view, component)
    if not having and len(without) > 1:
        return text.cell("in none of your harnesses", "$warning")
    titles = ", ".join(harness.title for harness in without)
    return text.cell(f"not in {titles}", "$warning") if without else text.NOTHING


def _in_groups(view: AppView) -> list[ConfiguredComponent]:
    """The common ones, then each family, such as git/, by its weight. The unusable come last."""
    # An older config has a preset's restyled copies of built-ins.
    every = [one for one in view.config.components().values() if not one.name.startswith(OWNER)]
    weights: dict[str, float] = defaultdict(float)
    for one in every:
        weights[_family(one)] = max(weights[_family(one)], one.options["priority"])

    def rank(one: ConfiguredComponent) -> tuple[bool, int, float, str]:
        family, unusable = _family(one), not _having(view, one)[0]
        if catalogue.is_common(one):
            return unusable, 0, -one.defaults["priority"], ""
        return unusable, 1 + bool(family), -weights[family], family

    return sorted(every, key=rank)


def _family(component: ConfiguredComponent) -> str:
    return component.name.rpartition(":")[0] or component.name.rpartition("/")[0]


def _described(component: ConfiguredComponent) -> Content:
    """A description has its options' names between backticks."""
    parts = enumerate(component.description.split("`"))
    return Content("").join(text.cell(part, "italic " * (at % 2) + QUIET) for at, part in parts)


def component_menu(store: Store, title: Callable[[], str], add: Callable[[str], object]) -> Menu:
    def choice(view: AppView, component: ConfiguredComponent) -> Choice:
        name, description = component.name, component.description.replace("`", "")
        is_sample = name in store.examples.sampled
        look = f"italic {QUIET}" if is_sample else "$primary"
        shown = text.cell(store.examples.values.get(name, ""), look)
        having, without = _having(view, component)
        reach = ("●", "$success") if not without else ("◐", "$warning") if having else ("○", QUIET)
        gap = gaps(view, component).plain
        return Choice(
            catalogue.title(component),
            shown.truncate(_VALUE_CELLS, ellipsis=True, pad=True),
            partial(add, name),
            text.cell(*reach),
            _described(component),
            stays=True,
            about=f"{reach[0]} {gap or 'in all your harnesses'}. {description}",
            words=(name, name.rpartition("/")[2], *catalogue.synonyms(component)),
        )

    def menu(typed: str) -> Offer:
        view = store.view
        assert view is not None
        store.want_examples()
        choices = [choice(view, component) for component in _in_groups(view)]
        return Offer(title(), choices, typed, "No component matches.", "Add", clears=True)

    return menu
