"""The look of the whole bar: its icons, and the keys of its theme and of its style."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.edits import presets
from slotline.config.edits.own_looks import Kind, edit_look, own_table
from slotline.config.reading_looks import STYLE_KEYS
from slotline.looks.styles import STYLES
from slotline.looks.themes import THEMES
from slotline.screens import text
from slotline.screens.page import Page
from slotline.screens.picker import values
from slotline.screens.picker.fields import Field, Values, pick_field, spell
from slotline.screens.picker.offer import Choice, Offer

# For each of a theme's arrays: what an entry is called, what one is, and what adding one does.
_HUES = {
    "grounds": ("ground", "A section's hue, from the edge", "Add a hue for the next section"),
    "inks": ("ink", "The text on a hue", "Choose the text on the next hue, readable or not"),
}
_ROLES = {
    "accent": "The strongest ground, and text that stands out",
    "good": "What is well",
    "warning": "A figure past its `warn`",
    "critical": "A figure past its `critical`",
    "foreground": "Your terminal's text, as the theme assumes it",
    "background": "Your terminal's ground, as the theme assumes it",
}


async def pick_look(page: Page) -> None:
    """Every setting of the bar's look, each of which opens its own list."""

    def menu(typed: str) -> Offer:
        view = page.store.view
        assert view is not None
        now = view.config.arrangement(view.preview.harness.id)
        preset = presets.in_use(view.config, view.preview.harness.id)

        def choice(name: str, value: object, about: str, run: Callable[[], object]) -> Choice:
            shown, extra = text.cell(value, "$accent"), text.cell(about, text.QUIET)
            return Choice(name, shown, run, extra=extra, stays=True)

        def command(name: str) -> Callable[[], object]:
            return partial(page.action_palette, f"{name} ")

        choices = [
            choice("preset", preset or "", "A whole ready-made bar", command("preset")),
            choice("theme", now.theme, "The colours", command("theme")),
            choice("style", now.style, "Arrows, pills or plain text", command("lines style")),
            choice("icons", now.icons, "An icon for each component", command("icons")),
            choice("own theme", "", "Change the theme's colours", partial(edit, page, "theme")),
            choice("own style", "", "Change the style's dividers", partial(edit, page, "style")),
            choice(
                "ambiguous width",
                now.ambiguous_width,
                "For rows that overflow",
                command("ambiguous width"),
            ),
        ]
        return Offer("Looks", choices, typed, verb="Change")

    await page.pick(menu)


async def edit(page: Page, kind: Kind) -> None:
    def table(view: AppView) -> tuple[str, list[Field]]:
        harness = view.preview.harness.id
        now = getattr(view.config.arrangement(harness), kind)
        own = own_table(view.config, harness, kind)[0]
        title = f"The {kind} {now}" + (f" · a change makes it your own, as {own}" * (own != now))
        return title, [*(_theme_fields if kind == "theme" else _style_fields)(view)]

    await pick_field(page, table)


def _trial(view: AppView, kind: Kind, key: str, new: object) -> Trial:
    summary = f"In the {kind}, {key} is {'its default' if new is None else spell(new)}"
    return Trial(summary, view.owner_of(kind), lambda lines: edit_look(lines, kind, key, new))


def _theme_fields(view: AppView) -> Iterator[Field]:
    config, harness = view.config, view.preview.harness.id
    theme = config.themes[config.arrangement(harness).theme]
    table = own_table(config, harness, "theme")[1]

    def colour(
        name: str, about: str, value: str | None, key: str, trial: Callable[[object], Trial]
    ) -> Field:
        offered = partial(values.theme_colours, theme, key)
        return Field(name, about, value, key in table, trial, offered, values.swatch(value, theme))

    def with_item(key: str, index: int, new: object) -> Trial:
        old = getattr(theme, key)
        items = [*old[:index], *([new] if new else []), *old[index + 1 :]]
        return _trial(view, "theme", key, items)

    for key, (noun, of_one, of_new) in _HUES.items():
        for index, hue in enumerate((*getattr(theme, key), None)):
            about = f"{of_one}; its default removes it" if hue else of_new
            yield colour(f"{noun} {index + 1}", about, hue, key, partial(with_item, key, index))
    for role, about in _ROLES.items():
        yield colour(role, about, getattr(theme, role), role, partial(_trial, view, "theme", role))
    yield Field(
        "base",
        "The built-in theme that gives whatever is not set here",
        table.get("base"),
        "base" in table,
        partial(_trial, view, "theme", "base"),
        partial(values.one_of, dict.fromkeys(THEMES, "")),
    )


def _style_fields(view: AppView) -> Iterator[Field]:
    config, harness = view.config, view.preview.harness.id
    style = vars(config.styles[config.arrangement(harness).style])
    table = own_table(config, harness, "style")[1]
    for key, (kind, about) in sorted(STYLE_KEYS.items(), key=lambda entry: entry[1][0] is str):
        value = table.get(key, style[key][0] if kind is tuple else style.get(key))
        offered: Callable[[], Values] | None = None
        if key == "base":
            offered = partial(
                values.one_of, {name: one.description for name, one in STYLES.items()}
            )
        elif kind is int:
            offered = partial(values.numbers, value, int)
        elif kind is not bool:
            offered = partial(values.glyphs, key) if kind is tuple else partial(values.texts, value)
        yield Field(key, about, value, key in table, partial(_trial, view, "style", key), offered)
