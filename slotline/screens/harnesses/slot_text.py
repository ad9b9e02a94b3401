"""What is said about a slot: its row, its details, and what Space would do to it."""

from collections.abc import Iterator

from textual.content import Content

from slotline.backends.changes.disk_state import DiskState
from slotline.backends.preview.live import AppView
from slotline.backends.slots.finding import Finding
from slotline.backends.slots.plans.plan import Plan
from slotline.backends.slots.reading import descriptions
from slotline.backends.slots.reading.status import Status
from slotline.config import ORIGINAL
from slotline.screens import text
from slotline.screens.text import QUIET
from slotline.stash.record import original_of
from slotline.system import paths
from slotline.system.errors import SlotlineError

HEADER = ("", "HARNESS", "APPLIES TO", "DRAWN BY", "OLD LINE, KEPT", "", "FILE")
_SCOPES = {"user": "all projects", "project": "project, shared", "local": "project, yours"}
_OWNERS = {"none": "nothing yet", "script": "your script", "inline": "your command"}
_SEVERITY = ("error", "warning", "note")


def switch(on: bool) -> Content:
    return text.cell("● on", "bold $success") if on else text.cell("○ off", QUIET)


def row(status: Status, roomy: bool, scopes: bool) -> tuple[Content, ...]:
    """A column that is empty in every row is left out. Without `scopes`, the scope's is."""
    slot, original = status.slot, status.state and status.state.original
    stashed = original and original["text"] is not None
    owner = " › ".join(status.hosts) or status.owner
    return (
        switch(status.on),
        text.cell(slot.title if slot.profile else slot.harness.title, "bold"),
        text.cell(_SCOPES[slot.scope] if scopes else "", QUIET),
        text.cell(
            _OWNERS.get(owner, owner), "$primary" if status.on else QUIET * (owner == "none")
        ),
        text.cell(descriptions.describe(slot.harness, original) if original and stashed else ""),
        _mark(status),
        text.cell(paths.tilde(slot.path) if roomy else "", QUIET),
    )


def _mark(status: Status) -> Content:
    if not status.findings:
        return text.cell(status.slot.harness.caveat, QUIET)
    worst = min(status.findings, key=lambda finding: _SEVERITY.index(finding.level))
    more = f" +{len(status.findings) - 1}" * (len(status.findings) > 1)
    return text.marked(worst.level, worst.mark + more)


def details(status: Status, roomy: bool) -> Iterator[Content]:
    """Paragraphs, the most pressing first. Without room, what `D` shows too is left out."""
    slot, state = status.slot, status.state
    for finding in status.findings:
        keys = _keys_for(finding, status)
        yield text.finding(finding._replace(remedy="")) + keys if keys else text.finding(finding)
    if caveat := slot.harness.caveat:
        why = "" if slot.harness.verified else f" ({slot.harness.evidence})"
        yield text.marked("note", f"{caveat.capitalize()}{why}, so it is taken only by itself.")
    if state is None:
        return
    if tool := status.importable:
        yield text.hint("", "i", f" previews your {tool} layout as slotline's own lines.")
    if len(status.hosts) > 1:
        yield _labelled("Hosts, top row first", " › ".join(status.hosts))
    if roomy:
        yield _labelled(
            "In the slot",
            state.command or descriptions.describe(slot.harness, state.as_displaced()),
        )
    for chain in (state.chain, *reversed(state.waiting_with_original)):
        if chain and not chain[0].is_lost:
            label = "Stash" if chain is state.chain else "Stash, waiting for your decision"
            yield _labelled(label, original_of(chain)["text"] or "The slot was empty.")
    if roomy and slot.harness.reload:
        yield _labelled("After a change", slot.harness.reload)


def _keys_for(finding: Finding, status: Status) -> Content | None:
    """The finding's remedy as keys of this screen, or None if it has no keys."""
    if finding.code in ("drift", "wrong_harness"):
        return text.hint(" ", "h", " puts it back; to keep it, set it in the editor's options.")
    if finding.code == "dead_launcher" and not status.slot.shared:
        return text.hint(" ", "h", " writes the new path.")
    if finding.code == "dead_host":
        return text.hint(" ", "X", " takes it out of the slot.")
    if finding.code == "taken" and status.state and status.state.waiting_original:
        return (
            text.hint(" ", "space", f" {descriptions.on_again(status.slot)}, ")
            + text.hint("", "b", " restores the stash, and ")
            + text.hint("", "x", " discards it.")
        )
    return None


def _labelled(label: str, value: str) -> Content:
    return Content.assemble((label, "bold"), "  ", text.text(value))


def what_space_does(view: AppView) -> Content:
    """What Space will do, and what becomes of the original."""
    status, title = view.status, view.status.slot.title
    if status.on:
        said = f" turns the bar off in {title}, and puts back exactly what was there."
    else:
        said = f" adds the bar below to {title}. {_fate_of_original(view)}"
    return Content.assemble(("Space", text.KEY), text.text(said))


def _fate_of_original(view: AppView) -> str:
    preview, state = view.preview, view.status.state
    rows, most = view.bar.rows, preview.viewport.most_rows
    if preview.original is None:
        had = state and state.value is not None
        return f"Space again {'puts back what is there now' if had else 'takes it out'}."
    if not preview.shows_original:
        return "Your old line is hidden, as you chose, and comes back when you turn this off."
    if most and sum(row.line != ORIGINAL for row in rows) >= most:
        return "That leaves no row for your old line, which comes back when you turn this off."
    last = preview.config.placements(preview.harness.id)[-1].line == ORIGINAL
    return f"Your old line stays, {'under' if last else 'with'} the new rows."


CHANGE_TITLE = text.text("The edit that Space makes", "bold")


def change(plan: Plan | SlotlineError | None, context: bool) -> Content:
    if plan is None:
        return text.text("…", QUIET)
    if isinstance(plan, SlotlineError):
        return text.marked("error", plan)
    body = text.diff(plan.diff(), context) or text.text("The settings file stays as it is.", QUIET)
    return text.rows([*(text.marked("warning", one) for one in plan.warnings), body])


def aside(on_disk: DiskState) -> Content:
    """Notes that belong to no row of the list."""
    said = [text.marked("error", damage) for damage in on_disk.slots.damaged_records]
    for reason in dict.fromkeys(one.reason for one in on_disk.no_slot):
        titles = ", ".join(one.title for one in on_disk.no_slot if one.reason == reason)
        said.append(text.text(f"No slot in {titles}: {reason}.", QUIET))
    return text.rows(said)


def welcome(on_disk: DiskState) -> Content:
    titles = dict.fromkeys(one.slot.harness.title for one in on_disk.slots.statuses)
    return text.rows(
        [
            text.text("No coding agent with a status line was found.", "bold"),
            text.NOTHING,
            text.text("Install one and start it once, and it appears here by itself:"),
            text.text(", ".join(titles) + ".", "$primary"),
            text.NOTHING,
            text.hint("If yours is installed already, ", ":on", " takes its slot by name."),
            text.hint("Meanwhile, ", "e", " opens the line editor, and the preview follows."),
        ]
    )
