"""Menus that ask for a name or a text. Their first choice says what Enter would do with it."""

from collections.abc import Callable, Container
from functools import partial

from slotline.config.edits.rearrange import owned
from slotline.config.model import why_not_owned
from slotline.screens.picker.offer import Choice, Menu, Offer


def ask_name(title: str, verb: str, taken: Container[str], then: Callable[[str], object]) -> Menu:
    def menu(typed: str) -> Offer:
        name = owned(typed)
        if name.endswith(":"):
            problem = 'Type a name. "me:" goes before it, unless you give it another owner.'
        elif name in taken:
            problem = f'The line "{name}" exists already.'
        elif why := why_not_owned(name):
            problem = f"{why}."
        else:
            return Offer(title, [Choice(name, run=partial(then, name))], verb=verb)
        return Offer(title, (), empty=problem, verb=verb)

    return menu


def ask_text(title: str, then: Callable[[str], object]) -> Menu:
    def menu(typed: str) -> Offer:
        choices = (
            [Choice(f'"{typed}"', run=partial(then, typed), completion=typed)] if typed else []
        )
        return Offer(title, choices, empty="Type it here.", verb="Save")

    return menu
