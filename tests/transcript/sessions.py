"""A captured session, put where its harness would keep it, and played row by row."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from slotline import harnesses
from slotline.session.context import Context
from slotline.session.sources import Sources
from slotline.transcript import dialects
from tests import drawing
from tests.support import plain, write

CAPTURES = Path(__file__).parent / "captures"
NAMES = sorted(folder.name for folder in CAPTURES.iterdir() if folder.is_dir())
COPILOT_TODOS = [("Fix the greeting", "done"), ("Run the tests", "in_progress")]


class Session:
    """With `rows`, only that many of the transcript's have been written. `now` is a second on."""

    def __init__(self, name, rows=None):
        self.folder = CAPTURES / name
        self.harness = harnesses.find(name.partition("-")[0]) or harnesses.get(name)
        home = json.dumps(os.environ["HOME"])[1:-1]
        text = (self.folder / "payload.json").read_text()
        self.payload = json.loads(text.replace("/home/user", home))
        self.lines = next(self.folder.glob("*.jsonl")).read_bytes().splitlines(keepends=True)
        self.path = self._place(Path(os.environ["HOME"]))
        self.play(rows)

    def _place(self, home):
        if self.harness.id == "qwen-code":
            os.environ["QWEN_CODE_PROJECT_DIR"] = str(home / ".qwen/projects/project")
        if self.harness.id == "kimi-code":
            id = self.payload["sessionId"]
            entry = {"sessionId": id, "sessionDir": f"{home}/.kimi-code/sessions/wd_project/{id}"}
            write(home / ".kimi-code/session_index.jsonl", json.dumps(entry) + "\n")
        if self.harness.id == "codex":
            day = home / ".codex/sessions/2026/12" / ("30" if "fork" in self.folder.name else "31")
            for file in self.folder.rglob("*.jsonl"):
                write(day / file.name, file.read_bytes())
        dialect = dialects.of(self.harness)
        path = dialect.locate(self.harness.folder(), self.harness.read_facts(self.payload))
        if (self.folder / "subagents").exists():
            shutil.copytree(
                self.folder / "subagents", dialect.agent_folder(path), dirs_exist_ok=True
            )
        return Path(path)

    def play(self, rows=None):
        written = b"".join(self.lines[:rows])
        write(self.path, written)
        times = map(dialects.of(self.harness).time_of, map(json.loads, self.lines[:rows]))
        self.now = max(filter(None, times), default=0) + 1
        if self.harness.id == "copilot-cli" and rows is None:
            with closing(sqlite3.connect(self.path.parent / "session.db")) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS todos (title UNIQUE, status)")
                database.executemany("REPLACE INTO todos VALUES (?, ?)", COPILOT_TODOS)
        return self

    def append(self, *rows):
        with self.path.open("a") as file:
            file.writelines(json.dumps(row, separators=(",", ":")) + "\n" for row in rows)
        return self

    def process_says(self, file="session-state.json", **changes):
        """Claude Code's word on its process."""
        said = json.loads((self.folder / file).read_text()) | changes
        os.environ["CLAUDE_PID"] = str(said["pid"])
        write(f"{self.harness.folder()}/sessions/{said['pid']}.json", said)
        return self

    def context(self, preview=False):
        facts = self.harness.read_facts(self.payload)
        return Context(Sources(self.harness, facts, b"", self.now, preview))

    def rows(self, config='stack = ["activity", "subagents", "todos"]', columns=160):
        """The plain rows that a render would draw."""
        config = f'style = "plain"\n{config}'
        shown = drawing.preview(config, self.payload, columns, self.harness.id, now=self.now)
        shown.sources.preview = False
        bar = shown.draw()
        assert bar.errors == {}
        return plain("\n".join(row.text for row in bar.rows))


def told(ctx):
    """All that is known of a session's activity, as plain data."""
    activity = ctx.activity
    return {
        "state": activity.state,
        "calls": [(one.name, one.target) for one in activity.calls],
        "done": {one.name: one.done for one in activity.tools if one.done},
        "failed": {one.name: one.failed for one in activity.tools if one.failed},
        "stopped": {one.name: one.stopped for one in activity.tools if one.stopped},
        "agents": {one.description: one.status for one in activity.agents},
        "todos": [(one.title, one.status) for one in activity.todos],
        "skills": activity.skills,
        "mode": ctx.permission_mode,
    }


def running(ctx):
    """Whatever is shown as running."""
    activity = ctx.activity
    agents = [one.description for one in activity.agents if one.status == "running"]
    turn = [activity.state] if activity.state in ("working", "waiting") else []
    return [*turn, *(one.name for one in activity.calls), *agents]
