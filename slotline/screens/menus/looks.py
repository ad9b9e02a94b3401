"""The look of the whole bar: its icons, and the keys of its theme and of its style."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config import keys
from slotline.config.edits import presets
from slotline.config.edits.own_looks import Kind, edit_look, own_table
from slotline.config.keys import Key
from slotline.screens import text
from slotline.screens.page import Page
from slotline.screens.picker.fields import Field, pick_field
from slotline.screens.picker.offer import Choice, Offer
from slotline.screens.picker.values import spell


async def pick_look(page: Page) -> None:
    """Every setting of the bar's look, each of which opens its own list."""

    def menu(typed: str) -> Offer:
        view = page.store.view
        assert view is not None
        now = view.config.arrangement(view.preview.harness.id)
        preset = presets.in_use(view.config, view.preview.harness.id)

        def choice(name: str, value: object, about: str, run: Callable[[], object]) -> Choice:
            shown, extra = (
                text.cell(text.name(value), "$accent"),
                text.cell(about, text.QUIET),
            )
            return Choice(name, shown, run, extra=extra, stays=True)

        def command(name: str) -> Callable[[], object]:
            return partial(page.action_palette, f"{name} ")

        def setting(key: str, opens: str) -> Choice:
            about = keys.ARRANGEMENT[key].help
            return choice(key.replace("_", " "), getattr(now, key), about, command(opens))

        choices = [
            choice("preset", preset or "", "A whole ready-made bar", command("preset")),
            setting("theme", "theme"),
            setting("style", "lines style"),
            setting("icons", "icons"),
            choice("own theme", "", "Change the theme's colours", partial(edit, page, "theme")),
            choice("own style", "", "Change the style's dividers", partial(edit, page, "style")),
            setting("ambiguous_width", "ambiguous width"),
        ]
        return Offer("Looks", choices, typed, verb="Change")

    await page.pick(menu)


async def edit(page: Page, kind: Kind) -> None:
    def table(view: AppView) -> tuple[str, list[Field]]:
        harness = view.preview.harness.id
        now = getattr(view.config.arrangement(harness), kind)
        own = own_table(view.config, harness, kind)[0]
        title = f"The {kind} {text.name(now)}" + (
            f" · a change makes it your own, as {own}" * (own != now)
        )
        return title, [*_fields(view, kind)]

    await pick_field(page, table)


def _fields(view: AppView, kind: Kind) -> Iterator[Field]:
    config, harness = view.config, view.preview.harness.id
    now, table = config.arrangement(harness), own_table(config, harness, kind)[1]
    look = config.themes[now.theme] if kind == "theme" else config.styles[now.style]

    def trial(name: str, new: object) -> Trial:
        summary = f"In the {kind}, {name} is {'its default' if new is None else spell(new)}"
        return Trial(summary, view.owner_of(kind), lambda lines: edit_look(lines, kind, name, new))

    def with_hue(name: str, index: int, new: object) -> Trial:
        old = getattr(look, name)
        return trial(name, [*old[:index], *([new] if new else []), *old[index + 1 :]])

    for name, key in keys.ROOT[f"{kind}s"].keys.items():
        value: Any = getattr(look, name, None)
        if key.kind == "hues":  # Each has a field of its own, and one more field adds a hue.
            for index, hue in enumerate((*value, None)):
                remark = "its default removes it" if hue else "choosing one adds it"
                one, change = Key("hex", f"{key.help}; {remark}"), partial(with_hue, name, index)
                yield Field(f"{key.noun} {index + 1}", one, hue, name in table, change)
        else:
            if key.kind != "hex":  # A colour is shown as it is drawn, and the rest as written.
                value = table.get(name, value[0] if key.kind == "glyphs" else value)
            yield Field(name, key, value, name in table, partial(trial, name))
