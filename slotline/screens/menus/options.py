"""The options of the slots, and those of one component."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from slotline.backends.preview.live import Picture
from slotline.components.options import SHARED_OPTIONS
from slotline.lines.model import ConfiguredComponent
from slotline.lines.schema import OPTIONS
from slotline.quickjson import dig
from slotline.screens import text
from slotline.screens.menus.offer import Choice, Menu, Offer
from slotline.screens.menus.questions import ask_value
from slotline.screens.page import Page
from slotline.screens.text import QUIET

_SLOT_OPTIONS = {
    "padding": "Empty columns at the bar's sides",
    "refresh_interval": "Seconds between redraws while idle",
    "max_lines": "The most rows that the bar may have",
    "respect_user_colors": "Keep the harness from dimming the bar",
    "hide_context_indicator": "Hide the harness's own context figure",
}


def spell(value: object) -> str:
    """The value as config.toml spells it."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, dict):
        pairs = ", ".join(f"{spell(key)} = {spell(item)}" for key, item in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    return f'"{value}"' if isinstance(value, str) else str(value)


async def pick_slot_option(page: Page, at: str | None = None) -> None:
    store = page.store

    def save(name: str, harness: str | None, value: int | bool | None) -> None:
        summary = f"{name} is {'left to its default' if value is None else spell(value)}"
        store.edit_for(harness, summary, lambda lines: lines.set_option(name, value))

    async def ask(name: str, harness: str | None, value: int | None) -> None:
        async def answered(new: int | None) -> None:
            save(name, harness, new)
            await pick_slot_option(page, name)

        menu = ask_value(name, int, OPTIONS[name] or 0, answered, "leave it unset")
        await page.pick(menu, _SLOT_OPTIONS.get(name, ""), "" if value is None else str(value))

    def choice(picture: Picture, name: str) -> Choice:
        harness = picture.preview.harness
        value = picture.config.arrangement(harness.id).options.get(name)
        own = dig(picture.config.data, ("harness", harness.id, "options", name)) is not None
        target = harness.id if own else None
        remark = f"set for {harness.title} alone" if own else ""
        if name not in harness.slot.options and name != "max_lines":  # That one holds everywhere.
            remark = f"{harness.title} has no such setting"
        is_switch = OPTIONS[name] is None
        following = True if value is None else False if value else None
        return Choice(
            name,
            text.cell(_SLOT_OPTIONS.get(name, ""), QUIET),
            partial(save, name, target, following)
            if is_switch
            else partial(ask, name, target, value),
            _value(value, value is not None),
            text.cell(remark, f"italic {QUIET}"),
            stays=True,
            current=name == at,
        )

    def menu(typed: str) -> Offer:
        assert store.picture is not None
        choices = [choice(store.picture, name) for name in OPTIONS]
        return Offer("Options · written to every slot that has them", choices, typed, verb="Change")

    await page.pick(menu)


async def pick_component_option(page: Page, component: str, at: str | None = None) -> None:
    store = page.store

    def save(name: str, value: object) -> None:
        summary = f"{component}: {name} is {'its default' if value is None else spell(value)}"
        store.edit_for(None, summary, lambda lines: lines.set_component(component, {name: value}))

    async def ask(name: str, found: ConfiguredComponent) -> None:
        async def answered(new: object) -> None:
            save(name, new)
            await pick_component_option(page, component, name)

        kind = str if isinstance(allowed := found.allowed(name), tuple) else allowed
        if kind is dict:
            menu = _ask_entry(f"{component} · {name}", found.options[name], answered)
            await page.pick(menu, "name = text")
            return
        menu = ask_value(f"{component} · {name}", kind, 0, answered, "as the component declares it")
        await page.pick(
            menu, _about(name), "" if (now := found.options[name]) is None else str(now)
        )

    def menu(typed: str) -> Offer:
        assert store.picture is not None
        found = store.picture.config.component(component)
        choices = [
            Choice(
                name,
                text.cell(_about(name) or found.description, QUIET),
                partial(save, name, not value)
                if isinstance(value, bool)
                else partial(ask, name, found),
                _value(value, name in found.chosen),
                stays=True,
                current=name == at,
            )
            for name, value in (found.options.items() if found else ())
            if found
        ]
        return Offer(f"{component} · in every line that has it", choices, typed, verb="Change")

    await page.pick(menu)


def _ask_entry(title: str, table: dict[str, str], then: Callable[[object], object]) -> Menu:
    """For an option that is a table: `name = text` sets an entry, and choosing one removes it."""

    def menu(typed: str) -> Offer:
        name, _, value = (part.strip().strip('"') for part in typed.partition("="))
        if name and value:
            run = partial(then, table | {name: value})
            choice = Choice(f"{spell(name)} = {spell(value)}", run=run, completion=typed)
            return Offer(title, [choice], verb="Save")
        choices = [
            Choice(
                f"{spell(key)} = {spell(item)}",
                run=partial(then, {k: v for k, v in table.items() if k != key} or None),
            )
            for key, item in table.items()
            if not typed.strip()
        ]
        return Offer(title, choices, empty='Type a name, "=" and its text.', verb="Remove")

    return menu


def _value(value: object, chosen: bool) -> Content:
    shown = text.cell("default" if value is None else spell(value), "$accent" if chosen else QUIET)
    return shown.truncate(24, ellipsis=True)


def _about(option: str) -> str:
    return SHARED_OPTIONS[option].description if option in SHARED_OPTIONS else ""
