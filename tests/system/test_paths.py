"""Our folders on each platform, and the scratch home that tests get."""

import os

import pytest
from platformdirs import macos, unix

from slotline import harnesses
from slotline.system import files, paths


@pytest.mark.parametrize(
    ("platform", "module", "name"), [("linux", unix, "Unix"), ("darwin", macos, "MacOS")]
)
@pytest.mark.posix
def test_our_folders_are_platformdirs(platform, module, name):
    theirs = getattr(module, name)("slotline", appauthor=False)
    ours = [paths.folder(kind, platform) for kind in ("config", "state", "cache")]
    assert ours == [theirs.user_config_dir, theirs.user_state_dir, theirs.user_cache_dir]


@pytest.mark.posix
def test_our_folders_are_platformdirs_on_windows(home, monkeypatch):
    from platformdirs import windows

    monkeypatch.setattr(windows, "get_win_folder", lambda name: f"{home}/AppData/Local")
    theirs = windows.Windows("slotline", appauthor=False)
    ours = [paths.folder(kind, "win32") for kind in ("config", "state", "cache")]
    assert ours == [theirs.user_config_dir, theirs.user_state_dir, theirs.user_cache_dir]


def test_the_folders_to_make_end_at_a_root_that_is_missing(monkeypatch):
    with monkeypatch.context() as patch:  # As a drive can be.
        patch.setattr(os.path, "lexists", lambda path: False)
        folders = files.missing_folders("/gone/settings.json")
    assert folders == [os.path.abspath("/gone"), os.path.abspath("/")]


def test_tests_cannot_reach_the_real_home_or_a_real_harness(tmp_path):
    assert paths.home().startswith(os.path.realpath(tmp_path))
    assert not any(harness.detected() for harness in harnesses.every())
