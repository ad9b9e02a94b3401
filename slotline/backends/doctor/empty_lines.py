"""Why a placed line draws nothing."""

from collections.abc import Iterator

from slotline.backends.changes import catalogue
from slotline.backends.preview.bar import SlotPreview
from slotline.backends.slots.finding import Finding
from slotline.components.base import BUILT_IN
from slotline.config import ORIGINAL
from slotline.config.model import ConfiguredComponent
from slotline.system import paths

# For a subject whose components share one reason to be missing from a session.
_NOT_IN_SESSION = {
    "limits": "has no quota, which comes with a subscription and after the first reply",
    "context": "has no context figure, which comes with the first reply",
}
_NOT_AT_PRESENT = {
    "activity/state": "the transcript does not tell whether a turn is going on",
    "activity/tool": "no tool is running",
    "activity/tools": "no tool has been used yet",
    "activity/todo": "all its todos are done",
    "activity/skill": "no skill is in use",
}


def explain(shown: SlotPreview) -> Iterator[Finding]:
    """A note for each line with no row. The original and connectors are checked as they run."""
    config, harness = shown.config, shown.harness
    if shown.connector:
        return
    for placement in config.placements(harness.id):
        line = config.line(placement.line)
        if placement.hidden or not line or line.name == ORIGINAL or line.source == "connector":
            continue
        components = config.components_of(line)
        if shown.values(components):
            continue
        by_reason: dict[str, list[str]] = {}
        for component in components:
            by_reason.setdefault(_reason(shown, component), []).append(component.name)
        reasons = [f"{reason} ({', '.join(names)})" for reason, names in by_reason.items()]
        message = f"{line.name} draws nothing: {'; '.join(reasons) or 'it has no components'}."
        remedy = "Its row shows once it has a value."
        if all(catalogue.lacking(component, [harness]) for component in components):
            remedy = f"`slotline lines off {line.name} --harness {harness.id}` takes it out."
        yield Finding("empty", message, remedy)


def _reason(shown: SlotPreview, component: ConfiguredComponent) -> str:
    if component.plugin:
        return "its plugin returned nothing"
    if catalogue.lacking(component, [shown.harness]):
        return f"{shown.harness.title} does not report this"
    subject, needs = component.use.partition("/")[0], BUILT_IN[component.use].needs
    if "activity" in needs or "skills" in needs:
        return _why_no_activity(shown, component.use)
    if needs and shown.session.facts.keys().isdisjoint(needs):
        session = "the latest session" if shown.session.seen else "the sample session"
        return f"{session} {_NOT_IN_SESSION.get(subject, 'does not report this')}"
    if subject == "git" and not shown.sources.repository():
        return "the session's folder is in no git repository"
    if subject == "jj":
        return "jj reports no change in the session's folder"
    if subject == "limits":
        return "its window has been reset since the latest session was told of it"
    return "there is nothing to show at present"


def _why_no_activity(shown: SlotPreview, use: str) -> str:
    harness, transcript = shown.harness, shown.sources.transcript()
    if harness.recorded and not (transcript and transcript.reader.stamp):
        return "the latest session has no transcript, which comes with the first prompt"
    if transcript and not transcript.summary:
        cause = "is long, and is still being read" if transcript.is_behind else "cannot be read"
        return f"{paths.tilde(transcript.path)} {cause}"
    if use == "activity/todo" and not shown.sources.activity().todos:
        hint = f", and {harness.without_todos}" if harness.without_todos else ""
        return f"the latest session has made no todos{hint}"
    return _NOT_AT_PRESENT.get(use, "no subagent is running")
