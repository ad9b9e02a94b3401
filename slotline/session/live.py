"""The live sessions, each in the state that its harness's files and process have at this moment."""

from __future__ import annotations

import os

from slotline import harnesses
from slotline.session import register
from slotline.session.memory import stored_facts
from slotline.session.sources import Sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts
    from slotline.session.register import Entry

STATES = ("waiting", "working", "idle", "unknown")


class LiveSession:
    """One running harness's session. What is unknown is None.

    Attributes:
        harness: Its id.
        state: One of `STATES`.
        since: When that state began, in Unix seconds.
        folder: Where it works now.
        project: The folder of its repository, or else the one that it started in.
        pane: Its tmux pane's id.
    """

    def __init__(self, entry: Entry, facts: Facts, state: str, since: float | None) -> None:
        self.entry, self.facts = entry, facts
        self.harness = entry["harness"]
        self.session_id: str = facts["session_id"]
        self.state, self.since = state, since
        self.folder: str | None = facts.get("cwd") or facts.get("launch_dir")
        self.project = entry["project"]
        self.pane = entry["pane"] and entry["pane"][1]

    @property
    def name(self) -> str:
        """The last name of its project's folder or, with none, its harness's id."""
        return os.path.basename(self.project or "") or self.project or self.harness


def live_sessions(now: float, but: Sources | None = None) -> list[LiveSession]:
    """Those that wait come first, and of those the one that has waited longest."""
    own = but and (but.harness.id, but.facts.get("session_id"))
    known: dict[str, Harness | None] = {}
    found = []
    for entry in register.entries(now):
        if (id := entry["harness"], entry["facts"]["session_id"]) == own:
            continue
        known[id] = harness = known.get(id) or harnesses.find(id)
        if harness:
            facts = stored_facts(id, entry["facts"]["session_id"]) | entry["facts"]
            found.append(LiveSession(entry, facts, *_state(harness, entry, facts, now)))
    return sorted(found, key=_urgency)


def sample_sessions(now: float) -> list[LiveSession]:
    """Made-up ones, for a preview."""
    states = {"billing": "waiting", "docs": "working", "api": "working", "site": "idle"}
    entry: Any = {"harness": "claude", "pane": None}
    return [
        LiveSession(entry | {"project": name}, {"session_id": name}, state, now - 125)
        for name, state in states.items()
    ]


def sources_of(entry: Entry, facts: Facts, now: float) -> Sources:
    """For looking at a session from outside. It may be of another profile than ours."""
    sources = Sources(harnesses.get(entry["harness"]), facts, b"{}", now, preview=True)
    sources.harness_folder = entry["profile"]
    return sources


def _urgency(session: LiveSession) -> tuple[int, float]:
    # The others keep their places, which they would not if they went by `since` too.
    waits = session.state == "waiting" and session.since
    return STATES.index(session.state), waits or session.entry["registered"]


def _state(harness: Harness, entry: Entry, facts: Facts, now: float) -> tuple[str, float | None]:
    if said := harness.says_state(facts):
        return said
    if not harness.recorded:
        return "unknown", None
    process: Facts = {"pid": entry["pid"], "started_at": entry["registered"]}
    activity = sources_of(entry, process | facts, now).activity()
    state, seconds = activity.state, activity.seconds
    ages = [call.seconds for call in activity.calls if not call.background]
    ages += [agent.seconds for agent in activity.agents if agent.status == "running"]
    if state == "working" and ages and harness.may_ask_unseen(facts):
        state = _state_in_title(harness, entry)
        seconds = ages[0] if state == "waiting" else seconds
    elif state is None and facts.get("in_turn") is False:
        state = "idle"  # It has no transcript until its first prompt.
    return state or "unknown", None if not state or seconds is None else round(now - seconds, 3)


def _state_in_title(harness: Harness, entry: Entry) -> str | None:
    if not (harness.title_marks and (pane := entry["pane"])):
        return None
    from slotline.system import tmux

    title = tmux.panes(pane[0], "pane_title").get(pane)
    return harness.read_title(title[0])[0] if title else None
