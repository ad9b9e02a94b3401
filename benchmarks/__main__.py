"""The command line: install while there is a network, leave it, then measure."""

import argparse
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import BenchError, install, isolation, report
from benchmarks.bench import Bench
from benchmarks.groups import GROUPS, WITH_PEERS


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time slotline against its targets and its peers, and print Markdown.",
        epilog="Exits 1 if something could not be measured. A missed target is only reported.",
    )
    add = parser.add_argument
    add("--only", nargs="+", choices=GROUPS, metavar="GROUP", help=", ".join(GROUPS))
    add("--runs", type=int, default=60, metavar="N", help="samples a case (default: %(default)s)")
    add("--wheel", type=Path, help="time this wheel instead of building the working tree")
    add("--no-peers", action="store_true", help="neither install nor time the peers")
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs must be at least 1")
    return arguments


def measure(bench: Bench, name: str) -> list[report.Section]:
    started = time.monotonic()
    try:
        return GROUPS[name](bench)
    except BenchError as error:
        print(f"{name}: {error}", file=sys.stderr)
        return []
    finally:
        isolation.end_descendants()
        print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)


def main() -> int:
    arguments = parse_arguments()
    names = arguments.only or list(GROUPS)
    with_peers = not arguments.no_peers and not WITH_PEERS.isdisjoint(names)
    with tempfile.TemporaryDirectory(prefix="slotline-bench-") as folder:
        scratch = Path(folder)
        if with_peers:
            install.peers()
        tool = install.slotline(scratch, arguments.wheel)
        isolation.leave_network()
        with isolation.own_descendants():
            bench = Bench(scratch, tool, arguments.runs, with_peers)
            setup = report.setup(bench)
            results = {name: measure(bench, name) for name in names}
    failed = [name for name, sections in results.items() if not sections]
    print(report.markdown(setup, [s for sections in results.values() for s in sections], failed))
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except BenchError as error:
        sys.exit(f"benchmarks: {error}")
