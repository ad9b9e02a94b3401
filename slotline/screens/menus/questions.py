"""Menus that ask for a name or a value. Their first choice says what Enter would do with it."""

import math
from collections.abc import Callable, Container
from functools import partial
from typing import Any

from slotline.lines.names import why_not_owned
from slotline.lines.rearrange import owned
from slotline.screens import text
from slotline.screens.menus.offer import Choice, Menu, Offer

_KINDS = {int: "a whole number", float: "a number"}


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


def ask_value(
    title: str, kind: type, least: float, then: Callable[[Any], object], unset: str | None = None
) -> Menu:
    """`unset` describes the default. If there is one, choosing it gives `then` a None."""

    def menu(typed: str) -> Offer:
        value = typed if kind is str else _number(typed, kind, least)
        choices = []
        if value is not None and (typed or unset):
            shown = f'"{value}"' if kind is str else str(value)
            choices.append(Choice(shown, run=partial(then, value), completion=typed))
        # Not beside a mistyped number, where Enter would take it unnoticed.
        if unset and (choices or not typed.strip()):
            detail = text.cell(unset, text.QUIET)
            choices.append(Choice("default", detail, partial(then, None), completion=typed))
        wanted = "Type it here." if kind is str else f"Type {_KINDS[kind]}, from {least:g} up."
        return Offer(title, choices, empty=wanted, verb="Save")

    return menu


def _number(typed: str, kind: type, least: float) -> float | None:
    try:
        number = float(typed)
    except ValueError:
        return None
    if not (math.isfinite(number) and least <= number < 1e9):
        return None
    return int(number) if number.is_integer() else number if kind is float else None
