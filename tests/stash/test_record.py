"""The stash's records: private, never overwritten when damaged, and open in every release."""

import json
import sys
from pathlib import Path

import pytest

from slotline.stash import location
from tests import support
from tests.support import LAUNCHER, bar, give_line, ok, our_folder, settings_file, slotline, write

FORMAT_1 = Path(__file__).parent / "format-1"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:40], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"displaced"', '"other"'), "damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer slotline"),
    ],
)
def test_a_bad_record_is_reported_and_kept(damage, cause):
    give_line("echo old")
    ok("on", "claude")
    (record,) = our_folder("state").glob("stash/*")
    kept = write(record, damage(record.read_text())).read_bytes(), settings_file().read_bytes()
    for arguments in (
        ["on", "claude"],
        ["off", "claude"],
        ["off", "--all"],
        ["heal"],
        ["status"],
        ["doctor"],
    ):
        run = slotline(*arguments)
        assert run.status == 1
        assert cause in run.out + run.err and record.name in run.out + run.err
    assert (record.read_bytes(), settings_file().read_bytes()) == kept
    assert "Opus 5.6" in bar()[0]


@pytest.mark.posix
def test_a_record_is_private_and_keeps_unknown_fields():
    give_line("echo old")
    ok("on", "claude")
    (file,) = our_folder("state").glob("stash/*")
    assert file.stat().st_mode & 0o777 == 0o600
    record = json.loads(file.read_text())
    record["later"] = record["chain"][0]["later"] = record["chain"][0]["displaced"]["later"] = 1
    write(file, record)
    support.configure("[options]\npadding = 4")
    ok("heal")
    assert file.read_text().count('"later": 1') == 3
    assert json.loads(file.read_text())["chain"][0]["written"]["padding"] == 4


@pytest.mark.skipif(sys.platform != "linux", reason="the files are in Linux's folders")
def test_format_1_opens(home):
    """These files are what a release has stored. They must never be changed to suit the code."""
    for source in (FORMAT_1 / "on").rglob("*.*"):
        if source.is_file():
            relative = str(source.relative_to(FORMAT_1 / "on")).replace("dot-", ".")
            write(home / relative, source.read_text().replace("@HOME@", str(home)))
    (home / "bin").mkdir()
    (home / "bin/slotline").symlink_to(LAUNCHER)
    assert location.slot_id(str(settings_file())) == "6f86c37001d269ae"

    rows = bar(NO_COLOR=1)
    assert rows[0] == "project"
    assert rows[1].split() == ["Opus", "5.6", "|", "project", "hello", "used", "13%", "|", "$0.10"]
    assert rows[2:] == ["old-line"]
    assert slotline("lines", "list").status == 0
    ok("off", "--all")
    for source in (FORMAT_1 / "off").rglob("*.*"):
        relative = str(source.relative_to(FORMAT_1 / "off")).replace("dot-", ".")
        assert (home / relative).read_bytes() == source.read_bytes()
    assert not settings_file("qwen-code").exists()
    assert support.status_of("droid")["stashed"]["command"] == "echo first"
