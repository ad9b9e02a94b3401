"""Changes to slots. Only a project's shared file, or discarding a stash, asks first."""

from __future__ import annotations

from collections.abc import Callable

from textual.content import Content

from slotline import paths
from slotline.backends.slots import actions, planners
from slotline.backends.slots.plan import Plan, apply, carry_out
from slotline.backends.slots.slot import Slot
from slotline.backends.slots.state import SlotState
from slotline.errors import SlotlineError
from slotline.screens import text
from slotline.screens.state.store import Notice, Store
from slotline.screens.state.workers import in_thread

Question = tuple[str, Content, str]  # Its title, its body, and the word for yes.


def switch(store: Store, slot: Slot, on: bool | None = None) -> None:
    _change(store, slot, lambda: actions.plan_switch(slot, on))


def heal(store: Store, slot: Slot) -> None:
    _change(store, slot, lambda: actions.plan_heal(slot))


def restore(store: Store, slot: Slot) -> None:
    _change(store, slot, lambda: planners.plan_restore(SlotState(slot)))


def discard(store: Store, slot: Slot) -> None:
    def question(plan: Plan) -> Question:
        warning = text.marked("warning", "This is its only copy, and it cannot be undone.")
        body = text.rows([warning, text.NOTHING, *map(text.text, plan.notes)])
        return f"Discard the stash of {slot.title}?", body, "Discard"

    _ask(store, lambda: planners.plan_discard(SlotState(slot)), question)


def switch_all(store: Store, on: bool | None = None) -> None:
    store.write(lambda: _told_of_all(actions.switch_all(store.live_preview.project, on)))


def heal_all(store: Store) -> None:
    store.write(lambda: _told_of_all(actions.heal_all(store.live_preview.project)))


def _change(store: Store, slot: Slot, planner: Callable[[], Plan]) -> None:
    def question(plan: Plan) -> Question:
        shared = f"{paths.tilde(slot.path)} is shared with everyone who has the project."
        warnings = [text.marked("warning", one) for one in plan.warnings or (shared,)]
        body = text.rows([*warnings, text.NOTHING, text.diff(plan.diff())])
        return f"Change the shared settings of {slot.harness.title}?", body, "Change it"

    if slot.shared:
        _ask(store, planner, question)
    else:
        store.write(lambda: _told(carry_out(planner)))


def _ask(store: Store, planner: Callable[[], Plan], question: Callable[[Plan], Question]) -> None:
    """What is applied is the very plan that was shown, or nothing if its file has changed."""

    async def ask() -> None:
        from slotline.screens.confirm import ConfirmScreen

        try:
            plan = await in_thread(planner)
        except SlotlineError as error:
            store.say(Notice(str(error), "error"))
            return

        def applied() -> Notice:
            apply(plan)
            return _told(plan)

        await store.app.push_screen(ConfirmScreen(*question(plan), lambda: store.write(applied)))

    store.spawn(ask, urgent=True)


def _told(plan: Plan) -> Notice:
    # The rest is on the screen: where the stash is, and the key that undoes it.
    notes = [note for note in plan.notes if not note.startswith(("Stash:", "Undo:", "It was:"))]
    return Notice(" ".join([f"{plan.slot.title}: {plan.summary}.", *notes]))


def _told_of_all(outcome: actions.Outcome) -> Notice:
    titles: dict[str, list[str]] = {}
    for plan in outcome.plans:
        titles.setdefault(plan.summary, []).append(plan.slot.title)
    said = [f"{', '.join(names)}: {summary}." for summary, names in titles.items()]
    restart = [
        f"If {plan.slot.harness.title} is running: {plan.slot.harness.reload}."
        for plan in outcome.plans
        if plan.changes_settings and plan.slot.harness.reload
    ]
    said = [*dict.fromkeys(map(str, outcome.errors)), *said, *outcome.passed_over, *restart]
    return Notice(
        " ".join(said) or "There was nothing to do.", "error" if outcome.errors else "done"
    )
