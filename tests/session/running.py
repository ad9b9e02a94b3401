"""Sessions that are live: each has a process of its own, and has been registered as by a render."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

from slotline import harnesses
from slotline.session import register
from slotline.session.sources import Sources
from tests.support import ok, payload, write

TMUX = "/nowhere/socket,4242,0"


def noted(harness, sent, now=None, **environment):
    """What a render does for the register, without the cost of a process."""
    with mock.patch.dict(os.environ, {name: str(value) for name, value in environment.items()}):
        harness, now = harnesses.get(harness), now or time.time()
        sources = Sources(harness, harness.read_facts(sent), b"", now)
        register.note(sources)
        sources.memory.save(now)
        register.prune_cache(sources)


def listed(*keys):
    found = json.loads(ok("sessions", "--json"))
    return [tuple(one[key] for key in keys) for one in found] if keys else found


class Claude:
    """A Claude Code in the folder `~/name`."""

    def __init__(self, process, name, status="idle", since=None, profile=".claude", **environment):
        self.process, self.id, self.folder = process, f"id of {name}", Path.home() / name
        self.folder.mkdir(exist_ok=True)
        self.profile = Path.home() / profile
        self.environment = {"CLAUDE_PID": process.pid, "CLAUDE_CONFIG_DIR": self.profile}
        self.environment |= environment
        self.says(status, since)
        self.renders()

    def payload(self):
        workspace = dict.fromkeys(("current_dir", "project_dir"), str(self.folder))
        return payload(session_id=self.id, cwd=str(self.folder), workspace=workspace)

    def says(self, status, since=None):
        said = {"pid": self.process.pid, "sessionId": self.id, "status": status}
        said["statusUpdatedAt"] = int(1000 * (since or time.time()))
        write(self.profile / f"sessions/{self.process.pid}.json", said)

    def renders(self):
        noted("claude", self.payload(), **self.environment)


@contextmanager
def processes():
    """Gives a function that starts one. They end with the block."""
    started = []

    def start():
        argv = ["cmd"] if sys.platform == "win32" else ["cat"]
        started.append(subprocess.Popen(argv, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL))
        return started[-1]

    try:
        yield start
    finally:
        for process in started:
            end(process)


def end(process):
    process.kill()
    process.wait()
    process.stdin.close()
