"""A session's transcript: the file of JSON rows in which its harness records what happens.

`reader` feeds each new row to the harness's dialect, which tells a `Summary` what the row means.
Only the summary is kept. `activity` shows it as it stands now.
"""

from __future__ import annotations

from slotline.transcript import dialects
from slotline.transcript.reader import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness
    from slotline.harnesses.facts import Facts
    from slotline.transcript.dialects import AgentFile
    from slotline.transcript.summary import Summary

# More new transcript than this is read in the background.
MOST_NEW_BYTES = 3 << 20
# Opening a file and keeping its summary takes about as long as reading this much of it.
_LEAST_BYTES = 16 << 10


def find(harness: Harness, facts: Facts, profile: str | None = None) -> Transcript | None:
    """`profile` is the harness's folder, if that is not the one of our own environment."""
    path = dialects.of(harness).locate(profile or harness.folder(), facts)
    return Transcript(harness, path) if path else None


class Transcript:
    """What is missing, or is still being read in the background, is None."""

    def __init__(self, harness: Harness, path: str, most_bytes: float = MOST_NEW_BYTES) -> None:
        self.path = path
        self.dialect = dialects.of(harness)
        self._harness = harness
        self._bytes_left = most_bytes
        self._agent_files: dict[str, AgentFile] | None = None
        self.reader = Reader(path, self.dialect)
        self.summary = self._read(self.reader)

    @property
    def is_behind(self) -> bool:
        """Whether some of it has been left to the background."""
        return self._bytes_left < 0

    def agent_files(self) -> dict[str, AgentFile] | None:
        """What each subagent's own transcript comes to, by its path."""
        folder = self.dialect.agent_folder(self.path)
        if self._agent_files is None and folder:
            from slotline.transcript.subagents import read_agent_files

            self._agent_files = read_agent_files(folder, self.read_agent)
        return None if self.is_behind else self._agent_files or {}

    def files_of(self, calls: set[str]) -> dict[str, AgentFile]:
        """The same for the agents that these calls started, and nothing while it is behind."""
        if not (calls and (folder := self.dialect.agent_folder(self.path))):
            return {}
        from slotline.transcript.subagents import read_files_of

        files = read_files_of(calls, folder, self.read_agent)
        return {} if self.is_behind else files

    def totals(self) -> list[int] | None:
        """The tokens of the session and its subagents, in the order of `Summary.tokens`."""
        if not self.summary or (files := self.agent_files()) is None:
            return None
        every = [self.summary.tokens, *[one["tokens"] for one in files.values()]]
        return [*map(sum, zip(*every, strict=True))]

    def read_agent(self, path: str) -> Summary | None:
        return self._read(Reader(path, self.dialect, parent=self.reader))

    def _read(self, reader: Reader) -> Summary | None:
        """Catch up, if there is time for that."""
        if reader.stamp is None:
            return None
        had_time = not self.is_behind
        self._bytes_left -= reader.unread and max(reader.unread, _LEAST_BYTES)
        if not (self.is_behind and reader.unread):
            return reader.catch_up()
        if had_time:
            self._read_in_background()
        return None

    def _read_in_background(self) -> None:
        from slotline import system
        from slotline.jobs.job import Job

        argv = system.module_argv(__name__, self._harness.id, self.path)
        job = Job(f"transcript {self.path}", argv, patience=0)
        job.start()
        job.release()
