"""record_usage and its file."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from slotline.sdk import SlotlineError, record_usage
from slotline.system import paths
from slotline.usage.connectors import read_usage
from tests.support import write

FORMAT_1 = (Path(__file__).parent / "fixtures/usage-format-1.json").read_bytes()


@pytest.fixture
def file(home):
    """acme-db's file. Its name is a part of the format."""
    return Path(paths.folder("state")) / "usage/0061636d652d6462.json"


def test_no_call_is_lost_among_processes_and_threads():
    program = (
        "import sys; from concurrent.futures import ThreadPoolExecutor\n"
        "from slotline.sdk import record_usage; sys.stdin.read()\n"
        "list(ThreadPoolExecutor(3).map(lambda _: record_usage('db', tokens=3), range(15)))"
    )
    argv = [sys.executable, "-c", program]
    processes = [subprocess.Popen(argv, stdin=subprocess.PIPE) for _ in range(8)]
    for process in processes:
        process.stdin.close()
    assert [process.wait(60) for process in processes] == [0] * 8
    assert read_usage("db") == (120, 360)


def test_format_1_is_read_and_added_to(file):
    write(file, FORMAT_1)
    assert read_usage("acme-db") == (41, 1200)
    record_usage("acme-db", 5)
    assert json.loads(file.read_text()) == json.loads(FORMAT_1) | {"calls": 42, "tokens": 1205}


def test_the_file_is_private_and_unknown_fields_are_kept(file):
    record_usage("acme-db")
    assert file.stat().st_mode & 0o777 == 0o600
    write(file, json.loads(FORMAT_1) | {"later": True})
    record_usage("acme-db")
    assert json.loads(file.read_text())["later"] is True


@pytest.mark.parametrize("data", [b"", b"[]", b"\xff", FORMAT_1.replace(b": 1,", b": 2,")])
def test_a_damaged_or_newer_file_is_named_and_left(file, data):
    write(file, data)
    with pytest.raises(SlotlineError, match=file.name):
        record_usage("acme-db")
    assert file.read_bytes() == data


@pytest.mark.parametrize(
    ("name", "tokens"), [("db", -1), ("db", 1.5), ("db", "3"), ("connector:db", 1), (None, 1)]
)
def test_a_wrong_argument_counts_nothing(name, tokens):
    with pytest.raises(ValueError, match=r"tokens|name"):
        record_usage(name, tokens)
    assert not Path(paths.folder("state")).exists()
