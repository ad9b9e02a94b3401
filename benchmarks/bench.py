"""What every group is given: scratch homes, a session, the baselines and slotline."""

import json
import os
import shlex
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks import fixtures, markers
from benchmarks.contender import Contender
from benchmarks.install import Tool, program
from benchmarks.timing import Run, spawn

PYTHON = "`python -c pass`"
FILES = 2_000
TRANSCRIPT_SIZE = 2 * fixtures.MB
SETTINGS = ".claude/settings.json"
CONFIG = ".config/slotline/config.toml"
# The call that slotline makes.
GIT_STATUS = shlex.split("--no-optional-locks status --porcelain=v2 --branch --show-stash -z")


@dataclass(frozen=True)
class Home:
    """A scratch home, and the whole environment of what runs in it."""

    path: Path
    env: dict[str, str]

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def slot_command(self) -> list[str]:
        """The command in Claude Code's slot, split and expanded as its shell would."""
        command = json.loads((self.path / SETTINGS).read_bytes())["statusLine"]["command"]
        words = shlex.split(command)
        return [str(self.path / word[2:]) if word.startswith("~/") else word for word in words]


class Bench:
    def __init__(self, scratch: Path, tool: Tool, runs: int, with_peers: bool) -> None:
        self.scratch = scratch
        self.tool = tool
        self.runs = runs
        self.with_peers = with_peers
        self.repo = fixtures.repository(scratch, FILES)
        self.session = self.new_session()

    def new_session(self, transcript_size: int = TRANSCRIPT_SIZE) -> fixtures.Session:
        return fixtures.Session(self.scratch, self.repo, transcript_size)

    def session_in_own_repository(self, files: int) -> fixtures.Session:
        folder = Path(tempfile.mkdtemp(dir=self.scratch))
        return fixtures.Session(folder, fixtures.repository(folder, files), TRANSCRIPT_SIZE)

    def home(self) -> Home:
        """Each contender has a home of its own, so that none finds another's caches."""
        path = Path(tempfile.mkdtemp(prefix="home-", dir=self.scratch))
        (path / ".claude").mkdir()
        (path / "tmp").mkdir()
        folders = [self.tool.launcher.parent, Path(program("git")).parent, "/usr/bin", "/bin"]
        env = {
            "HOME": str(path),
            "TMPDIR": str(path / "tmp"),
            "PATH": os.pathsep.join(dict.fromkeys(map(str, folders))),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
            "COLUMNS": "160",  # Wide enough that no component is dropped.
            "LINES": "40",
            "GIT_CONFIG_NOSYSTEM": "1",
            "CLAUDE_PID": str(os.getpid()),  # Claude Code names its process, which is registered.
        }
        return Home(path, env)

    def command_line(self, home: Home, *arguments: str) -> Run:
        return spawn([str(self.tool.launcher), *arguments], home.env, self.repo)

    def home_with_slotline(self, config: str | None = None, original: str | None = None) -> Home:
        home = self.home()
        if config is not None:
            home.write(CONFIG, f"version = 1\n{config}")
        if original is not None:
            slot = {"type": "command", "command": original}
            home.write(SETTINGS, json.dumps({"statusLine": slot}))
        self.command_line(home, "on", "claude")
        return home

    def slotline(
        self,
        config: str | None = None,
        *,
        original: str | None = None,
        session: fixtures.Session | None = None,
        shows: Sequence[str] = markers.SESSION,
    ) -> Contender:
        home = self.home_with_slotline(config, original)
        return Contender(home.slot_command(), home.env, session or self.session, shows)

    def other(self, *argv: str, shows: Sequence[str] = ()) -> Contender:
        return Contender(argv, self.home().env, self.session, shows)

    def python(self) -> Contender:
        """The baseline: the very interpreter that slotline's launcher names."""
        return self.other(str(self.tool.python), "-c", "pass")

    def git_status(self) -> Contender:
        return self.other(program("git"), *GIT_STATUS, shows=[fixtures.BRANCH])
