"""What is done differently on macOS. It needs nothing that Linux lacks, so both run it."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import platformdirs
import pytest
from platformdirs.macos import MacOS

from slotline.system import paths, terminal
from tests.support import eventually, slotline, write

pytestmark = pytest.mark.posix


@pytest.fixture
def configs(home, monkeypatch):
    """The config's two places: the usual one, and the one that is Linux's."""
    monkeypatch.setattr(paths, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(platformdirs, "PlatformDirs", MacOS)
    folders = ("Library/Application Support", ".config")
    return [str(home / folder / "slotline/config.toml") for folder in folders]


def ignored_configs():
    findings = json.loads(slotline("doctor", "--json").out)[0]["findings"]
    return [one["message"] for one in findings if one["code"] == "other_config"]


def test_a_config_in_dot_config_is_used_if_it_is_the_only_one(configs):
    usual, dotted = configs
    assert paths.config_file() == usual
    write(dotted, "")
    assert paths.config_file() == paths.config_file_for_render(usual) == dotted
    assert ignored_configs() == []


def test_of_two_configs_the_usual_one_is_used_and_doctor_names_the_other(configs):
    usual, _ = (str(write(path, "")) for path in configs)
    assert paths.config_file() == paths.config_file_for_render(usual) == usual
    (message,) = ignored_configs()
    assert message.startswith("~/.config/slotline/config.toml is ignored")


def test_a_link_from_one_place_to_the_other_is_one_config(configs):
    usual, dotted = (write(path, "") for path in configs)
    usual.unlink()
    usual.symlink_to(dotted)
    assert ignored_configs() == []


def test_a_config_that_a_variable_has_moved_is_not_looked_for_elsewhere(configs, home):
    write(configs[1], "")
    os.environ["XDG_CONFIG_HOME"] = str(home / "moved")
    assert paths.config_file() == str(home / "moved/slotline/config.toml")


# A harness on a terminal, whose command is in a session of its own. That says its id, and waits.
HARNESS = """
import os, subprocess, sys
os.login_tty(os.open(sys.argv[1], os.O_RDWR))
subprocess.run(["sh", "-c", "echo $$ > said; read line"], start_new_session=True)
"""


@pytest.mark.skipif(not os.path.exists("/bin/ps"), reason="it needs ps")
def test_the_terminal_of_a_harness_that_starts_us_without_one_is_found(monkeypatch):
    monkeypatch.setattr(terminal, "_PS_PATIENCE_S", 30)
    ours, theirs = os.openpty()
    said = write("said", "")
    with subprocess.Popen([sys.executable, "-c", HARNESS, device := os.ttyname(theirs)]):
        try:
            assert terminal.ancestors_terminal(int(eventually(said.read_text)), "darwin") == device
        finally:
            os.write(ours, b"\n")
    os.close(ours)
    os.close(theirs)


CLOSING = """
import os
from slotline.system import processes
kept, tried, close = os.dup(0), [], os.closerange
others = [os.dup(0), os.dup2(0, 200)]
os.closerange = lambda first, end: (tried.extend(range(first, end)), close(first, end))
processes.close_all_but(kept, "darwin")
print([os.path.exists(f"/dev/fd/{one}") for one in (kept, *others)], len(tried) < 10)
"""


def test_a_supervisor_tries_to_close_only_the_descriptors_that_are_open():
    done = subprocess.run([sys.executable, "-c", CLOSING], input=b"", capture_output=True)
    assert done.stdout == b"[True, False, False] True\n"
