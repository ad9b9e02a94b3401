"""A scratch home in which the pictures are taken: a project in git, and a session in it."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

from slotline import harnesses
from slotline.backends.preview import samples
from slotline.backends.preview.bar import SessionToDraw

LAUNCHER = Path(sys.executable).parent / "slotline"


def write(path: Path, text: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


@contextmanager
def scratch_home() -> Iterator[Path]:
    """With a cleared environment, which is not put back, and its project as the current folder."""
    with tempfile.TemporaryDirectory() as name:
        home = Path(name).resolve()
        os.environ.clear()
        os.environ.update(HOME=str(home), PATH="/usr/bin:/bin", COLORTERM="truecolor")
        os.environ.update(LANG="C.UTF-8", SLOTLINE_SYSTEM_ROOT=str(home / "system"))
        source = write(home / "rocket" / "launch.py", "wait\n" * 12)
        git = ["git", "-c", "user.name=me", "-c", "user.email=me@example.com"]
        with chdir(source.parent):
            for step in ("init -q -b fix/countdown", "add .", "commit -q -m Start"):
                subprocess.run([*git, *step.split()], check=True)
            write(source, "go\n" * 48)
            yield home


def session(scenario: str | None = None) -> SessionToDraw:
    """A session of Claude Code in the current folder."""
    harness, now = harnesses.get("claude"), time.time()
    facts = samples.sample(harness, os.getcwd(), now)
    facts |= {"model_id": "claude-opus-5-6", "model_name": "Opus 5.6"}
    facts = samples.in_scenario(harness, facts, scenario, now) if scenario else facts
    return SessionToDraw(harness, facts, json.dumps(harness.payload_of(facts)).encode(), now)
