"""In each scratch home, slotline.exe is where uv and pipx put it."""

import shutil
import time
from types import SimpleNamespace

import pytest

from slotline.system import disk
from tests.support import LAUNCHER

pytest.register_assert_rewrite("tests.windows.support")


@pytest.fixture(autouse=True)
def installed(home):
    (home / ".local/bin").mkdir(parents=True)
    shutil.copy(LAUNCHER, home / ".local/bin")


@pytest.fixture
def hold(monkeypatch):
    """Opens a file, and keeps it open until slotline first pauses to try again."""

    def hold(path):
        file = path.open()
        clock = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: file.close())
        monkeypatch.setattr(disk, "time", clock)
        return file

    return hold
