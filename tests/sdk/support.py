"""Hosts and plugins to test with."""

import json
import os
import shlex
import sys
import textwrap
from pathlib import Path

from slotline.sdk import Host, StatusLineDecl
from tests.support import bar, config_file, eventually, slotline, write

HOST_PROGRAM = """\
import sys
from slotline.sdk import Host, StatusLineDecl
name, client = sys.argv[1:3]
print(Host(name, StatusLineDecl("unused")).compose(client, sys.stdin.read(), f"{name} on {client}"))
"""


def host(name, *harnesses, padding=None, extra=""):
    """A host whose row is "NAME on CLIENT"."""
    program = write(Path(os.environ["HOME"]) / "host.py", HOST_PROGRAM)
    command = f"{shlex.join([sys.executable, str(program), name])} ${{SLOTLINE_CLIENT}}{extra}"
    return Host(name, StatusLineDecl(command, padding), harnesses or ["claude"])


def changed(results):
    assert all(result.ok for result in results), results
    return [result.harness for result in results if result.changed]


def plugin(name, source):
    """A file in the plugins folder, with the SDK's names and a few modules imported."""
    header = "import os, pathlib, sys, time\nfrom slotline.sdk import *\n"
    return write(config_file().parent / f"plugins/{name}.py", header + textwrap.dedent(source))


def connector(name, body, arguments=""):
    """A plugin whose one connector has `body` as its render function's."""
    function = "def render(ctx):\n" + textwrap.indent(textwrap.dedent(body), "    ")
    return plugin(name, f"{function}\ndefine_statusline({name!r}, render, {arguments})\n")


def assert_bar(rows, *arguments, **keywords):
    """On a busy machine a plugin may miss one render, and is then drawn by the next."""
    for _ in range(5):
        if (found := bar(*arguments, **keywords)) == rows:
            break
    assert found == rows


def findings():
    """What `slotline doctor` says, an entry to a finding."""
    reports = json.loads(slotline("doctor", "--json").out)
    return [f"{one['level']}: {one['message']}" for report in reports for one in report["findings"]]


def assert_doctor_says(*words):
    eventually(lambda: any(all(word in one for word in words) for one in findings()))
