"""Running the installed slotline.exe, as a person does and as a harness does."""

import ctypes
import json
import shutil
import subprocess
import sys
from pathlib import Path

from slotline.stash import carried
from tests.support import (
    Run,
    eventually,
    is_ours,
    lend_compiled_code,
    payload,
    plain,
    slot_value,
    write,
)

UNDER_WINE = hasattr(ctypes.windll.ntdll, "wine_get_version")
NODE = shutil.which("node")
GIT = next(one for one in Path(shutil.which("git")).parents if (one / "cmd/git.exe").exists())
CONSOLES = {
    "none": subprocess.DETACHED_PROCESS,
    "hidden": subprocess.CREATE_NO_WINDOW,
    "shown": subprocess.CREATE_NEW_CONSOLE,
}
# Which way of start.js each harness takes. The others are taken to use `exec`.
WAYS = {"claude": "bash", "droid": "bash", "qoder": "bash", "kimi-code": "spawn"}


def launcher():
    return Path.home() / ".local/bin/slotline.exe"


def run(argv, stdin=b"", console="hidden"):
    flags = CONSOLES[console]
    done = subprocess.run(argv, input=stdin, capture_output=True, timeout=120, creationflags=flags)
    return Run(done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace"))


def exe(*arguments, status=0):
    """A command of slotline.exe. Returns all that it printed."""
    done = run([launcher(), *arguments])
    assert done.status == status, done
    return done.out + done.err


def findings():
    """The code and message of each of doctor's errors and warnings."""
    reports = json.loads(run([launcher(), "doctor", "--json"]).out)
    found = [finding for report in reports for finding in report["findings"]]
    return [(one["code"], one["message"]) for one in found if one["level"] != "note"]


def start(command, way, session=None, console="hidden"):
    """The plain rows that `command` prints when Node starts it."""
    if UNDER_WINE and way == "bash" and carried.split(command)[1]:
        # Bash cannot fork there. So it becomes slotline, and reads on only if that cannot start.
        command = f"shopt -s execfail; exec {command}"
    lend_compiled_code()
    how = json.dumps({"way": way, "command": command, "bash": str(GIT / "bin/bash.exe")})
    stdin = json.dumps(session or payload()).encode()
    done = run([NODE, Path(__file__).with_name("start.js"), how], stdin, console)
    assert done.status == 0, done
    return plain(done.out)


def bar(harness="qwen-code", session=None, console="hidden"):
    return start(slot_value(harness)["command"], WAYS.get(harness, "exec"), session, console)


def bar_with(text, *arguments, **keywords):
    """The first bar to show `text`. Other programs are so slow to start that it can take a few."""
    seen = []
    try:
        eventually(
            lambda: seen.append(bar(*arguments, **keywords)) or text in "".join(seen[-1]), 90
        )
    except AssertionError as error:
        raise AssertionError(f"{text!r} is not in {seen[-1:]}") from error
    return seen[-1]


def python(source, name="line.py"):
    """A command for cmd.exe that runs `source`."""
    imports = "import os, pathlib, subprocess, sys, time\n"
    return f'"{sys.executable}" "{write(Path.home() / name, imports + source)}"'


def files_in(folder):
    """All below `folder`, with its bytes, apart from slotline's own folders."""
    found = (path for path in folder.rglob("*") if not is_ours(path))
    return {path: path.is_file() and path.read_bytes() for path in found}
