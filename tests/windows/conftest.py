"""In each scratch home, slotline.exe is where uv and pipx put it."""

import shutil

import pytest

from tests.support import LAUNCHER

pytest.register_assert_rewrite("tests.windows.support")


@pytest.fixture(autouse=True)
def installed(home):
    (home / ".local/bin").mkdir(parents=True)
    shutil.copy(LAUNCHER, home / ".local/bin")
