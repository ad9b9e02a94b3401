"""What the server for Codex CLI costs while a session is idle, and Codex polls it every second."""

import json
import os
import re
import resource
import subprocess
import time
import tomllib
from pathlib import Path

from benchmarks import BenchError, fixtures, isolation
from benchmarks.bench import PYTHON, Bench
from benchmarks.report import Section, Target
from benchmarks.timing import Samples

STATE = Path(__file__).parents[2] / "tests/payloads/codex-captured-after-turn.json"
FIRST, LATER = "the first idle minute", "a later idle minute"


def measure(bench: Bench) -> list[Section]:
    home, python = bench.home(), bench.python()
    bench.command_line(home, "on", "codex")
    entry = tomllib.loads((home.path / ".codex/config.toml").read_text())["mcp_servers"]["slotline"]
    state = json.loads(STATE.read_bytes())
    state["thread"]["workspace"]["cwd"] = str(bench.repo)
    meta = {"com.openai/codex-statusline-state": state}
    request = json.dumps({"id": 1, "method": "resources/read", "params": {"_meta": meta}})

    python.warm()
    samples = {PYTHON: Samples([python.warm()])}
    argv, pipe = [entry["command"], *entry["args"]], subprocess.PIPE
    # A first server fills the caches.
    subprocess.run(argv, input=request, stdout=pipe, env=home.env, text=True, check=True)
    isolation.settle()
    with subprocess.Popen(argv, stdin=pipe, stdout=pipe, env=home.env, text=True) as server:

        def poll() -> None:
            print(request, file=server.stdin, flush=True)
            if fixtures.BRANCH not in (answer := server.stdout.readline()):
                raise BenchError(f"the server did not draw the bar: {answer}")
            time.sleep(1)

        poll()
        for minute in (FIRST, LATER):
            before = processor_ms(server.pid)
            for _ in range(60):
                poll()
            samples[minute] = Samples([processor_ms(server.pid) - before])
        status = Path(f"/proc/{server.pid}/status").read_text()

    share = 100 * samples[LATER].median / 60_000
    target = Target(
        "an idle Codex session", "at most 0.2 % of a core", f"{share:.2f} %", share <= 0.2
    )
    resident = int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) / 1024
    note = f"A minute's figure is processor time. The server keeps {resident:.0f} MiB in memory."
    return [Section("The server for Codex CLI", samples, [target], note)]


def processor_ms(pid: int) -> float:
    """The user and system time of the server, its renders, and the jobs that they detached."""
    while os.waitpid(-1, os.WNOHANG)[0]:  # Those jobs have become our children.
        pass
    adopted = resource.getrusage(resource.RUSAGE_CHILDREN)
    ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    own = sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
    return 1000 * (own + adopted.ru_utime + adopted.ru_stime)
