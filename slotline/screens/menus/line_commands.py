"""The choices of the palette's `lines` commands and of `theme`."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from textual.content import Content

from slotline.backends.preview.live import AppView
from slotline.backends.preview.trial import Trial
from slotline.backends.slots.reading.status import Status
from slotline.config import ORIGINAL
from slotline.config.keys import ARRANGEMENT
from slotline.config.model import LineState
from slotline.config.overrides import noun_of
from slotline.harnesses.base import Harness
from slotline.looks.colour_names import as_hex
from slotline.looks.colours import is_light
from slotline.screens import text
from slotline.screens.picker.offer import Choice
from slotline.screens.state.store import Store
from slotline.screens.text import QUIET


def in_use(current: bool) -> Content:
    return text.cell("●", "$success") if current else text.cell("○", QUIET)


def sample(store: Store, view: AppView, state: LineState) -> Content:
    """A row of the line itself or, where it has nothing to show, why not."""
    if state.name == ORIGINAL:
        found = view.preview.original
        return text.cell(
            f"your old line: {found[0]}" if found else "this slot has no old line", QUIET
        )
    row = store.examples.lines.get(state.name)
    if row == ():
        return text.cell("nothing to show in this session", f"italic {QUIET}")
    return text.example_row(row, view.theme) if row else text.NOTHING


def set_showing(store: Store, name: str, showing: bool) -> None:
    summary = f"{text.name(name)} is {'on' if showing else 'off'}"
    store.edit(summary, lambda lines: lines.show(name) if showing else lines.hide(name))


def move(store: Store, name: str, to: Literal["up", "down"] | int) -> None:
    summary = f"{text.name(name)} is moved {f'to place {to}' if isinstance(to, int) else to}"
    store.edit(summary, lambda lines: lines.move(name, to))


def set_top(store: Store, name: str | None) -> None:
    summary = f"{text.name(name)} is the top line" if name else "The top line is cleared"
    store.edit(summary, lambda lines: lines.top(name))


def set_own_stack(store: Store, status: Status, own: bool) -> None:
    harness = status.slot.harness
    summary = f"{harness.title} has {'its own' if own else 'the shared'} stack"
    store.see(slot=status.slot.path)  # So that the edits which follow go there.
    store.edit_for(harness.id, summary, lambda lines: lines.set_own_stack(own))


def own_stacks(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    first: dict[Harness, Status] = {}
    for status in view.on_disk.slots.listed:
        first.setdefault(status.slot.harness, status)
    for harness, status in first.items():
        own = view.config.overrides(harness.id, "stack")
        does = f"Let {harness.title} share again" if own else f"Give {harness.title} its own stack"
        run = partial(set_own_stack, store, status, not own)
        yield Choice(harness.id, text.cell(does, QUIET), run, in_use(own))


def flips(goal: bool | None, store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    """The lines that can be turned on or off, as `goal` says, or with None all lines."""
    for state in view.states:
        showing = not state.showing if goal is None else goal
        is_typed = typed == text.name(state.name)
        if showing == state.showing and not is_typed:
            continue
        way = ("→ on ", "$success") if showing else ("→ off", "$warning")
        yield Choice(
            text.name(state.name),
            sample(store, view, state),
            partial(set_showing, store, state.name, showing),
            Content.assemble(in_use(state.showing), " ", way),
            text.cell(state.description, QUIET),
            stays=not is_typed,
            about=state.description,
        )


def moves(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    stack = [state.name for state in view.states if state.placed and not state.top]
    named, _, place = typed.rpartition(" ")
    named = next((one for one in stack if text.name(one) == named), named)
    if named in stack and place.isdecimal():
        where = text.cell("to that place in the stack; 0 is the first", QUIET)
        yield Choice(typed, where, partial(move, store, named, int(place)))
    ways: tuple[tuple[Literal["up", "down"], int, str], ...] = (
        ("up", -1, "above"),
        ("down", 1, "below"),
    )
    for index, name in enumerate(stack):
        for way, by, side in ways:
            inside = 0 <= index + by < len(stack)
            detail = (
                f"{side} {text.name(stack[index + by])}" if inside else "it is at that end already"
            )
            yield Choice(
                said := f"{text.name(name)} {way}",
                text.cell(detail, QUIET),
                partial(move, store, name, way),
                text.cell("↑" if by < 0 else "↓", "$primary" if inside else QUIET),
                stays=typed != said,
            )


def tops(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    none = not any(state.top for state in view.states)
    detail = text.cell("no top line", QUIET)
    yield Choice("none", detail, partial(set_top, store, None), in_use(none), current=none)
    for state in view.states:
        run = partial(set_top, store, state.name)
        yield Choice(
            text.name(state.name),
            sample(store, view, state),
            run,
            in_use(state.top),
            current=state.top,
        )


def styles(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    for name, style in view.config.styles.items():
        yield _look(store, view, "style", name, style.description)


def themes(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    for name, theme in view.config.themes.items():
        made_for = f"for a {'light' if is_light(theme) else 'dark'} terminal"
        colours = theme.grounds or (
            theme.accent,
            theme.foreground,
            theme.good,
            theme.warning,
            theme.critical,
        )
        swatch = Content.assemble(" ", *(("■ ", as_hex(colour)) for colour in colours))
        choice = _look(store, view, "theme", name, made_for)
        yield choice._replace(extra=swatch.stylize_before(f"on {theme.background}"))


def icon_sets(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    for name, about in ARRANGEMENT["icons"].choices.items():
        yield _look(store, view, "icons", name, about)


def ambiguous_widths(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    for cells, about in ARRANGEMENT["ambiguous_width"].choices.items():
        yield _look(store, view, "ambiguous_width", int(cells), f"cells for │ and ●, {about}")


def _look(store: Store, view: AppView, key: str, value: str | int, detail: str) -> Choice:
    """One value for a key that the lines API sets by a call of the same name."""
    now = getattr(view.config.arrangement(view.preview.harness.id), key)
    summary = f"The {noun_of(key)} is {text.name(value)}"
    trial = Trial(summary, view.owner_of(key), lambda lines: getattr(lines, key)(value))
    return on_trial(store, text.name(value), text.cell(detail, QUIET), trial, value == now)


def on_trial(store: Store, name: str, detail: Content, trial: Trial, current: bool) -> Choice:
    """A choice that the preview shows while it is highlighted, and that Enter saves."""
    run = partial(store.save, trial)
    return Choice(name, detail, run, in_use(current), trial=trial, current=current)
