"""The register of live sessions: what it adds to a render, and what reading it costs."""

import itertools
import json
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import ROOT, fixtures, isolation, markers, terminal
from benchmarks.bench import PYTHON, SETTINGS, Bench, Home
from benchmarks.contender import Contender
from benchmarks.groups.codex_server import processor_ms
from benchmarks.report import Section, Target, ratio_target
from benchmarks.timing import Sampler, Samples, interleave, spawn
from slotline.bridges.codex_server import TITLE_S

LIVE = {"claude": 8, "codex": 4, "opencode": 4, "pi": 4}
DEAD = 500
NO_PID = 1 << 22  # Linux gives out none from here on.
STATUS_INTERVAL_S = 2  # Of the lines for tmux.conf in the docs.
ROLLOUT = ROOT / "tests/transcript/captures/codex-tools"
IN_A_CALL = 91  # Its rows until a command is running.
WAITS = f"{fixtures.FOLDER} waits"
BAR, PRINT, TABLE = "a render with `others`", "`print others --format tmux`", "`sessions`"
CONFIG = 'stack = ["session", "others"]'
NO_REGISTER = "note = prune_cache = lambda sources: None\n"


@contextmanager
def _processes() -> Iterator[Callable[[], int]]:
    """Threads stand for the harnesses: /proc lists them alike, and no sample waits for them."""
    done = threading.Event()

    def start() -> int:
        (thread := threading.Thread(target=done.wait)).start()
        return thread.native_id

    try:
        yield start
    finally:
        done.set()


class _Desk:
    """A home with the `LIVE` sessions, each registered by a render of its own."""

    def __init__(self, bench: Bench, start: Callable[[], int]) -> None:
        self.bench, self.home = bench, bench.home_with_slotline(CONFIG)
        self.claudes: list[tuple[int, str]] = []
        self.minutes = itertools.cycle(range(1, 50))
        self.rollout = Path()  # That of the Codex CLI which is in a turn.
        for harness, count in LIVE.items():
            for number in range(count):
                pid = start()
                env, payload = self.home.env, None
                if harness == "claude":
                    session = bench.new_session(200 * fixtures.KB)
                    session.get_busy(0)
                    self.claudes.append((pid, session.id))
                    self.say(number, "busy" if number else "waiting")
                    env, payload = env | {"CLAUDE_PID": str(pid)}, session.payload()
                payload = payload or self._bridged(harness, number, pid)
                spawn([str(bench.tool.launcher), "render", harness], env, bench.repo, payload)
                isolation.settle()

    def say(self, number: int, status: str, seconds_ago: int = 0) -> None:
        pid, session = self.claudes[number]
        said = {"pid": pid, "sessionId": session, "status": status}
        said["statusUpdatedAt"] = int(1000 * (time.time() - seconds_ago))
        self.home.write(f".claude/sessions/{pid}.json", json.dumps(said))

    def _bridged(self, harness: str, number: int, pid: int) -> bytes:
        process = {"pid": pid, "heartbeat_s": 86400}
        if harness != "codex":
            file = fixtures.PAYLOADS / f"{harness}-captured-after-turn.json"
            sent = json.loads(file.read_bytes()) | process | {"cwd": str(self.bench.repo)}
            activity = {"state": "working", "since": 1000 * time.time(), "pid": pid}
            return json.dumps(sent | {"session_id": str(pid), "activity": activity}).encode()
        # Outside tmux, where its state takes the most reading.
        sent, (rollout,) = (
            json.loads((ROLLOUT / "payload.json").read_bytes()),
            ROLLOUT.glob("*.jsonl"),
        )
        old = sent["thread"]["id"]
        sent["thread"] |= {"id": old[:-1] + str(number), "workspace": {"cwd": str(self.bench.repo)}}
        name = rollout.name.replace(old, sent["thread"]["id"])
        rows = [*map(json.loads, rollout.read_bytes().splitlines())]
        if number == 0:
            sent["thread"]["agent"], rows = {"state": "working"}, rows[:IN_A_CALL]
        written = "".join(json.dumps(row | {"timestamp": time.time()}) + "\n" for row in rows)
        file = self.home.write(f".codex/sessions/2026/12/31/{name}", written)
        self.rollout = self.rollout if number else file
        return json.dumps(sent | {"server": process}).encode()

    def change_the_wait(self) -> None:
        """So that the next bar has another text than the last, and must be laid out."""
        self.say(0, "waiting", 60 * next(self.minutes))

    def grow_the_transcript(self) -> None:
        usage = {"input_tokens": 1, "output_tokens": 1}
        row = {"timestamp": time.time(), "type": "token_usage_record", "payload": {"usage": usage}}
        with self.rollout.open("a") as file:
            print(json.dumps(row), file=file)

    def add_dead(self) -> None:
        """Sessions that have ended since anything last looked."""
        for folder in ("live", "sessions"):
            model = min((self.home.path / ".cache/slotline" / folder).glob("*claude*"))
            for pid in range(NO_PID, NO_PID + DEAD):
                shutil.copy(model, model.with_suffix(f".{pid}"))

    def command(self, *arguments: str, shows: str = WAITS) -> Contender:
        argv = [str(self.bench.tool.launcher), *arguments]
        return Contender(argv, self.home.env, self.bench.session, [shows])

    def bar(self, pid: int) -> Contender:
        self.claudes.append((pid, self.bench.session.id))
        self.say(-1, "busy")
        env, shows = self.home.env | {"CLAUDE_PID": str(pid)}, [*markers.SESSION, WAITS, "3 idle"]
        return Contender(self.home.slot_command(), env, self.bench.session, shows)


