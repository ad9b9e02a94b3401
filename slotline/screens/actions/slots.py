"""Changes to slots. On, off and heal ask first only for a project's shared file."""

from contextlib import suppress
from functools import partial

from textual.content import Content

from slotline.backends.slots import actions
from slotline.backends.slots.actions import Deed, Selection
from slotline.backends.slots.plans.plan import Plan, apply
from slotline.backends.slots.slot import Slot
from slotline.looks.themes import LIGHT_THEME
from slotline.screens import text
from slotline.screens.confirm import ConfirmScreen
from slotline.screens.state.store import Notice, Store
from slotline.system import paths
from slotline.system.errors import SlotlineError


def change(store: Store, selection: Selection) -> None:
    """Change the one slot that is selected, after a question if that needs one."""
    (slot,) = selection.slots
    assert isinstance(slot, Slot)
    if slot.shared or selection.deed == "discard" or selection.original or selection.host:
        store.spawn(partial(_ask, store, selection, slot), urgent=True)
    else:
        store.write(lambda: _perform(store, selection))


def change_all(store: Store, deed: Deed) -> None:
    shared: list[Slot] = []

    def work() -> Notice:
        nonlocal deed
        selection = actions.select_all(deed)
        deed = selection.deed
        shared.extend(one for one in selection.slots if isinstance(one, Slot) and one.shared)
        rest = [one for one in selection.slots if one not in shared]
        return _perform(store, selection._replace(slots=rest))

    async def ask() -> None:
        await store.finish_writes()
        for slot in shared:
            await _ask(store, Selection(deed, [slot]), slot)

    store.write(work)
    store.spawn(ask, urgent=True)


async def _ask(store: Store, selection: Selection, slot: Slot) -> None:
    """What is applied is the very plan that was shown, or nothing if its file has changed."""
    if (plan := await store.attempt(partial(actions.plan, selection, slot))) is None:
        return
    if plan.refusal:
        store.say(Notice(str(plan.refusal), "error"))
        return

    def applied() -> Notice:
        apply(plan)
        store.undo_stack.record(_summary([plan]), [plan])
        return Notice(_said_of([plan]))

    question = ConfirmScreen(*_question(selection, plan))
    await store.app.push_screen(question, lambda yes: store.write(applied) if yes else None)


def _question(selection: Selection, plan: Plan) -> tuple[str, Content, str]:
    """Its title, its body, and the word for yes."""
    slot = plan.slot
    notes = [text.text(note.text) for note in plan.notes if note.code != "reload"]
    if selection.deed == "discard":
        body = text.rows(notes)
        return f"Discard the stash of {slot.title}?", body, "Discard"
    if not slot.shared:
        outcome = [text.text("The result would be:"), *notes]
        body = text.rows([*outcome, text.NOTHING, text.diff(plan.diff())])
        if selection.host:
            return f"Take {selection.host} out of {slot.title}?", body, "Take it out"
        return f"Restore this line in {slot.title}?", body, "Restore"
    shared = f"{paths.tilde(slot.path)} is shared with everyone who has the project."
    warnings = [text.marked("warning", one) for one in plan.warnings or (shared,)]
    body = text.rows([*warnings, text.NOTHING, text.diff(plan.diff())])
    return f"Change the shared settings of {slot.harness.title}?", body, "Change it"


def _perform(store: Store, selection: Selection) -> Notice:
    starts_light = store.view and store.view.starts_light and selection.deed in ("on", "flip")
    results = [*actions.perform(selection)]
    plans = [one for one in results if isinstance(one, Plan)]
    if plans and starts_light:  # As the preview has shown. The first `u` is still for the slots.
        with suppress(SlotlineError):  # The bar is on, and a theme is no cause to say otherwise.
            summary = f"The theme is {LIGHT_THEME}"
            store.undo_stack.change(summary, None, lambda lines: lines.theme(LIGHT_THEME))
    store.undo_stack.record(_summary(plans), plans)
    errors = dict.fromkeys(str(one) for one in results if isinstance(one, SlotlineError))
    said = [
        *errors,
        _said_of(plans),
        *(
            f"{one.title} is {one.caveat}, so it is taken only by itself."
            for one in selection.by_name
        ),
        *(
            f"{one.title} is a shared file, so it is changed only by itself."
            for one in selection.shared
        ),
    ]
    return Notice(
        " ".join(filter(None, said)) or "There was nothing to do.", "error" if errors else "done"
    )


def _summary(plans: list[Plan]) -> str:
    titles: dict[str, list[str]] = {}
    for plan in plans:
        titles.setdefault(plan.summary, []).append(plan.slot.title)
    return ". ".join(f"{', '.join(names)}: {summary}" for summary, names in titles.items())


def _said_of(plans: list[Plan]) -> str:
    """Where the stash is, and the key that undoes a change, are on the screen already."""
    said = [f"{_summary(plans)}."] if plans else []
    codes = ("result", "refresh", "reload") if len(plans) == 1 else ("refresh", "reload")
    return " ".join(
        said + [note.text for plan in plans for note in plan.notes if note.code in codes]
    )
