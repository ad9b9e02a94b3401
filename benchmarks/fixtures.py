"""What the contenders read: repositories, sessions and settings files."""

import json
import os
import subprocess
import time
import uuid
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from benchmarks import ROOT
from benchmarks.install import program

PAYLOADS = ROOT / "tests" / "payloads"
FOLDER = "storefront"
BRANCH = "fix-login"
TODO, AGENT_TASK, PROGRAM = "Fix the login", "Find the callers", "pytest"
KB = 1_000
MB = 1_000_000

_GIT_ENV = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
_GIT_OPTIONS = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com", "-c", "gc.auto=0"]
_FILES_PER_FOLDER = 50
_EDITED_FOLDERS = 4
_SOURCE = "user = login()\n" * 100


def git(root: Path, *arguments: str) -> bytes:
    command = [program("git"), *_GIT_OPTIONS, *arguments]
    return subprocess.run(
        command, cwd=root, env=_GIT_ENV, check=True, stdout=subprocess.PIPE
    ).stdout


def repository(parent: Path, files: int) -> Path:
    """A branch one commit ahead, with one staged, one edited and one untracked file."""
    root = parent / FOLDER
    # Git distrusts a file as new as the index, and would read it again at every status.
    earlier = time.time() - 3600
    for number in range(files):
        folder, index = divmod(number, _FILES_PER_FOLDER)
        path = root / f"package{folder}" / f"module{index}.py"
        if index == 0:
            path.parent.mkdir(parents=True)
        # Status reads only files that are edited, and empty ones are the quickest to make.
        path.write_text(_SOURCE if folder < _EDITED_FOLDERS else "")
        os.utime(path, (earlier, earlier))
    git(root, "init", "--quiet", "--initial-branch=main")
    commit_all(root)
    git(root, "switch", "--quiet", "--create", BRANCH, "--track", "main")
    git(root, "commit", "--allow-empty", "--message=Go ahead")
    for name in ("package0/module0.py", "package0/module1.py", "notes.txt"):
        (root / name).write_text("changed\n")
        os.utime(root / name, (earlier + 1, earlier + 1))
    git(root, "add", "package0/module0.py")
    return root


def commit_all(root: Path) -> None:
    git(root, "add", ".")
    git(root, "commit", "--quiet", "--message=Work")


def source_file(root: Path, number: int) -> Path:
    """One of the repository's files that have something in them."""
    index, folder = divmod(number, _EDITED_FOLDERS)
    return root / f"package{folder}" / f"module{index % _FILES_PER_FOLDER}.py"


def edit(file: Path) -> None:
    """Add a line, by writing a new file in the old one's place, as agents do."""
    new = file.with_suffix(".tmp")
    new.write_text((file.read_text() if file.exists() else "") + "print(user)\n")
    new.replace(file)


