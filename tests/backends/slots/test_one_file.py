"""A file with a second hard link, or mounted by itself, stays one file and loses nothing."""

import errno
import os
import shutil
import subprocess

import pytest

from slotline.system import files
from slotline.system.errors import ChangedError
from tests.conftest import REAL_PATH
from tests.support import (
    LAUNCHER,
    config_file,
    configure,
    give_line,
    ok,
    our_folder,
    settings_file,
    slotline,
    status_of,
    write,
)

pytestmark = pytest.mark.posix


class Killed(BaseException):
    pass


def linked(path):
    """Give the file a second name, and return that."""
    (twin := path.with_name("twin")).hardlink_to(path)
    return twin


def journals():
    return list(our_folder("state").glob("*.journal*"))


def cut_short(path, share, fault, *command):
    """Run a command whose first write to `path` ends in `fault` after that share of its bytes."""
    real = os.write

    def write_a_part(descriptor, data):
        if not os.path.samestat(os.fstat(descriptor), path.stat()):
            return real(descriptor, data)
        patch.undo()
        real(descriptor, data[: int(len(data) * share)])
        raise fault

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "write", write_a_part)
        return slotline(*command)


@pytest.mark.parametrize(
    ("harness", "name", "text"),
    [
        ("claude", ".claude/settings.json", '{"model": "opus"}'),
        ("codex", ".codex/config.toml", 'model = "m"\n'),
        ("opencode", ".config/opencode/tui.json", '{"plugin": ["theirs"]}'),
    ],
)
def test_settings_with_a_second_hard_link_stay_one_file(harness, name, text, home):
    twin = linked(path := write(home / name, text))
    ok("on", harness)
    assert twin.samefile(path) and "slotline" in twin.read_text()
    ok("off", harness)
    assert (twin.samefile(path), twin.read_text(), journals()) == (True, text, [])


def test_a_config_with_a_second_hard_link_stays_one_file():
    twin = linked(configure('stack = ["session"]\n'))
    ok("lines", "on", "git")
    assert twin.samefile(config_file()) and '"git"' in twin.read_text()


@pytest.mark.parametrize(("harness", "empty"), [("claude", "{}\n"), ("codex", "")])
def test_a_file_that_we_made_and_that_was_linked_since_is_emptied(harness, empty):
    ok("on", harness)
    twin = linked(settings_file(harness))
    ok("off", harness)
    assert twin.samefile(settings_file(harness)) and twin.read_text() == empty


def test_a_file_that_is_mounted_by_itself_in_a_read_only_folder_is_written(home):
    unshare, mount = (shutil.which(name, path=REAL_PATH) for name in ("unshare", "mount"))
    if not (unshare and mount) or subprocess.run([unshare, "-rm", mount, "-V"]).returncode:
        pytest.skip("it needs a mount namespace")
    before = (outside := give_line("echo old", path=home / "outside.json")).read_bytes()
    (inside := write(home / "my claude/settings.json", "")).parent.chmod(0o555)
    steps = '"$1" --bind "$2" "$3" && "$4" on claude && cat "$2" && "$4" off claude'
    argv = [unshare, "-rm", "sh", "-c", steps, "sh", mount, outside, inside, LAUNCHER]
    environment = os.environ | {"CLAUDE_CONFIG_DIR": str(inside.parent)}
    assert b" render claude " in subprocess.check_output(argv, env=environment)
    assert outside.read_bytes() == before


@pytest.mark.parametrize("share", [0, 0.4, 0.9, 1])
@pytest.mark.parametrize("command", ["on", "off"])
def test_a_kill_in_mid_write_loses_nothing(command, share):
    before = (twin := linked(give_line("echo old", padding=1))).read_bytes()
    if command == "off":
        ok("on", "claude")
    with pytest.raises(Killed):
        cut_short(twin, share, Killed, command, "claude")
    assert status_of()["owner"] in ("slotline", "inline")
    ok("off", "--all")
    assert (twin.samefile(settings_file()), twin.read_bytes(), journals()) == (True, before, [])


def test_a_config_that_a_kill_has_torn_is_read_whole_and_mended_by_the_next_write():
    before = (twin := linked(configure('stack = ["session"]\ntheme = "nord"\n'))).read_bytes()
    with pytest.raises(Killed):
        cut_short(twin, 0.6, Killed, "lines", "on", "git")
    assert twin.read_bytes() != before == files.read(str(config_file()))
    ok("on", "claude")
    assert twin.read_bytes() == before


def test_a_disk_that_fills_in_mid_write_leaves_the_file_as_it_was():
    before = (twin := linked(give_line("echo old"))).read_bytes()
    run = cut_short(twin, 0.9, OSError(errno.ENOSPC, "No space left"), "on", "claude")
    assert run.status == 1 and "is unchanged" in run.err
    assert (twin.read_bytes(), journals()) == (before, [])


def test_what_was_saved_after_a_kill_stays_and_so_does_the_earlier_text():
    before = (twin := linked(give_line("echo old"))).read_bytes()
    with pytest.raises(Killed):
        cut_short(twin, 0.6, Killed, "on", "claude")
    write(twin, "{}")
    ok("off", "--all")
    (journal,) = journals()
    assert twin.read_text() == "{}" and before in journal.read_bytes()


def test_a_linked_file_that_has_changed_in_the_meantime_is_not_overwritten(home):
    twin = linked(write(home / "file", "saved since"))
    with pytest.raises(ChangedError):
        files.replace(str(twin), b"as planned", b"ours")
    assert (twin.read_text(), journals()) == ("saved since", [])