def measure(bench: Bench) -> list[Section]:
    with _processes() as start:
        desk = _Desk(bench, start)
        screen = _screen(desk)  # First, while there are just 20.
        reading = _reading(desk, start())
        return [_registering(bench, start()), reading, *_delays(desk, reading, *screen)]


def _registering(bench: Bench, pid: int) -> Section:
    def contender(registers: bool) -> Contender:
        home = bench.home_with_slotline()
        # Only in a folder of such a name is the package taken for an install.
        package = home.path / "site-packages/slotline"
        shutil.copytree(_installed(bench, home), package)
        if not registers:
            (package / "session/register.py").write_text(NO_REGISTER)
        env = home.env | {"PYTHONPATH": str(package.parent), "CLAUDE_PID": str(pid)}
        env |= {"TMUX": f"{home.path}/no-socket,1,0", "TMUX_PANE": "%1"}
        return Contender(home.slot_command(), env, bench.session, markers.SESSION)

    cases = {"a render": contender(True), "one that does not register": contender(False)}
    samplers = {name: one.cached for name, one in ({PYTHON: bench.python()} | cases).items()}
    samples = interleave(samplers, bench.runs)
    first, second = (samples[name] for name in cases)
    added = first.minus(second).over(samples[PYTHON])
    target = ratio_target("what registering adds to a render", added, 0.03)
    note = "The second runs a copy of the package in which `session/register.py` does nothing."
    return Section("Registering a session", samples, [target], note)


def _installed(bench: Bench, home: Home) -> Path:
    argv = [str(bench.tool.python), "-P", "-c", "import slotline; print(slotline.__path__[0])"]
    return Path(spawn(argv, home.env, bench.repo).text.strip())


def _reading(desk: _Desk, pid: int) -> Section:
    bar = desk.bar(pid)
    printing = desk.command("print", "others", "--format", "tmux")
    desk.add_dead()

    def timed(contender: Contender, *changes: Callable[[], None]) -> Sampler:
        def sample() -> float:
            contender.refresh()
            for change in (desk.grow_the_transcript, *changes):
                change()
            return contender.run().ms

        return sample

    cases = {BAR: timed(bar), PRINT: timed(printing)}
    unjudged = {
        "that render, if its text has changed too": timed(bar, desk.change_the_wait),
        f"the one `print` that removes the {DEAD}": timed(printing, desk.add_dead),
        TABLE: timed(desk.command("sessions", shows="waiting")),
    }
    samples = interleave({PYTHON: desk.bench.python().cached} | cases | unjudged, desk.bench.runs)
    targets = [ratio_target(name, samples[name].over(samples[PYTHON]), 1.5) for name in cases]
    note = (
        f"With {', '.join(f'{count} of {harness}' for harness, count in LIVE.items())} live, and"
        f" {DEAD} dead whose entries an earlier reader has removed, as each new session does too."
        " Before every run a transcript has grown, and no other reader has seen that."
    )
    return Section("Reading the live sessions", samples, targets, note)


def _screen(desk: _Desk) -> tuple[Samples, Samples]:
    """Its processor time in each ten seconds, and its delays from just after a reading."""
    bench, rounds = desk.bench, range(min(desk.bench.runs, 6))
    with terminal.running([str(bench.tool.launcher)], desk.home.env, bench.repo) as app:
        app.wait_for("Preview")
        app.type("4")
        app.wait_for("1 waiting", "3 idle")
        app.follow(3)
        used = []
        for _ in rounds:
            before = processor_ms(app.pid)
            app.follow(10)
            used.append(processor_ms(app.pid) - before)

        def delay(status: str, shown: str) -> float:
            desk.say(1, status)
            app.type("")  # It starts the clock.
            return app.wait_for(shown)

        turns = [
            (delay("waiting", "· 2 waiting"), delay("busy", "· 1 waiting")) for _ in (0, *rounds)
        ]
    return Samples(used), Samples([waiting for waiting, _ in turns[1:]])


def _delays(desk: _Desk, reading: Section, used: Samples, screen: Samples) -> list[Section]:
    share, name = used.median / 100, "ten seconds of the Sessions screen"
    load = Target("the open Sessions screen", "under 2 % of a core", f"{share:.1f} %", share < 2)
    interval = json.loads((desk.home.path / SETTINGS).read_bytes())["statusLine"]["refreshInterval"]
    bar, printed, table = (reading.samples[case] for case in (BAR, PRINT, TABLE))
    told_ms = 1000 * TITLE_S + bar.median

    def after(seconds: float, run: Samples) -> Samples:
        # The screen has fewer rounds, and the report compares each with another's.
        runs = run.values[: len(screen.values)]
        return Samples([told_ms + 1000 * seconds + ms for ms in runs])

    delays = {
        "another bar": after(interval, bar),
        TABLE: after(0, table),
        "the screen": after(0, screen),
        "tmux's status line": after(STATUS_INTERVAL_S, printed),
    }
    worst = max(one.median for one in delays.values()) / 1000
    case = "from a prompt to all four places, at worst (a sum)"
    soon = Target(case, "at most 3 s", f"{worst:.1f} s", worst <= 3)
    note = (
        "These are sums of worst cases, with no real harness or tmux. Each begins with the slowest"
        f" harness to tell: {TITLE_S} s until Codex CLI's title is read, and a measured"
        " render. A bar and tmux add their interval and a measured run, and `sessions` a run."
        " The screen adds its measured delay, from a change just after one of its readings."
    )
    return [
        Section("The Sessions screen", {name: used}, [load], "It is processor time.", name),
        Section("From a prompt until it shows", delays, [soon], note, "the screen"),
    ]
