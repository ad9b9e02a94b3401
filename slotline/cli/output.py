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
    lines = [[cells.clean(cells.visible(cell)) for cell in row] for row in (header, *rows)]
    widths = [max(map(cells.width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        gaps = [" " * (room - cells.width(cell)) for cell, room in zip(line, widths, strict=True)]
        padded = (
            gaps[at] + cell if at in to_the_right else cell + gaps[at]
            for at, cell in enumerate(line)
        )
        print("  ".join(padded).rstrip())


def _complain(level: str, text: object) -> None:
    sys.stdout.flush()  # So that it stands after what it is about.
    print(f"{level}: {cells.visible(str(text))}", file=sys.stderr)
