"""What each harness's rows mean. A dialect is a file here, named for its harness."""

from __future__ import annotations

import sys

from slotline.harnesses.facts import instant
from slotline.system import cache
from slotline.system.quickjson import dig, first_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping
    from typing import Any, TypedDict

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts
    from slotline.transcript.seen import Seen
    from slotline.transcript.summary import Ending, Summary

    Row = dict[str, Any]
    Read = Callable[[str], Summary | None]

    class AgentFile(TypedDict):
        """What a subagent's own transcript comes to."""

        stamp: tuple[int, int, int] | None
        call: str  # The id of the call that started the agent, or else the file's name.
        tokens: list[int]
        last_reply: int
        model: str | None


_ENDINGS: dict[object, Ending] = {"completed": "done", "failed": "failed"}


class Process:
    """What a harness says of its running self, outside the transcript. Any of it may be unknown.

    Args:
        started: Nothing that began before this time is still running.
        state: "working", "waiting", "idle", or "background" while only background commands run.
        since: When that state began.
    """

    def __init__(
        self, pid: object = None, started: object = None, state: str = "", since: object = None
    ) -> None:
        self.pid = pid if type(pid) is int and 0 < pid < 1 << 31 else None
        self.started = time_in(started) or 0.0
        self.state = state
        self.since = time_in(since)


class Dialect:
    noise: tuple[bytes, ...] = ()  # How rows begin that are large, and say nothing.
    # For a tool, the argument that names what it works on, and its kind in `targets.KINDS`.
    # Any other tool's arguments are never looked at.
    targets: Mapping[str, tuple[str, str]] = {}
    asking: tuple[str, ...] = ()  # The tools that wait for the person.
    # How long a turn with no tool and no new row is believed to go on. It is short where a turn
    # can be cancelled without a trace.
    longest_silence = 600

    def locate(self, profile: str, facts: Facts) -> str | None:
        """The transcript's path. `profile` is the harness's folder."""
        path: str | None = facts.get("transcript")
        return path

    def time_of(self, row: Row) -> float | None:
        return time_in(row.get("timestamp"))

    def read(self, row: Row, summary: Summary, seen: Seen) -> None:
        """Tell `summary` what the row means. A row of the wrong shape may raise."""
        raise NotImplementedError

    def finish(self, summary: Summary, path: str) -> None:
        """Called when the new rows have been read."""

    def process(self, path: str, facts: Facts, summary: Summary) -> Process:
        return Process()

    def complete_todos(self, path: str, facts: Facts, summary: Summary) -> None:
        """Give `summary`, for this render, a list that can change with no new row."""

    def agent_folder(self, path: str) -> str | None:
        """Where the subagents' own transcripts are, if they are read."""
        return None

    def complete_agent(self, agent: Row, path: str, file: AgentFile) -> Row:
        """`agent`, with what its own transcript adds."""
        return agent

    def follow_agent(self, id: str, agent: Row, path: str, read: Read) -> Row:
        """An agent of the transcript at `path`, where its own file is found by its id."""
        return agent

    def start_call(
        self, summary: Summary, id: str, name: str, arguments: object, queued: bool = False
    ) -> None:
        argument, kind = self.targets.get(name, ("", ""))
        target = None
        if kind and isinstance(value := dig(arguments, (argument,)), str):
            from slotline.transcript.targets import KINDS

            target = KINDS[kind](value) or None
        summary.start_call(id, name, target, queued)
        if name in self.asking:
            summary.ask(id)


def of(harness: Harness) -> Dialect:
    name = f"{__name__}.{harness.id.replace('-', '_')}"
    __import__(name)
    dialect: Dialect = sys.modules[name].DIALECT
    return dialect


def ending_of(status: object) -> Ending:
    return _ENDINGS.get(status, "stopped")


def tagged(notice: str, tag: str) -> str:
    """The text of the first `<tag>` in a notice."""
    return notice.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def tagged_count(notice: str, tag: str) -> int | None:
    """The number in the last `<tag>`, which follows whatever the agent itself wrote."""
    digits = notice.rpartition(f"<{tag}>")[2].partition("<")[0]
    return int(digits) if digits.isdecimal() and len(digits) < 15 else None


def read_json(file: str) -> Any:
    """A small file's value, or None."""
    try:
        return first_value(cache.read_bytes(file, 1 << 20) or b"0") or None
    except ValueError:
        return None


def description_of(path: str) -> object:
    """What a harness has written about a subagent, beside its transcript at `path`."""
    return read_json(path.removesuffix(".jsonl") + ".meta.json")


def time_in(value: object) -> float | None:
    """As `instant`, without importing `datetime` for the one form that transcripts use."""
    if not (isinstance(value, str) and value.endswith("Z") and value[10:11] == "T"):
        return instant(value)
    try:
        year, month, day = map(int, value[:10].split("-"))
        seconds = int(value[11:13]) * 3600 + int(value[14:16]) * 60 + float(value[17:-1])
    except ValueError:
        return None
    # Counted from March, so that a leap day is a year's last.
    year, month = (year - 1, month + 9) if month < 3 else (year, month - 3)
    days = year * 365 + year // 4 - year // 100 + year // 400 + (153 * month + 2) // 5 + day
    return instant((days - 719469) * 86400 + seconds)
