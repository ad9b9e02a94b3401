"""Start one real harness in a scratch home, offline, and print its screen."""

import argparse
import json
import tempfile
import time
from pathlib import Path

from tests.e2e.harnesses import RECIPES, droid
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.sandbox import Sandbox
from tests.e2e.terminal import SETTLE_S


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m tests.e2e", description=__doc__)
    add = parser.add_argument
    add("harness", choices=[*RECIPES, "droid"])
    add("--status-line", metavar="COMMAND", help="first write settings with this in the slot")
    add("--run", metavar="COMMAND", help="then run this in the scratch home: 'slotline on claude'")
    add("--programs", type=Path, metavar="DIR", help="put first on PATH, such as .venv/bin")
    add("--root", type=Path, metavar="DIR", help="keep home/ and project/ here between runs")
    add("--columns", type=int, default=120)
    add("--turn", action="store_true", help="send a prompt; Grok Build draws no row before one")
    add("--ansi", action="store_true", help="keep colours")
    return parser.parse_args()


def show(args: argparse.Namespace, sandbox: Sandbox) -> None:
    recipe = RECIPES.get(args.harness)
    if args.status_line:
        (recipe or droid).set_status_line(sandbox, args.status_line)
    if args.run:
        print(sandbox.run("/bin/sh", "-c", args.run), end="")
    if recipe is None:
        print(json.dumps(droid.probe(sandbox), indent=2, ensure_ascii=False))
        return
    with recipe.start(sandbox, args.columns) as terminal:
        if args.turn:
            take_turn(terminal)
        time.sleep(2 * SETTLE_S)
        print(terminal.screen(ansi=args.ansi))


if __name__ == "__main__":
    args = parse_arguments()
    with tempfile.TemporaryDirectory(prefix="slotline-e2e-") as scratch:
        programs = args.programs and args.programs.resolve()
        show(args, Sandbox.create(args.root or Path(scratch), programs))
