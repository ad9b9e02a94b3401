"""Printing. Commands and paths are other people's text, so their controls are spelled out."""

import io
import json
import sys
from collections.abc import Container, Iterable, Sequence
from typing import Any

from slotline.text import cells


def use_utf8() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def say(text: object = "") -> None:
    print(cells.visible(str(text)))


def aside(text: str) -> None:
    """On stderr, so that stdout holds the answer and nothing else."""
    sys.stdout.flush()
    print(f"({cells.visible(text)})", file=sys.stderr)


def warn(text: object) -> None:
    _complain("warning", text)


def error(text: object) -> None:
    _complain("error", text)


def problems(found: Sequence[object]) -> int:
    """Print each as an error. The result is the exit status."""
    for problem in found:
        error(problem)
    return 1 if found else 0


def as_json(value: Any) -> None:
    print(json.dumps(value, indent=2, default=str))


def table(
    header: Sequence[str], rows: Iterable[Sequence[str]], to_the_right: Container[int] = ()
) -> None:
    """`to_the_right` are the numbers of the columns that are aligned so."""
    lines = [[*map(_printable, row)] for row in (header, *rows)]
    # The last is not padded, and measuring a column of bars would take long.
    *columns, last = zip(*lines, strict=True)
    padded = [_padded(column, at in to_the_right) for at, column in enumerate(columns)]
    for line in zip(*padded, last, strict=True):
        print("  ".join(line).rstrip())


def _printable(cell: str) -> str:
    return cell if cell.isprintable() else cells.clean(cells.visible(cell))


def _padded(column: Sequence[str], to_the_right: bool) -> list[str]:
    widths = [*map(cells.width, column)]
    widest = max(widths)
    pairs = zip(column, (" " * (widest - width) for width in widths), strict=True)
    return [gap + cell if to_the_right else cell + gap for cell, gap in pairs]


def _complain(level: str, text: object) -> None:
    sys.stdout.flush()  # So that it stands after what it is about.
    print(f"{level}: {cells.visible(str(text))}", file=sys.stderr)
