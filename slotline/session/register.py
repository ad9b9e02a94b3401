"""The register of live sessions: a cache file for each harness process, which a render writes.

An entry says where a session is, and `live` reads its state from there, since a session that waits
may never render again. Only a bridge always does, so only its word on the state is kept.
"""

from __future__ import annotations

import os

from slotline.session.memory import memory_name
from slotline.system import cache, liveness

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import TypedDict

    from slotline.harnesses.base import Harness, State
    from slotline.harnesses.facts import Fact, Facts
    from slotline.session.sources import Sources
    from slotline.system.liveness import Process
    from slotline.system.tmux import Pane

    class Entry(TypedDict):
        harness: str
        facts: Facts  # Those of `_OWN_FACTS`. The rest are in the session's memory.
        pane: Pane | None
        reported: State | None  # By its bridge.
        pid: int
        born: int
        registered: float
        profile: str  # The harness's folder.
        project: str | None
        suspended: bool  # As by Ctrl-Z. `entries` finds that out.


_FOLDER = "live"
# What leads to the session's files, and what two processes that have it open may differ in.
_OWN_FACTS: tuple[Fact, ...] = (
    "session_id",
    "transcript",
    "process_file",
    "in_turn",
    "heartbeat_s",
)


def note(sources: Sources) -> None:
    """Register the session of a real render. Nothing is written unless something has changed."""
    harness, facts = sources.harness, sources.facts
    stated = _stated_pid(harness, facts)
    if "session_id" not in facts:
        if stated:  # It has left its session, as for opencode's home screen.
            cache.remove(cache.path(_name(harness.id, stated)))
        return
    pid = stated or sources.memory.pid
    old: Entry | None = cache.load(_name(harness.id, pid)) if pid else None
    is_same = old and (old["facts"], old["pane"], old["reported"]) == _told(harness, facts)
    if old and is_same and liveness.is_still(pid, old["born"]):
        if "heartbeat_s" in facts:
            beat(harness.id, pid)
    elif stated:
        _write(sources, liveness.describe(stated))
    else:
        from slotline.system.lineage import program_above

        _write(sources, process := program_above())
        sources.memory.pid = process.pid if process else 0


def _told(harness: Harness, facts: Facts) -> tuple[Facts, Pane | None, State | None]:
    """The parts of an entry that can change from one render to the next."""
    own: Facts = {name: facts[name] for name in _OWN_FACTS if name in facts}
    return own, _pane(facts), harness.reported_state(facts)


def _write(sources: Sources, process: Process | None) -> None:
    if not process:
        return
    harness = sources.harness
    own, pane, reported = _told(harness, sources.facts)
    old: Entry | None = cache.load(name := _name(harness.id, process.pid))
    if old and (old["born"], old["facts"]["session_id"]) != (process.born, own["session_id"]):
        old = None
    entry: Entry = {
        "harness": harness.id,
        "facts": own,
        "pane": pane,
        "reported": reported,
        "pid": process.pid,
        "born": process.born,
        "registered": old["registered"] if old else sources.now,
        "profile": harness.folder(),
        "project": sources.memory.project(),
        "suspended": False,
    }
    cache.store(name, entry)
    if not old:
        entries(sources.now)  # Or the dead would pile up where no bar ever reads them.


def beat(harness_id: str, pid: int) -> None:
    """Say that a bridge's session is still on a screen."""
    try:
        os.utime(cache.path(_name(harness_id, pid)))
    except OSError:
        pass  # Its next render makes the entry.


def entries(now: float) -> list[Entry]:
    """Those of the sessions that are live. One whose process has gone is removed."""
    ours = f"{liveness.id_space()}."
    found = []
    for name in [f"{_FOLDER}/{one}" for one in cache.names_in(_FOLDER) if one.startswith(ours)]:
        process = liveness.describe(pid) if (pid := _as_pid(name.rpartition(".")[2])) else None
        # One that does not load is left to its process, which may be writing it at this moment.
        entry: Entry | None = cache.load(name) if process else None
        if not process or (entry and entry["born"] != process.born):
            cache.remove(cache.path(name))
        elif entry and (process.is_suspended or not _has_lapsed(name, entry, now)):
            entry["suspended"] = process.is_suspended
            found.append(entry)
    return found


def prune_cache(sources: Sources) -> None:
    """After a session's first render. The live are spared: one may write nothing for a week."""

    def in_use() -> set[str]:
        live = entries(sources.now)
        memories = {memory_name(one["harness"], one["facts"]["session_id"]) for one in live}
        return memories | {_name(one["harness"], one["pid"]) for one in live}

    if sources.memory.is_new:
        cache.prune(in_use)


def _has_lapsed(name: str, entry: Entry, now: float) -> bool:
    """A bridge's process can outlive its screen, and a plugin can be unloaded."""
    if not (longest := entry["facts"].get("heartbeat_s")):
        return False
    stamp = cache.stamp(cache.path(name))
    return not stamp or now - stamp[0] / 1e9 > longest


def _name(harness_id: str, pid: int) -> str:
    """By the process, so that a session that is cleared or resumed replaces the one before it."""
    return f"{_FOLDER}/{liveness.id_space()}.{harness_id}.{pid}"


def _stated_pid(harness: Harness, facts: Facts) -> int:
    """The harness's process, by its own word or its bridge's. 0 if neither says."""
    given = os.environ.get(harness.pid_variable, "") if harness.pid_variable else ""
    return _as_pid(given or str(int(facts.get("pid", 0))))


def _as_pid(text: str) -> int:
    """0 for what cannot be a process's id."""
    return int(text) if text.isdecimal() and len(text) < 11 and int(text) < 1 << 31 else 0


def _pane(facts: Facts) -> Pane | None:
    if "tmux_server" in facts and "tmux_pane" in facts:
        return facts["tmux_server"], facts["tmux_pane"]
    get = os.environ.get
    if not ((server := get("TMUX")) and (pane := get("TMUX_PANE"))):
        return None
    # An editor that was started from a pane hands those two on to terminals of its own.
    if get("TERM_PROGRAM", "tmux") != "tmux" and not get("TERM", "").startswith(("tmux", "screen")):
        return None
    return server.rpartition(",")[0], pane
