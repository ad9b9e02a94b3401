"""The live sessions, each in the state that its harness's files and process have at this moment."""

from __future__ import annotations

import os

from slotline import harnesses
from slotline.session.memory import stored_facts
from slotline.session.sources import Sources
from slotline.system import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness, State
    from slotline.harnesses.facts import Facts
    from slotline.session.register import Entry

    # By process: its entry's facts, its transcript and that file's stamp, when, and what was read.
    Readings = dict[int, tuple[Facts, str, object, float, State | None]]

STATES = ("waiting", "working", "idle", "unknown")
# Every bar reads every session, so they share what a transcript came to while it stays the same.
# An idle session stays idle then. Any other may change elsewhere, as in its title or a subagent.
_READINGS = "live/readings"
_SHARED_S = 0.5


class LiveSession:
    """One running harness's session. What is unknown is None.

    Attributes:
        harness: Its id.
        state: One of `STATES`.
        since: When that state began, in Unix seconds.
        project: The folder of its repository, or else the one that it started in.
        pane: Its tmux pane's id.
    """

    def __init__(self, entry: Entry, state: State | None = None) -> None:
        self.entry = entry
        self.harness = entry["harness"]
        self.session_id: str = entry["facts"]["session_id"]
        self.state, self.since = state or ("unknown", None)
        self.project = entry["project"]
        self.pane = entry["pane"] and entry["pane"][1]
        self._facts: Facts | None = None

    @property
    def name(self) -> str:
        """The last name of its project's folder or, with none, its harness's id."""
        return os.path.basename(self.project or "") or self.project or self.harness

    @property
    def folder(self) -> str | None:
        """Where it works now."""
        return self.facts.get("cwd") or self.facts.get("launch_dir")

    @property
    def facts(self) -> Facts:
        """Those of its latest render."""
        if self._facts is None:
            self._facts = stored_facts(self.harness, self.session_id) | self.entry["facts"]
        return self._facts

    def sources(self, now: float, facts: Facts | None = None) -> Sources:
        """For looking at it from outside. It may be of another profile than ours."""
        harness = harnesses.get(self.harness)
        sources = Sources(harness, facts or self.facts, b"{}", now, preview=True)
        sources.harness_folder = self.entry["profile"]
        return sources


def sessions_of(entries: list[Entry], now: float) -> list[LiveSession]:
    """Those that wait come first, and of those the one that has waited longest."""
    stored: Readings = cache.load(_READINGS) or {}
    readings = {one["pid"]: stored[one["pid"]] for one in entries if one["pid"] in stored}
    sessions = [
        LiveSession(one, one["reported"] or _look_up(one, readings, now)) for one in entries
    ]
    if stored | readings != stored:
        cache.store(_READINGS, readings)
    return sorted(sessions, key=_urgency)


def sample_sessions(now: float) -> list[LiveSession]:
    """Made-up ones, for a preview."""
    states = {"billing": "waiting", "docs": "working", "api": "working", "site": "idle"}
    entry: Any = {"harness": "claude", "facts": {"session_id": "made up"}, "pane": None}
    return [LiveSession(entry | {"project": name}, (states[name], now - 125)) for name in states]


def _urgency(session: LiveSession) -> tuple[int, float]:
    # The others keep their places, which they would not if they went by `since` too.
    waits = session.state == "waiting" and session.since
    return STATES.index(session.state), waits or session.entry["registered"]


def _look_up(entry: Entry, readings: Readings, now: float) -> State | None:
    """Its state by its process's own word, or else by its transcript."""
    harness = harnesses.find(entry["harness"]) if "process_file" in entry["facts"] else None
    if harness and (said := harness.process_state(entry["facts"])):
        return said
    if reading := readings.get(entry["pid"]):
        facts, path, stamp, read_at, state = reading
        lasts = 0 <= now - read_at < _SHARED_S or (state and state[0] == "idle")
        if lasts and facts == entry["facts"] and stamp == cache.stamp(path):
            return state
    if not ((harness := harnesses.find(entry["harness"])) and harness.recorded):
        return None
    session = LiveSession(entry)
    process: Facts = {"pid": entry["pid"], "started_at": entry["registered"]}
    sources = session.sources(now, process | session.facts)
    state = _recorded_state(harness, entry, sources)
    if transcript := sources.transcript():
        file = transcript.path, transcript.reader.stamp
        readings[entry["pid"]] = entry["facts"], *file, now, state
    return state


def _recorded_state(harness: Harness, entry: Entry, sources: Sources) -> State | None:
    activity, transcript, facts = sources.activity(), sources.transcript(), sources.facts
    state, seconds, summary = activity.state, activity.seconds, transcript and transcript.summary
    ages = [call.seconds for call in activity.calls if not call.background]
    ages += [agent.seconds for agent in activity.agents if agent.status == "running"]
    if state == "working" and ages and harness.may_ask_unseen(facts):
        state = _state_in_title(harness, entry)
        seconds = ages[0] if state == "waiting" else seconds
    elif facts.get("in_turn") is False:
        state = state or (None if transcript else "idle")  # It has none until its first prompt.
    elif state == "idle" and summary and summary.in_turn and summary.latest > entry["registered"]:
        # A bar gives up on a turn after a long silence. This one's process is known to be alive.
        return ("waiting", min(summary.questions.values())) if summary.questions else None
    return (state, None if seconds is None else round(sources.now - seconds, 3)) if state else None


def _state_in_title(harness: Harness, entry: Entry) -> str | None:
    if not (harness.title_marks and (pane := entry["pane"])):
        return None
    from slotline.system import tmux

    title = tmux.panes(pane[0], "pane_title").get(pane)
    return harness.read_title(title[0])[0] if title else None
