"""The disk and the programs that a Context gets its values from, each with a time limit."""

from __future__ import annotations

import os
import time

from slotline.session.memory import SessionMemory
from slotline.system import paths
from slotline.system.quickjson import is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts
    from slotline.jobs.query import Query
    from slotline.session.memory import Use
    from slotline.transcript import Transcript
    from slotline.transcript.activity import Activity
    from slotline.usage.quotas import Reading
    from slotline.vcs.git.repository import Repository

# All of a render's waits for git and its like share this. What takes longer is taken to hang.
WAIT_S = 2.0
LEAST_WAIT_S = 0.08
_LATE_TICK_S = 0.3  # By how much a timer's render may come late.
# Set for what `doctor` or a preview runs, whose session must not be remembered as a real one.
REHEARSAL = "SLOTLINE_REHEARSAL"


class Sources:
    """With `preview`, its commands are run apart from a real session's, and keep their stderr."""

    def __init__(
        self, harness: Harness, facts: Facts, payload: bytes, now: float, preview: bool = False
    ) -> None:
        self.harness = harness
        self.facts = facts
        self.payload = payload
        self.secret: str = facts.get("session_name", "")  # It may be the first prompt.
        self.now = now
        self.preview = preview
        self.cwd: str | None = facts.get("cwd") or facts.get("launch_dir") or _own_folder()
        self.memory = SessionMemory(harness, facts)
        # Which runs of a command are one session's, and so go one at a time.
        self.key = f"{harness.id} {'(preview)' if preview else facts.get('session_id') or self.cwd}"
        self.commands: dict[Any, Any] = {}  # The custom commands that have been started.
        self.failures: dict[str, str] = {}  # By command.
        self.harness_folder: str | None = None  # For a preview of another profile than this one.
        # What custom commands are given. A preview keeps its folder and its sample from them.
        self.for_commands = self
        self.patience = WAIT_S  # It is less where the harness would not wait so long.
        self.others: list[Any] | None = None  # The other live sessions, if they have been read.
        self.slot_value: dict[str, Any] = {}
        self.doubts = 0  # How many values it has given that may be old or wrong.
        self._is_hurried = False
        self._deadline: float | None = None
        self._known: dict[str, Any] = {}

    def project(self) -> str:
        """The folder whose settings the harness has read."""
        for folder in (self.facts.get("project_dir"), self.cwd):
            if folder and os.path.isdir(folder):
                return str(folder)
        return paths.home()

    def variables(self) -> dict[str, str]:
        """What a command's environment lacks. In a real render the harness has set it all."""
        if not self.preview:
            return {}
        return self.harness.variables(self.project(), self.facts) | {REHEARSAL: "1"}

    def context_use(self) -> Use:
        return self.memory.context_use(self.transcript, self.now)

    def spent(self, days: int) -> float | None:
        """What all sessions have spent in that many days, today being the last."""
        return self.memory.spent(days, self.now)

    def quotas(self) -> dict[str, Reading]:
        """The newest reading of each quota that the session has."""
        if "quotas" not in self._known:
            self._known["quotas"] = self.memory.newest_quotas(self.now)
        readings: dict[str, Reading] = self._known["quotas"]
        return readings

    def repository(self) -> Repository | None:
        if "git" not in self._known:
            self._known["git"] = self._find_repository()
        repository: Repository | None = self._known["git"]
        return repository

    def _find_repository(self) -> Repository | None:
        from slotline.vcs.git import repository as git

        def find(folder: str) -> Repository | None:
            return git.find(folder, self._ask, self.moved_at, self._is_idle, self.doubt)

        found = find(folder) if (folder := self._folder()) else None
        # A harness may go on naming the main checkout while it works in a worktree.
        named, branch = self.facts.get("worktree_path"), self.facts.get("branch")
        if found and found.worktree:
            return found
        if found and branch and not named and branch != found.branch:
            from slotline.vcs.git.worktrees import worktree_on

            named = worktree_on(found.common_folder, branch)
        if named and os.path.isdir(named):
            other = find(os.path.realpath(named))
            if other and (not found or other.common_folder == found.common_folder):
                return other
        return found

    def jj_change(self) -> list[str] | None:
        """The working copy's change id, bookmarks and description."""
        from slotline.vcs import jj

        folder = self._folder()
        return jj.change(folder, self._ask) if folder else None

    def transcript(self) -> Transcript | None:
        """None for a harness that keeps none, or a session whose file is not known."""
        if "transcript" not in self._known:
            self._known["transcript"] = None
            if self.harness.recorded:
                from slotline.transcript import find

                self._known["transcript"] = find(self.harness, self.facts, self.harness_folder)
        transcript: Transcript | None = self._known["transcript"]
        return transcript

    def activity(self) -> Activity:
        if "activity" not in self._known:
            self._known["activity"] = self._find_activity()
        activity: Activity = self._known["activity"]
        return activity

    def shows_work(self) -> bool:
        """Whether activity has been drawn, and may change with no change in the payload."""
        shown = self._known.get("activity")
        return bool(shown and (shown.state == "working" or self.facts.get("in_turn")))

    def _find_activity(self) -> Activity:
        if "made_up" in self.facts and "activity" in self.harness.gives():
            from slotline.transcript.sample import sample_activity

            return sample_activity(self.facts["made_up"], self.now)
        if report := self.facts.get("activity"):
            from slotline.transcript.reported import reported_activity

            return reported_activity(report, self.now, past=self.preview)
        from slotline.transcript.activity import activity_of

        return activity_of(self.transcript(), self.facts, self.now, past=self.preview)

    def _ask(
        self,
        argv: list[str],
        tag: Any,
        summarise: str | None,
        lasts: float = 0,
        since: float = 0,
        last: Any = None,
    ) -> Query:
        if (key := str(argv)) not in self._known:
            from slotline.jobs.query import Query

            self._known[key] = Query(
                argv, tag, summarise, self.wait_until(), self.doubt, lasts, since, last
            )
        query: Query = self._known[key]
        return query

    def moved_at(self) -> float:
        """Now, if the session has moved on since its last render, and so may have changed files."""
        if "moved" not in self._known:
            self._known["moved"] = time.time() if self.memory.has_moved() else 0.0
        moment: float = self._known["moved"]
        return moment

    def _is_idle(self, asked: float, delay: float) -> bool:
        """Whether git's answer from then will do, if a change must show within `delay`."""
        tick = self.slot_value.get(self.harness.slot.options.get("refresh_interval", ""))
        age = time.time() - asked
        # Without a timer there may be no later render to show the change.
        if not (tick and is_number(tick) and 0 <= age < delay - tick - _LATE_TICK_S):
            return False
        try:
            quiet_since = not self.moved_at() and self.activity().quiet_since
        except Exception:  # It costs only the components that show activity, which report it.
            return False
        # Git is asked ever more seldom after a turn, since a hook may still be changing files.
        return bool(quiet_since and age < asked - quiet_since)

    def doubt(self) -> None:
        """Have the item that is being drawn marked as one that may be old or wrong."""
        self.doubts += not self._is_hurried

    def wait_again(self) -> None:
        """For the app, which draws again and again: a short time limit, and the newest rows."""
        self.patience, self._is_hurried = LEAST_WAIT_S, True
        self.commands.clear()
        self._deadline = None
        self._known.pop("transcript", None)
        self._known.pop("activity", None)

    def wait_until(self) -> float:
        if self._deadline is None:
            self._deadline = time.time() + self.patience
        return self._deadline

    def _folder(self) -> str | None:
        """The current folder with its links resolved, from which repositories are looked for."""
        if not (self.cwd and os.path.isdir(self.cwd)):
            return None
        return self.cwd if self.cwd == _own_folder() else os.path.realpath(self.cwd)


def _own_folder() -> str | None:
    try:
        return os.getcwd()
    except OSError:  # It has been deleted.
        return None
