"""The choices of the palette's commands about slots, the stash and the preview."""

from collections.abc import Iterator
from functools import partial

from slotline.backends.preview.live import AppView
from slotline.backends.preview.samples import SCENARIOS
from slotline.backends.slots.actions import Selection
from slotline.backends.slots.commands.owners import importable_tools
from slotline.backends.slots.slot import Slot, locate
from slotline.harnesses.base import Harness
from slotline.screens import text
from slotline.screens.actions import slots as slot_actions
from slotline.screens.actions.imports import import_layout, import_trial
from slotline.screens.menus.line_commands import in_use
from slotline.screens.picker.offer import Choice
from slotline.screens.state.store import NARROWEST, Store
from slotline.screens.text import QUIET
from slotline.system import paths

_SCOPES = {"project": "this project's shared file", "local": "your own file in this project"}


def to_turn_on(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    on_disk = view.on_disk
    if on_disk.slots.usual:
        detail = text.cell("every detected harness that is verified", QUIET)
        yield Choice("all", detail, partial(slot_actions.change_all, store, "on"))
    held = {_name(one.slot, on_disk.project) for one in on_disk.slots.statuses if one.on}
    users = [one for one in on_disk.slots.statuses if one.slot.path == one.slot.harness.user_file()]
    for status in sorted(users, key=lambda one: not one.detected):
        harness = status.slot.harness
        for scope in harness.scopes if status.detected else harness.scopes[:1]:
            name = harness.id if scope == "user" else f"{harness.id} {scope}"
            where = _SCOPES.get(scope, "your settings") if status.detected else "not detected"
            detail = text.cell(f"{harness.title}: {where}", QUIET)
            # One that is on stays listed, or its name would match a wider scope's instead.
            yield Choice(name, detail, partial(_take, store, harness, scope), in_use(name in held))


def to_turn_off(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    held = [one.slot for one in view.on_disk.slots.statuses if one.on]
    if held:
        detail = text.cell("every slot that slotline holds; a shared file asks first", QUIET)
        yield Choice("all", detail, partial(slot_actions.change_all, store, "off"))
    for slot in held:
        detail = text.cell(f"{slot.harness.title}: {paths.tilde(slot.path)}", QUIET)
        run = partial(slot_actions.change, store, Selection("off", [slot]))
        yield Choice(_name(slot, view.on_disk.project), detail, run, in_use(True))


def originals(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    for one in view.on_disk.stashed:
        run = partial(slot_actions.change, store, Selection("restore", [one.slot], original=one))
        where = text.cell(f"{one.slot.title}  {paths.tilde(one.slot.path)}", QUIET)
        state = text.cell(one.state, "$success" if one.state == "held" else QUIET)
        about = one.displaced["text"] or ""
        yield Choice(one.id, text.cell(one.summary), run, state, where, about=about)


def imports(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    """The tool in the previewed slot first, then those in other slots, then the rest."""
    used = [*filter(None, [view.status.importable]), *view.on_disk.slots.importable]
    for tool in dict.fromkeys([*used, *importable_tools()]):
        detail = text.cell("the bar that you had" if tool in used else "from its settings", QUIET)
        about = "The preview shows the result. Enter imports it, and u undoes that."
        run = partial(import_layout, store, tool)
        yield Choice(tool, detail, run, trial=import_trial(tool), about=about)


def scenarios(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    for scenario in (None, *SCENARIOS):
        current = scenario == store.request.scenario
        detail = text.NOTHING if scenario else text.cell("the latest session, or a sample", QUIET)
        run = partial(store.see, scenario=scenario)
        yield Choice(scenario or "none", detail, run, in_use(current), current=current)


def widths(store: Store, view: AppView, typed: str) -> Iterator[Choice]:
    window = store.app.size.width
    yield Choice("full", text.cell("as wide as this window", QUIET), partial(store.narrow, None))
    own = [int(typed)] if typed.isdecimal() and len(typed) < 5 else []
    for width in dict.fromkeys([*own, 160, 120, 100, 80, 60, 40]):
        if NARROWEST <= width < window:
            yield Choice(str(width), text.cell("columns", QUIET), partial(store.narrow, width))


def _name(slot: Slot, project: str) -> str:
    if slot.scope == "user":
        usual = slot.path == slot.harness.user_file()
        return slot.harness.id if usual else f"{slot.harness.id} {paths.tilde(slot.path)}"
    elsewhere = f" {paths.tilde(slot.project)}" if slot.project and slot.project != project else ""
    return f"{slot.harness.id} {slot.scope}{elsewhere}"


def _take(store: Store, harness: Harness, scope: str) -> None:
    async def take() -> None:
        if slot := await store.attempt(partial(locate, harness, scope, store.live_preview.project)):
            slot_actions.change(store, Selection("on", [slot]))
            store.see(slot=slot.path)

    store.spawn(take, urgent=True)
