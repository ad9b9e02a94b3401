"""Installing the real ccstatusline, and drawing a session through it, offline."""

import fcntl
import json
import os
import subprocess
from pathlib import Path

from benchmarks.install import CCSTATUSLINE_VERSION
from tests.drawing import NOW
from tests.e2e.install import NODE
from tests.e2e.isolation import offline
from tests.e2e.machine import CALLER_ENV, CHECKOUT, require
from tests.support import write

COLUMNS = 400  # Wide enough that neither tool cuts a row.
PREFIX = CHECKOUT / f".cache/ccstatusline-{CCSTATUSLINE_VERSION}"
PROGRAM = PREFIX / "node_modules/ccstatusline/dist/ccstatusline.js"


def install():
    PREFIX.mkdir(parents=True, exist_ok=True)
    with (PREFIX / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # Each of pytest's workers comes here.
        if not PROGRAM.exists():
            npm = [require("npm"), "install", "--prefix", PREFIX, "--ignore-scripts", "--no-audit"]
            npm += ["--no-package-lock", "--no-fund", f"ccstatusline@{CCSTATUSLINE_VERSION}"]
            subprocess.run(npm, env=CALLER_ENV, check=True, capture_output=True)


def draw(settings, session):
    """Its rows. It gets a copy of the settings, since it rewrites those of an older version."""
    file = write(Path.home() / "ccstatusline/settings.json", settings)
    stopped_clock = f"data:text/javascript,Date.now=()=>{NOW * 1000}"
    done = subprocess.run(
        offline([NODE, "--import", stopped_clock, PROGRAM, "--config", file]),
        input=json.dumps(session),
        env=os.environ | {"CCSTATUSLINE_WIDTH": str(COLUMNS)},
        capture_output=True,
        encoding="utf-8",
        timeout=120,
    )
    assert done.returncode == 0 and "invalid config" not in done.stdout, done.stderr
    return done.stdout.splitlines()
