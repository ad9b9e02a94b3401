"""The menus about one row of the bar: a new one, and its style."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.config.edits.api import Lines
from slotline.config.edits.rearrange import free_name
from slotline.config.model import Placement
from slotline.screens import text
from slotline.screens.menus import line_commands
from slotline.screens.picker.offer import Choice, Menu, Offer
from slotline.screens.picker.questions import ask_name
from slotline.screens.state.store import Store
from slotline.screens.text import QUIET


def new_row_menu(
    store: Store, create: Callable[[str], object], place: Callable[[str], object]
) -> Menu:
    """An empty row with the typed name, and then the ready-made rows that are not in the bar."""

    def menu(typed: str) -> Offer:
        view = store.view
        assert view is not None
        taken = view.config.lines()
        ready = [
            Choice(
                text.name(state.name),
                line_commands.sample(store, view, state),
                partial(place, state.name),
                about=state.description,
            )
            for state in view.states
            if not state.placed and typed.strip().lower() in text.name(state.name).lower()
        ]
        offer = ask_name("Add a row", "Add", taken, create)(typed or free_name("row", taken))
        about = text.cell("an empty row, to fill with components", QUIET)
        empty = [one._replace(detail=about) for one in offer.choices]
        named = [one for one in ready if typed.strip() in (one.name, text.row_name(one.name))]
        others = [one for one in ready if one not in named]
        return offer._replace(choices=[*named, *empty, *others], examples=True)

    return menu


def create_row(lines: Lines, name: str, like: Placement | None) -> None:
    """An empty row at the end of the bar, in the style of the row `like`."""
    config = lines.config()
    style = config.style_of(like, lines.harness) if like else None
    is_usual = style in (None, config.arrangement(lines.harness).style)
    lines.create(name, [])
    if not is_usual:
        lines.restyle(name, style)
    lines.show(name)


def style_menu(store: Store, name: str) -> Menu:
    def choice(view: AppView, style: str | None) -> Choice:
        def restyle(lines: Lines) -> None:
            lines.restyle(name, style)

        def restyle_and_show(lines: Lines) -> None:  # A hidden line is tried in view.
            restyle(lines)
            lines.show(name)

        placed = view.config.placements(view.preview.harness.id)
        now = next((one.style for one in placed if one.line == name), None)
        summary = f"{text.row_name(name)} is drawn in {text.name(style or 'its default style')}"
        trial = Trial(summary, view.owner_of("stack"), restyle)
        about = view.config.styles[style].description if style else "the row's own, or the bar's"
        saving = line_commands.on_trial(
            store, text.name(style or "default"), text.cell(about, QUIET), trial, style == now
        )
        return saving._replace(trial=replace(trial, edit=restyle_and_show))

    def menu(typed: str) -> Offer:
        view = store.view
        assert view is not None
        choices = [choice(view, style) for style in (None, *view.config.styles)]
        return Offer(f"Style of {text.row_name(name)} · {view.stack_name}", choices, typed)

    return menu
