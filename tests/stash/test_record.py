"""The stash's records: private, never overwritten when damaged, and read whoever wrote them."""

import json

import pytest

from tests import support
from tests.sdk.support import host
from tests.support import bar, give_line, ok, our_folder, settings_file, slotline, write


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


@pytest.mark.parametrize("hosts", [["slotline", "slotline+original"], ["slotline+original"]])
def test_our_link_is_read_under_its_other_name(hosts):
    before = give_line("echo old").read_bytes()
    ok("on", "claude")
    (file,) = our_folder("state").glob("stash/*")
    (link,) = (record := json.loads(file.read_text()))["chain"]
    write(file, record | {"chain": [link | {"host": host} for host in hosts]})
    assert support.status_of()["chain"] == ["slotline"]
    ok("off", "claude")
    assert settings_file().read_bytes() == before


def test_our_command_is_no_original_even_if_a_host_has_stashed_it_as_one():
    give_line("echo old")
    ok("on", "claude")
    host("tool").install()
    (file,) = our_folder("state").glob("stash/*")
    record = json.loads(file.read_text())
    write(file, record | {"chain": record["chain"][1:]})
    assert support.status_of()["chain"] == ["tool", "slotline"]
    assert bar()[-1] == "old"
    ok("off", "claude")
    host("tool").uninstall()
    assert support.slot_value()["command"] == "echo old"