def settings(size: int) -> bytes:
    """Claude Code settings of about `size` bytes, with the slot after all there is to scan."""

    def document(hooks: int) -> bytes:
        entries = [
            {"matcher": f"Tool{n:06}", "hooks": [{"type": "command", "command": f'lint "{n:06}"'}]}
            for n in range(hooks)
        ]
        slot = {"type": "command", "command": "echo original"}
        return json.dumps({"hooks": {"Stop": entries}, "statusLine": slot}, indent=2).encode()

    return document(size // (len(document(2)) - len(document(1))))


class Session:
    """A Claude Code session in a repository, built from a captured payload and transcript."""

    def __init__(self, folder: Path, repo: Path, transcript_size: int) -> None:
        self.repo = repo
        self.id = name = str(uuid.uuid4())
        self._transcript = folder / f"{name}.jsonl"
        self._payload = _sample("claude-captured-after-turn.json")
        self._payload.update(session_id=name, transcript_path=str(self._transcript), cwd=str(repo))
        self._payload["workspace"].update(current_dir=str(repo), project_dir=str(repo))
        self._turn = _turn_template()
        self._turns = 0
        self.add_turns(transcript_size // len(self._turn))

    def payload(self) -> bytes:
        """The next payload. As in a real session, no two are the same."""
        self._payload["cost"]["total_duration_ms"] += 317
        return json.dumps(self._payload, separators=(",", ":")).encode() + b"\n"

    def add_turns(self, count: int) -> None:
        with self._transcript.open("a", encoding="utf-8") as transcript:
            for number in range(self._turns, self._turns + count):
                transcript.write(self._turn.replace("<turn>", f"{number:06}"))
        self._turns += count

    def spend(self, dollars: float) -> str:
        """Raise the session's cost, and return it as a bar shows it."""
        total = self._payload["cost"]["total_cost_usd"] = (
            self._payload["cost"]["total_cost_usd"] + dollars
        )
        return f"${total:.2f}"

    def get_busy(self, agents: int) -> None:
        """Begin a turn with a list of todos, that many running subagents and a running command."""
        todos = [
            {"content": TODO, "status": "in_progress"},
            {"content": "Test", "status": "pending"},
        ]
        self._add_call("todos", "TodoWrite", {"todos": todos})
        self._add_result("todos")
        for number in range(agents):
            self._add_call(f"agent{number}", "Agent", {"description": AGENT_TASK})
            self._add_result(f"agent{number}", status="async_launched", agentId=f"a{number}")
            file = self._agent_file(number)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(self._turn.replace("<turn>", f"agent{number}"), "utf-8")
            file.with_suffix(".meta.json").write_text(json.dumps({"toolUseId": f"agent{number}"}))
        self.next_command()

    def next_command(self) -> None:
        """End the running command, and start another."""
        self._add_result(f"call{self._turns}")
        self._turns += 1
        self._add_call(f"call{self._turns}", "Bash", {"command": f"{PROGRAM} -q"})

    def add_agents_turn(self, number: int) -> None:
        with self._agent_file(number).open("a", encoding="utf-8") as transcript:
            transcript.write(self._turn.replace("<turn>", f"agent{number}-{self._turns}"))

    def _agent_file(self, number: int) -> Path:
        return self._transcript.with_suffix("") / f"subagents/agent-a{number}.jsonl"

    def _add_call(self, id: str, name: str, given: dict[str, Any]) -> None:
        reply = json.loads(self._turn.replace("<turn>", id).splitlines()[1])
        block = {"type": "tool_use", "id": id, "name": name, "input": given}
        reply["message"].update(content=[block], stop_reason="tool_use")
        self._add_row(reply)

    def _add_result(self, id: str, **details: str) -> None:
        block = {"type": "tool_result", "tool_use_id": id, "content": "1 passed\n" * 200}
        self._add_row({"type": "user", "message": {"content": [block]}, "toolUseResult": details})

    def _add_row(self, row: dict[str, Any]) -> None:
        now = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        with self._transcript.open("a", encoding="utf-8") as transcript:
            transcript.write(json.dumps(row | {"timestamp": now}, separators=(",", ":")) + "\n")

    def add_rate_limits(self) -> None:
        limits = _sample("claude-built-full.json")["rate_limits"]
        for limit in limits.values():
            limit["resets_at"] = int(time.time()) + 7200  # A window that is over may be left out.
        self._payload["rate_limits"] = limits

    def outdate_git(self) -> None:
        """Do what a commit does to a cache of git facts."""
        now = time.time_ns()  # The kernel's own "now" can be the same for 4 ms.
        for name in ("index", f"refs/heads/{BRANCH}"):
            os.utime(self.repo / ".git" / name, ns=(now, now))


def _sample(name: str) -> dict[str, Any]:
    payload: dict[str, Any] = json.loads((PAYLOADS / name).read_bytes())
    return payload


def _turn_template() -> str:
    """A prompt and its reply, about 4 kB. Ids differ by turn, since readers skip repeated ones."""
    captured = (PAYLOADS / "claude-captured-transcript.jsonl").read_bytes()
    records = {record["type"]: record for record in map(json.loads, captured.splitlines())}
    prompt, reply = records["user"], records["assistant"]
    prompt["uuid"] = reply["parentUuid"] = "prompt-<turn>"
    prompt["message"]["content"] = 'assert login("user").redirect == "/home"\n' * 50
    reply["uuid"] = reply["requestRef"] = reply["message"]["id"] = "reply-<turn>"
    return "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in (prompt, reply))
