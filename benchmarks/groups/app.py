"""The app, timed from outside, as a terminal sees it."""

from collections.abc import Sequence
from functools import partial

from benchmarks import markers, terminal
from benchmarks.bench import Bench, Home
from benchmarks.report import Section, ratio_target, time_target
from benchmarks.timing import Samples, interleave

MAX_STARTS = 60
EMPTY = "an empty Textual app"
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("ready")

Empty().run()
"""

SLOW_ORIGINAL = "sleep 8"
FLIP_TEXT = "zigzag"
FLIP_CONFIG = f"""
stack = ["me:flip", "session"]
lines."me:flip" = ["me:word"]
components."me:word" = {{ text = "{FLIP_TEXT}" }}
"""
EDITOR_CONFIG = f"""
stack = ["me:edit", "session", "limits"]
lines."me:edit" = [[{{ text = "{FLIP_TEXT}" }}], ["model"], ["dir"], ["git/branch"], ["clock"]]
"""
LEFT, RIGHT, SHIFT_LEFT, SHIFT_RIGHT = "\x1b[D", "\x1b[C", "\x1b[1;2D", "\x1b[1;2C"
CURSOR = "▀"


def first_frame(bench: Bench) -> list[Section]:
    def start(argv: Sequence[str], home: Home, texts: Sequence[str]) -> float:
        with terminal.running(argv, home.env, bench.repo) as app:
            return app.wait_for(*texts)

    samplers = {
        EMPTY: partial(start, [str(bench.tool.python), "-c", EMPTY_APP], bench.home(), ["ready"]),
        "slotline": partial(start, [str(bench.tool.launcher)], bench.home(), markers.FIRST_FRAME),
    }
    samples = interleave(samplers, min(bench.runs, MAX_STARTS))
    ratio = samples["slotline"].over(samples[EMPTY])
    target = ratio_target("the app's first full frame", ratio, 1.3, EMPTY)
    note = (
        f"From the spawn, in a terminal of {terminal.COLUMNS}×{terminal.ROWS},"
        " until both the harness's row and the preview are drawn."
    )
    return [Section("The app's first frame", samples, [target], note, baseline=EMPTY)]


def flip(bench: Bench) -> list[Section]:
    home = bench.home_with_slotline(FLIP_CONFIG, SLOW_ORIGINAL)
    with terminal.running([str(bench.tool.launcher)], home.env, bench.repo) as app:
        app.wait_for(*markers.FIRST_FRAME, FLIP_TEXT)
        for keys, text in markers.OPEN_TOGGLE_LIST:
            app.wait_for_quiet()
            app.type(keys)
            app.wait_for(text)
        samples = Samples([_flip_once(app, hide=run % 2 == 0) for run in range(bench.runs)])
    name = "a flip in the palette to the new preview"
    note = (
        f"From Enter until the preview gains or loses a row, with `{SLOW_ORIGINAL}` as the"
        f" original. The slowest took {max(samples.values):.1f} ms."
    )
    target = time_target(name, samples.median, 50)
    return [Section("A flip in the palette", {name: samples}, [target], note, baseline=name)]


def _flip_once(app: terminal.Terminal, *, hide: bool) -> float:
    def wait_for(copies: int) -> float:
        return app.wait_until(
            lambda text: text.count(FLIP_TEXT) == copies, f"{copies} × {FLIP_TEXT}"
        )

    # The palette's row shows a sample of the line all along, so the copies are counted.
    before, after = (2, 1) if hide else (1, 2)
    wait_for(before)
    app.wait_for_quiet()
    app.type(markers.FLIP_KEY)
    return wait_for(after)


def editor(bench: Bench) -> list[Section]:
    home = bench.home_with_slotline(EDITOR_CONFIG, SLOW_ORIGINAL)
    moves = {
        "a move of the editor's cursor": (RIGHT, LEFT),
        "a move of a component in the editor": (SHIFT_RIGHT, SHIFT_LEFT),
    }
    with terminal.running([str(bench.tool.launcher)], home.env, bench.repo) as app:
        app.wait_for(*markers.FIRST_FRAME, FLIP_TEXT)
        app.type("2")
        app.wait_for(CURSOR)
        samples = {
            name: Samples([_move_once(app, key) for key in keys * max(bench.runs // 2, 1)])
            for name, keys in moves.items()
        }
    targets = [time_target(name, samples[name].median, 50) for name in moves]
    note = "From the key until the cursor is drawn in its new place, with any change saved."
    return [Section("A move in the editor", samples, targets, note, baseline=next(iter(moves)))]


def _move_once(app: terminal.Terminal, key: str) -> float:
    def column(screen: str) -> int:
        return max(row.find(CURSOR) for row in screen.split("\n"))

    app.wait_for_quiet()
    before = column(app.screen.text)
    app.type(key)
    return app.wait_until(lambda screen: column(screen) not in (before, -1), "the cursor's move")
