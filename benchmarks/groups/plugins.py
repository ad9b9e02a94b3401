"""The richest preset on the harnesses whose plugin puts the activity in the payload."""

import json
import time
from typing import Any

from benchmarks import markers
from benchmarks.bench import PYTHON, Bench
from benchmarks.contender import Contender
from benchmarks.fixtures import AGENT_TASK, PAYLOADS, PROGRAM, TODO, Session
from benchmarks.groups.transcript import MANY_AGENTS, RICHEST
from benchmarks.report import Section, ratio_target
from benchmarks.timing import Sampler, interleave

HARNESSES = ("opencode", "pi")


class _PluginSession(Session):
    def __init__(self, bench: Bench, harness: str) -> None:
        super().__init__(bench.scratch, bench.repo, 0)
        captured = json.loads((PAYLOADS / f"{harness}-captured-after-turn.json").read_bytes())
        self._sent = captured | {"cwd": str(bench.repo), "width": 160, "activity": _activity()}

    def payload(self) -> bytes:
        self._sent["duration_ms"] = self._sent.get("duration_ms", 0) + 317
        return json.dumps(self._sent, separators=(",", ":")).encode() + b"\n"


def _activity() -> dict[str, Any]:
    started = int(time.time() * 1000)
    agent = {"type": "general", "description": AGENT_TASK, "started": started, "tokens": 16_000}
    tools = ("read", "edit", "bash", "grep", "glob", "write")
    return {
        "state": "working",
        "since": started,
        "calls": [{"name": "Bash", "target": PROGRAM, "started": started}],
        "tools": [{"name": name, "done": 12, "failed": 1, "stopped": 0} for name in tools],
        "agents": [agent | {"model": "claude-sonnet-4-5"}] * MANY_AGENTS,
        "todos": [{"title": TODO, "status": status} for status in ("in_progress", "pending")],
    }


def measure(bench: Bench) -> list[Section]:
    samplers: dict[str, Sampler] = {PYTHON: bench.python().cached}
    for harness in HARNESSES:
        home = bench.home()
        bench.command_line(home, "preset", RICHEST)
        bench.command_line(home, "on", harness)
        argv = [str(bench.tool.launcher), "render", harness]
        shows = [markers.DIRTY_BRANCH, *markers.ACTIVITY]
        samplers[harness] = Contender(argv, home.env, _PluginSession(bench, harness), shows).cached
    samples = interleave(samplers, bench.runs)
    targets = [
        ratio_target(f"`{RICHEST}` on {harness}", samples[harness].over(samples[PYTHON]), 1.5)
        for harness in HARNESSES
    ]
    note = f"With {MANY_AGENTS} subagents, a command and a todo in progress, all in the payload."
    return [Section("The richest preset, from a plugin", samples, targets, note)]
