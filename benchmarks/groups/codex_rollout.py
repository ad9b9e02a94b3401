"""The richest preset on Codex CLI, as its rollout grows."""

import json
import os
import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from benchmarks import fixtures
from benchmarks.bench import PYTHON, Bench, Home
from benchmarks.contender import Contender
from benchmarks.groups.transcript import RICHEST, SIZES_MB, catch_up
from benchmarks.report import Section, flat_target, ratio_target
from benchmarks.timing import Sampler, interleave

CAPTURE = fixtures.ROOT / "tests/transcript/captures/codex-agents"
# Rows of the capture: a turn that starts three agents, and an agent's call that does not end.
TURN, CALL = slice(1, 29), 13
SHOWS = [fixtures.BRANCH, "exec_command tail", "job_wait"]


@dataclass
class Thread:
    """Stands in for a `fixtures.Session`."""

    session: fixtures.Session
    rollout: Path
    call: dict

    def __getattr__(self, name: str) -> object:
        return getattr(self.session, name)

    def payload(self) -> bytes:
        state = json.loads((CAPTURE / "payload.json").read_bytes())
        state["thread"] |= {"workspace": {"cwd": str(self.repo)}, "agent": {"state": "working"}}
        return json.dumps(state | {"server": {"pid": os.getpid()}}).encode()

    def next_call(self) -> None:
        ended = {"type": "custom_tool_call_output", "call_id": self.call["payload"]["call_id"]}
        with self.rollout.open("a") as file:
            for row in (self.call | {"payload": ended | {"output": "x" * 2000}}, self.call):
                print(json.dumps(row | {"timestamp": time.time()}), file=file)


def measure(bench: Bench) -> list[Section]:
    samplers: dict[str, Sampler] = {PYTHON: bench.python().cached}
    for size in SIZES_MB:
        home = bench.home()
        bench.command_line(home, "preset", RICHEST)
        thread = _thread(bench, home, size * fixtures.MB)
        argv = [str(bench.tool.launcher), "render", "codex"]
        slotline = Contender(argv, home.env, thread, SHOWS)
        catch_up(slotline)
        samplers[f"{size} MB"] = partial(_after_a_call, slotline, thread)
    samples = interleave(samplers, bench.runs)
    ratios = [samples[f"{size} MB"].over(samples[PYTHON]) for size in SIZES_MB]
    case = f"`{RICHEST}` on Codex CLI"
    targets = [ratio_target(f"{case}: slowest", max(ratios), 1.5), flat_target(case, ratios)]
    note = "With three subagents. A call ends and the next begins before each sample."
    return [Section("Codex CLI's rollout", samples, targets, note)]


def _thread(bench: Bench, home: Home, size: int) -> Thread:
    day = ".codex/sessions/2026/12/31"
    for file in CAPTURE.glob("others/*.jsonl"):
        rows = file.read_bytes().splitlines(keepends=True)[: CALL + 1]
        home.write(f"{day}/{file.name}", b"".join(rows))
        if b"tail -f" in rows[-1]:
            call = json.loads(rows[-1])
    (main,) = CAPTURE.glob("*.jsonl")
    turn = b"".join(main.read_bytes().splitlines(keepends=True)[TURN])
    rollout = home.write(f"{day}/{main.name}", turn * (size // len(turn)))
    thread = Thread(bench.session, rollout, call)
    thread.next_call()
    return thread


def _after_a_call(slotline: Contender, thread: Thread) -> float:
    slotline.refresh()
    thread.next_call()
    return slotline.run().ms
