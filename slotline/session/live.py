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

    # An idle session's facts and its transcript's path and stamp, and the state that they came to.
    Idle = tuple[Facts, str, object, State]

STATES = ("waiting", "working", "idle", "unknown")
# A session stays idle until its transcript changes, so readers share what they have found of those.
# Any other state may change elsewhere, as in a title or a subagent's file.
_IDLE = "live/idle"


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
    stored: dict[int, Idle] = cache.load(_IDLE) or {}
    idle = {one["pid"]: stored[one["pid"]] for one in entries if one["pid"] in stored}
    sessions = [LiveSession(one, _state_of(one, idle, now)) for one in entries]
    if stored | idle != stored:
        cache.store(_IDLE, idle)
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


def _state_of(entry: Entry, idle: dict[int, Idle], now: float) -> State | None:
    """By its bridge's word, or else its process's, or else its transcript."""
    state = entry["reported"] or _process_state(entry) or _recorded_state(entry, idle, now)
    # Whatever it last said, a suspended process does no work. A prompt is still there after `fg`.
    return None if state and state[0] == "working" and entry["suspended"] else state


def _process_state(entry: Entry) -> State | None:
    if "process_file" not in entry["facts"]:  # Its harness need not be loaded, then.
        return None
    return harnesses.get(entry["harness"]).process_state(entry["facts"])


def _recorded_state(entry: Entry, idle: dict[int, Idle], now: float) -> State | None:
    """What `idle` has of it, if that still holds. Or else its transcript is read."""
    if known := idle.get(entry["pid"]):
        facts, path, stamp, was = known
        if facts == entry["facts"] and stamp == cache.stamp(path):
            return was
    if not harnesses.get(entry["harness"]).recorded:
        return None
    session = LiveSession(entry)
    process: Facts = {"pid": entry["pid"], "started_at": entry["registered"]}
    sources = session.sources(now, process | session.facts)
    state = _read_state(entry, sources)
    if state and state[0] == "idle" and (transcript := sources.transcript()):
        idle[entry["pid"]] = entry["facts"], transcript.path, transcript.reader.stamp, state
    return state


def _read_state(entry: Entry, sources: Sources) -> State | None:
    """The state that its own bar would show, corrected by what the register knows."""
    activity, transcript = sources.activity(), sources.transcript()
    state, seconds, summary = activity.state, activity.seconds, transcript and transcript.summary
    under_way = [call.seconds for call in activity.calls if not call.background]
    under_way += [agent.seconds for agent in activity.agents if agent.status == "running"]
    if state == "working" and under_way and sources.harness.may_ask_unseen(sources.facts):
        state = _state_in_title(sources.harness, entry)
        seconds = under_way[0] if state == "waiting" else seconds
    elif sources.facts.get("in_turn") is False:
        state = state if transcript else "idle"  # It has none until its first prompt.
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
