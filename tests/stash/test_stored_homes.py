"""Homes as releases have stored them. Their files must never be changed to suit the code.

Each has its files while slotline was `on`, and the person's files after that release's `off --all`.
"""

import json
import sys
import time
from pathlib import Path

import pytest

from slotline.stash import location
from tests.bridges.support import persons_files
from tests.support import LAUNCHER, bar, ok, payload, run_line, settings_file, status_of, write

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the files are in Linux's folders")

FORMAT_1 = Path(__file__).parent / "format-1"
WHOLE_HOME = Path(__file__).parent / "whole-home"  # Written by commit fdb66eb.


def files_in(stored, home):
    """Each stored file's bytes, by its path in `home`."""
    found = {}
    for source in filter(Path.is_file, stored.rglob("*")):
        name = str(source.relative_to(stored)).replace("dot-", ".")
        path = home / name.replace("@TODAY@", time.strftime("%Y-%m-%d"))
        found[path] = source.read_bytes().replace(b"@HOME@", bytes(home))
    return found


def move_in(stored, home, launcher):
    for path, data in files_in(stored / "on", home).items():
        write(path, data)
    (home / launcher).parent.mkdir()
    (home / launcher).symlink_to(LAUNCHER)


def test_format_1_opens(home):
    move_in(FORMAT_1, home, "bin/slotline")
    assert location.slot_id(str(settings_file())) == "6f86c37001d269ae"

    rows = bar(NO_COLOR=1)
    assert rows[0] == "project"
    assert rows[1].split() == ["Opus", "5.6", "|", "project", "hello", "used", "13%", "|", "$0.10"]
    assert rows[2:] == ["old-line"]
    ok("lines", "list")
    ok("off", "--all")
    assert files_in(FORMAT_1 / "off", home).items() <= persons_files().items()
    assert not settings_file("qwen-code").exists()
    assert status_of("droid")["stashed"]["command"] == "echo first"


def test_a_whole_home_draws_the_same_bars_and_gives_back_the_same_bytes(home):
    move_in(WHOLE_HOME, home, ".local/bin/slotline")
    for harness, drawn in json.loads((WHOLE_HOME / "bars.json").read_text("utf-8")).items():
        session = payload(f"{harness}-captured-after-turn")
        assert run_line(status_of(harness)["command"], session) == drawn
    assert status_of()["chain"] == ["slotline", "tool"]
    states = {one["id"]: one["state"] for one in json.loads(ok("stash", "list", "--json"))}
    held = dict.fromkeys(["1f89a58b", "4a9dec07", "a5cdc067"], "held")
    assert states == held | {"f83a4fd1": "waiting", "f405933b": "past"}

    ok("off", "--all")
    (home / ".local/bin/slotline").unlink()
    left = {path: data for path, data in persons_files().items() if data is not None}
    assert left == files_in(WHOLE_HOME / "off", home)
