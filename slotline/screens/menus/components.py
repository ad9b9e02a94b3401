"""The list of components: each with its value now, and the harnesses that lack it."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from slotline.backends.catalogue import lacking
from slotline.backends.preview.live import Picture
from slotline.lines.model import ConfiguredComponent
from slotline.screens import text
from slotline.screens.menus.offer import Choice, Menu, Offer
from slotline.screens.state.store import Store
from slotline.screens.text import QUIET

# The built-ins that show nothing until they are given something: its key, and what to ask for.
CUSTOM = {
    "text": ("text", "The text to show"),
    "command": ("command", "A command, whose first line is shown"),
    "link": ("url", "An address, such as https://example.com"),
}
_VALUE_CELLS = 18


def value(store: Store, name: str) -> Content:
    shown = store.specimens.values.get(name)
    return text.cell(shown, "$primary") if shown else text.cell("–", QUIET)


def gaps(picture: Picture, component: ConfiguredComponent) -> Content:
    """Which of the person's harnesses cannot show the component."""
    theirs = dict.fromkeys(
        one.slot.harness for one in picture.overview.slots.listed or [picture.status]
    )
    titles = [harness.title for harness in lacking(component, [*theirs])]
    if len(titles) == len(theirs) > 1:
        return text.cell("in none of your harnesses", "$warning")
    return text.cell(f"not in {', '.join(titles)}", "$warning") if titles else text.NOTHING


def component_menu(store: Store, title: Callable[[], str], add: Callable[[str], object]) -> Menu:
    def choice(picture: Picture, component: ConfiguredComponent) -> Choice:
        shown = (
            text.cell("your own…", QUIET)
            if component.name in CUSTOM
            else value(store, component.name)
        )
        about = filter(None, (gaps(picture, component), text.cell(component.description, QUIET)))
        return Choice(
            component.name,
            shown.truncate(_VALUE_CELLS, ellipsis=True),
            partial(add, component.name),
            extra=Content("  ").join(about),
            stays=True,
            about=component.description,
        )

    def menu(typed: str) -> Offer:
        picture = store.picture
        assert picture is not None
        choices = [choice(picture, component) for component in picture.config.components().values()]
        return Offer(title(), choices, typed, "No component matches.", "Add", clears=True)

    return menu
