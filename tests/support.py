"""What tests do again and again: run a command, write a file, make a payload, read a bar."""

import contextlib
import functools
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pytest

from slotline import bundle, harnesses, system
from slotline.cli.main import run_command
from slotline.system import disk, paths

ROOT = Path(__file__).parent.parent
PAYLOADS = ROOT / "tests" / "payloads"
LAUNCHER = Path(sys.executable).parent / ("slotline.exe" if sys.platform == "win32" else "slotline")
IS_ROOT = sys.platform != "win32" and os.geteuid() == 0
ESCAPES = re.compile(r"\x1b\[[0-9;:]*m|\x1b\]8;[^\x07]*\x07")


class Run(NamedTuple):
    status: int
    out: str
    err: str


def slotline(*arguments):
    """A command, in this process."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = run_command([str(argument) for argument in arguments])
        except SystemExit as usage:
            status = usage.code
    return Run(status, out.getvalue(), err.getvalue())


def ok(*arguments):
    """A command that must succeed. Returns what it printed."""
    run = slotline(*arguments)
    assert run.status == 0, run
    return run.out


def write(path, content):
    """Write text, bytes, or anything else as JSON, making the folders on the way."""
    path = Path(path)
    if not isinstance(content, str | bytes):
        content = json.dumps(content, indent=2) + "\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def needs_posix():
    """The mark `posix`, for a helper or a fixture: a test that uses one needs no mark of its own."""
    if sys.platform == "win32":
        pytest.skip("it needs POSIX")


def script(path, body):
    needs_posix()
    path = write(path, f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def config_file():
    return Path(paths.config_file())


def our_folder(kind):
    """slotline's `config`, `state` or `cache` folder, which is elsewhere on each platform."""
    return Path(paths.folder(kind))


def is_ours(path):
    """Whether `path` is in one of slotline's own folders, or on the way to one."""
    # As text, since some tests ask this thousands of times and pathlib is slow.
    own, *folders = (
        os.path.normcase(os.path.normpath(one)) + os.sep
        for one in (path, *map(paths.folder, ("config", "state", "cache")))
    )
    return any(own.startswith(one) or one.startswith(own) for one in folders)


def configure(text):
    return write(config_file(), text)


def settings_file(harness="claude"):
    return Path(harnesses.get(harness).user_file())


def give_line(command, harness="claude", path=None, **keys):
    """Give the harness a status line, as the person had before slotline."""
    declaration = harnesses.get(harness)
    value = {**declaration.slot.required, "command": command, **keys}
    for key in reversed(declaration.slot.key):
        value = {key: value}
    path = Path(path or settings_file(harness))
    if path.suffix != ".toml":
        return write(path, value)
    import tomlkit

    return write(path, tomlkit.dumps(value))


def slot_value(harness="claude", path=None):
    from slotline.formats.settings import read_settings
    from slotline.system.quickjson import dig

    document = read_settings(str(path or settings_file(harness)))
    return dig(document.value, harnesses.get(harness).slot.key)


def status_of(harness="claude", scope="user"):
    rows = json.loads(slotline("status", "--json").out)
    return next(row for row in rows if (row["harness"], row["scope"]) == (harness, scope))


def payload(name="claude-captured-after-turn", **changes):
    """A sample payload, moved into the scratch home. A change replaces a top-level key."""
    home = Path(os.environ["HOME"]).as_posix()
    text = (PAYLOADS / f"{name}.json").read_text("utf-8").replace("/home/user", home)
    return json.loads(text) | changes


@functools.cache
def compiled_code():
    """The bundle, made as a first render has it made, in a home of its own."""
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"HOME": home, "USERPROFILE": home}
        subprocess.run(system.module_argv("slotline.bundler"), env=environment, check=True)
        return next(Path(home).rglob(Path(bundle.NAME).name)).read_bytes()


def lend_compiled_code():
    """Put the bundle in this home's cache, or a first render would spend a second compiling it."""
    file = Path(paths.cache_folder(), bundle.NAME)
    if not os.path.exists(file):
        with contextlib.suppress(OSError):  # Some tests block the cache.
            os.close(disk.create(str(file), os.O_WRONLY))
            file.write_bytes(compiled_code())


def run_line(command, session=None, **environment):
    """Run a status-line command as a harness does. Returns what it printed, escapes and all."""
    lend_compiled_code()
    return run_line_unaided(command, session, **environment)


def run_line_unaided(command, session=None, **environment):
    """`run_line` with the cache left as it is, for tests of how the bundle comes to be there."""
    if isinstance(command, str):
        needs_posix()  # It is written for sh.
    session = payload() if session is None else session
    done = subprocess.run(
        command,
        shell=isinstance(command, str),
        input=session if isinstance(session, bytes) else json.dumps(session).encode(),
        env=os.environ | {key: str(value) for key, value in environment.items()},
        capture_output=True,
        timeout=30,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def render(session=None, harness="claude", **environment):
    return run_line([LAUNCHER, "render", harness], session, **environment)


def bar(session=None, harness="claude", path=None, **environment):
    """The plain rows that the command in the harness's slot prints."""
    return plain(run_line(slot_value(harness, path)["command"], session, **environment))


def plain(text):
    return ESCAPES.sub("", text).splitlines()


def git(*arguments, cwd="."):
    identity = ("-c", "user.name=test", "-c", "user.email=test@example.com")
    argv = ["git", *identity, *map(str, arguments)]
    return subprocess.run(argv, cwd=cwd, check=True, capture_output=True, text=True).stdout.strip()


def eventually(probe, seconds=20):
    """The first true result of `probe`. The limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


def copy_of_the_package(home):
    ignored = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "slotline", home / "copy/slotline", ignore=ignored)
