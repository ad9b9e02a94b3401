"""The two examples, built into wheels and installed beside slotline with no network."""

import os
import subprocess
import sys
import sysconfig
import tomllib
from pathlib import Path

import pytest

from tests.sdk.support import assert_bar
from tests.support import ROOT, bar, give_line, settings_file, write

pytestmark = pytest.mark.posix

EXAMPLES = [ROOT / "examples/host", ROOT / "examples/connector"]


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    venv, wheels = folder / "venv", folder / "wheels"

    def python(*arguments, cwd=folder):
        environment = {"HOME": str(folder), "PATH": os.defpath, "UV_OFFLINE": "1"}
        subprocess.run([sys.executable, "-m", *arguments], cwd=cwd, env=environment, check=True)

    for source in (ROOT, *EXAMPLES):
        python("hatchling", "build", "--target", "wheel", "--directory", wheels, cwd=source)
    python("venv", "--without-pip", venv)
    install = ("uv", "pip", "install", "--quiet", "--no-config", "--no-index", "--no-deps")
    python(*install, "--python", venv / "bin/python", *wheels.glob("*.whl"))
    # slotline's dependencies are borrowed. The lender's .pth files, and so the checkout, are not.
    write(next(venv.glob("lib/*/site-packages")) / "borrowed.pth", sysconfig.get_path("purelib"))
    return venv / "bin"


@pytest.fixture
def run(programs):
    def run(program, *arguments, status=0):
        done = subprocess.run([programs / program, *arguments], capture_output=True, text=True)
        assert done.returncode == status, done
        return done.stdout + done.stderr

    return run


def test_the_host_installs_draws_and_gives_the_slot_back(run):
    before = give_line("echo mine").read_bytes()
    assert "not installed" in run("buildlight", "doctor", status=1)
    assert run("buildlight", "install").startswith("Claude Code: on.")
    assert run("buildlight", "doctor") == "No problem found.\n"

    assert bar() == ["buildlight ○ no build yet", "mine"]
    write(".buildlight", "0\n")
    assert bar() == ["buildlight ● passed", "mine"]
    write(".buildlight", "2\n")
    assert bar() == ["buildlight ● failed", "mine"]

    run("buildlight", "uninstall")
    assert settings_file().read_bytes() == before


def test_the_host_says_when_there_is_nothing_to_do(run):
    assert run("buildlight", "install", status=1) == "No harness was detected.\n"
    assert run("buildlight", status=2).startswith("usage:")


def test_the_connector_is_found_by_its_entry_point_and_counts_its_calls(run):
    assert "connector:acme-db" in run("slotline", "lines", "list")
    run("slotline", "lines", "set", "connector:acme-db")
    run("slotline", "on", "claude")
    assert_bar(["acme-db  no database  0 calls"])

    run("acme-db", "create table t (x)")
    assert "no such table" in run("acme-db", "select * from u", status=1)
    assert_bar([f"acme-db  {Path('acme.db').stat().st_size // 1024} KiB  1 call"])


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.name)
def test_installing_an_example_cannot_fetch_another_slotline(example):
    assert tomllib.loads((example / "pyproject.toml").read_text())["project"]["dependencies"] == []
