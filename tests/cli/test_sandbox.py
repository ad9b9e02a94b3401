"""In a harness's sandbox, a refusal names the sandbox, and gives no advice that cannot help."""

import errno
import os

import pytest

from slotline.system import cache
from tests.support import configure, give_line, ok, settings_file, slotline, write

pytestmark = pytest.mark.posix


@pytest.mark.parametrize("code", [errno.EROFS, errno.EACCES, errno.EPERM])
@pytest.mark.parametrize("command", ["preset hud", "on claude", "config set theme nord"])
def test_where_the_lock_cannot_be_written(command, code, monkeypatch):
    def refuse(path, *rest):
        raise OSError(code, os.strerror(code), path)

    monkeypatch.setattr(cache, "create", refuse)
    run = slotline(*command.split())
    assert run.status == 1 and "A sandbox may be the cause" in run.err
    assert ("owner and permissions" in run.err) == (code != errno.EROFS)


@pytest.mark.parametrize("command", ["on codex --dry-run", "status", "theme nord"])
def test_where_ones_own_writable_file_is_read_only(command, monkeypatch):
    give_line("echo old")
    ok("on", "claude")
    write(settings_file("codex"), "")
    configure("")
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    said = "".join(slotline(*command.split())[1:])
    assert "A sandbox may be the cause" in said and "writable" not in said


@pytest.mark.parametrize("command", ["on claude", "on codex", "on pi", "off droid", "theme nord"])
def test_a_dry_run_shows_its_diff_and_says_that_the_write_would_be_refused(command, monkeypatch):
    give_line("echo old")
    ok("on", "droid")
    diff = ok(*command.split(), "--dry-run")
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: mode != os.W_OK and access(path, mode))
    run = slotline(*command.split(), "--dry-run")
    assert run.out == diff and "@@" in diff
    assert "would be refused" in run.err and "A sandbox may be the cause" in run.err


def test_a_file_that_its_owner_has_made_read_only_is_not_blamed_on_one():
    configure("").chmod(0o444)
    said = slotline("theme", "nord").err
    assert "Make it writable" in said and "sandbox" not in said


def test_where_a_device_is_laid_over_a_file(project, monkeypatch):
    covered, stat = write(project / ".claude/settings.json", ""), os.stat

    def mounted(path, **how):
        return stat(os.devnull if str(path) == str(covered) else path, **how)

    monkeypatch.setattr(os, "stat", mounted)
    said = slotline("status").err
    assert "A sandbox may be the cause" in said and "Move it aside" not in said
