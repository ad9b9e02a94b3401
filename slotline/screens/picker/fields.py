"""Editing a table of the config: a list of its fields, and for each a list of values.

The preview draws the highlighted value, or the one that is being typed, before it is saved.
"""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

from textual.content import Content

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.keys import Key
from slotline.screens import text
from slotline.screens.page import Page
from slotline.screens.picker.offer import Choice, Offer
from slotline.screens.picker.values import Value, offered, spell, swatch
from slotline.screens.text import NOTHING, QUIET


class Field(NamedTuple):
    """One key of a table, with its value. `chosen` says whether the config sets it."""

    name: str
    key: Key
    value: Any
    chosen: bool
    trial: Callable[[Any], Trial]


Table = Callable[[AppView], tuple[str, Iterable[Field]]]  # Gives its title and its fields.


def shown_value(view: AppView, field: Field) -> Content:
    spelt = "default" if field.value is None else spell(field.value)
    value = text.cell(spelt, "$accent" if field.chosen else QUIET).truncate(24, ellipsis=True)
    colour = swatch(field.value, view.theme) if field.key.kind in ("colour", "hex") else NOTHING
    return Content.assemble(colour, " ", value) if colour else value


async def pick_field(
    page: Page, table: Table, at: str | None = None, more: Sequence[Choice] = ()
) -> None:
    """`at` names the field to highlight, and `more` is listed after the fields."""
    store = page.store

    def choice(view: AppView, field: Field) -> Choice:
        if field.key.kind == "switch":
            run: Callable[[], object] = partial(store.save, field.trial(not field.value))
        else:
            back = partial(pick_field, page, table, field.name, more)
            run = partial(_pick_value, page, field, back)
        return Choice(
            field.name,
            shown_value(view, field),
            run,
            extra=text.cell(field.key.help, QUIET),
            stays=True,
            current=field.name == at,
            about=field.key.help,
        )

    def menu(typed: str) -> Offer:
        assert store.view is not None
        title, fields = table(store.view)
        choices = [choice(store.view, field) for field in fields]
        return Offer(title, [*choices, *more], typed, verb="Change", clears=True)

    await page.pick(menu)


async def _pick_value(page: Page, field: Field, back: Callable[[], Awaitable[None]]) -> None:
    assert page.store.view is not None
    values = offered(page.store.view, field.name, field.key, field.value)
    listed = [*values.listed]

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
            shown, needle = listed, typed
        else:  # It comes first, and is no search.
            shown, needle = [own, *(one for one in listed if one.name != own.name)], ""
        choices = [choice(one, typed) for one in shown]
        title = f"{field.name} · {field.key.help}"
        return Offer(title, choices, needle, f"{values.hint}.", "Save", back=back)

    await page.pick(menu, values.hint, values.start)
