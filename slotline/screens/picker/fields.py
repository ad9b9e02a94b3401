"""Editing a table of the config: a list of its fields, and for each a list of values.

The preview draws the highlighted value, or the one that is being typed, before it is saved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

from textual.content import Content

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.screens import text
from slotline.screens.page import Page
from slotline.screens.picker.offer import Choice, Offer
from slotline.screens.text import NOTHING, QUIET


class Value(NamedTuple):
    """One thing that a field can be set to. None is its default."""

    value: object
    name: str
    detail: str = ""
    swatch: Content = NOTHING


class Values(NamedTuple):
    """What a field offers. `typed` reads a value from the typed text, and `hint` asks for one."""

    listed: Iterable[Value] = ()
    typed: Callable[[str], Value | None] = lambda text: None
    hint: str = "Type to search"
    start: str = ""  # What has been typed when it opens.


class Field(NamedTuple):
    """`chosen` says whether the config sets it. Without `values` it is a switch."""

    name: str
    about: str
    value: object
    chosen: bool
    trial: Callable[[Any], Trial]
    values: Callable[[], Values] | None = None
    swatch: Content = NOTHING


Table = Callable[[AppView], tuple[str, Iterable[Field]]]  # Gives its title and its fields.


def spell(value: object) -> str:
    """The value as config.toml spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        pairs = ", ".join(f"{spell(key)} = {spell(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spell, value))}]"
    return f'"{value}"' if isinstance(value, str) else str(value)


def _shown(value: object, chosen: bool) -> Content:
    cell = text.cell("default" if value is None else spell(value), "$accent" if chosen else QUIET)
    return cell.truncate(24, ellipsis=True)


async def pick_field(page: Page, table: Table, at: str | None = None) -> None:
    store = page.store

    def choice(field: Field) -> Choice:
        if field.values:
            run: Callable[[], object] = partial(_pick_value, page, table, field)
        else:
            run = partial(store.save, field.trial(not field.value))
        value = _shown(field.value, field.chosen)
        return Choice(
            field.name,
            Content.assemble(field.swatch, " ", value) if field.swatch else value,
            run,
            extra=text.cell(field.about, QUIET),
            stays=True,
            current=field.name == at,
            about=field.about,
        )

    def menu(typed: str) -> Offer:
        assert store.view is not None
        title, fields = table(store.view)
        return Offer(title, [*map(choice, fields)], typed, verb="Change")

    await page.pick(menu)


async def _pick_value(page: Page, table: Table, field: Field) -> None:
    assert field.values is not None
    values = field.values()
    listed = [*values.listed]
    back = partial(pick_field, page, table, field.name)

    async def save(trial: Trial) -> None:
        page.store.save(trial)
        await back()

    def choice(one: Value, typed: str) -> Choice:
        trial = field.trial(one.value)
        current = not typed and one.value == (field.value if field.chosen else None)
        detail = text.cell(one.detail, QUIET)
        return Choice(
            one.name, detail, partial(save, trial), one.swatch, trial=trial, current=current
        )

    def menu(typed: str) -> Offer:
        own = values.typed(typed) if typed else None
        if own is None:
            offered, needle = listed, typed
        else:  # It comes first, and is no search.
            offered, needle = [own, *(one for one in listed if one.name != own.name)], ""
        choices = [choice(one, typed) for one in offered]
        title = f"{field.name} · {field.about}"
        return Offer(title, choices, needle, f"{values.hint}.", "Save", back=back)

    await page.pick(menu, values.hint, values.start)
