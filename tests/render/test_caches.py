"""A cache is only a cache, and nothing that a render starts is left running."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from slotline import bundle
from slotline.jobs import job
from slotline.jobs.job import Job
from slotline.system import cache, paths
from tests.support import (
    LAUNCHER,
    bar,
    config_file,
    eventually,
    git,
    give_line,
    ok,
    payload,
    plain,
    render,
    run_line_unaided,
    script,
    slotline,
    write,
)

pytestmark = pytest.mark.posix


def is_running(pid_file):
    try:
        return (
            Path(f"/proc/{int(pid_file.read_text())}/stat").read_text().rpartition(")")[2][1] != "Z"
        )
    except OSError:
        return False


def started(pid_file):
    return eventually(lambda: pid_file.exists() and pid_file.read_text())


def block(folder):
    """Nothing can be made inside a file, even by root."""
    shutil.rmtree(folder, ignore_errors=True)
    return write(folder, "")


def codes():
    return [one["code"] for one in json.loads(slotline("doctor", "--json").out)[0]["findings"]]


linux_only = pytest.mark.skipif(not Path("/proc/self").exists(), reason="it reads /proc")


def test_a_first_render_has_the_code_compiled_and_draws_the_same_without_it():
    ok("lines", "on", "agent")
    file, command = Path(cache.path(bundle.NAME)), [LAUNCHER, "render", "claude"]
    assert not file.exists()
    first = run_line_unaided(command)
    assert "Opus 5.6" in first and "doctor" not in first
    eventually(file.exists)
    assert run_line_unaided(command) == first
    assert file.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("platform", ["linux", "darwin", "win32", "freebsd14"])
@pytest.mark.parametrize("has_spare", [False, True])
def test_the_bundle_is_looked_for_in_the_cache(platform, has_spare, monkeypatch):
    monkeypatch.setattr(paths.folder, "__defaults__", (platform,))
    if has_spare:
        os.makedirs(paths.spare_cache_folder())
    assert bundle.cache_folder(platform) == paths.cache_folder()


@pytest.mark.parametrize(
    "text", [b"slotline.render.main", b"! slotline doctor", b"SLOTLINE_DEADLINE"]
)
def test_one_changed_byte_in_the_cached_code_costs_nothing_and_is_mended(text):
    give_line("echo old")
    ok("on", "claude")
    file = Path(cache.path(bundle.NAME))
    rows = eventually(lambda: (rows := bar()) and file.exists() and rows)
    damaged = file.read_bytes().replace(text, text[:-1] + b"?")
    assert damaged != file.read_bytes()
    write(file, damaged)
    assert bar() == rows
    eventually(lambda: bar() == rows and file.read_bytes() != damaged)


def test_with_an_unwritable_cache_a_slow_original_runs_once_and_doctor_names_it(home):
    hold = write(home / "hold", "")
    give_line(
        f"echo >> {home}/starts; while [ -e {hold} ]; do sleep 0.05; done; echo old", "kimi-code"
    )
    ok("on", "kimi-code")
    blocked = block(paths.folder("cache"))
    for _ in range(6):
        assert "mock-model" in bar(payload("kimi-code-captured-after-turn"), "kimi-code")[0]
    assert (home / "starts").read_text() == "\n"
    hold.unlink()
    eventually(
        lambda: bar(payload("kimi-code-captured-after-turn"), "kimi-code")[0].endswith("old")
    )
    assert "cache" in codes()
    blocked.unlink()
    assert "cache" not in codes()


@linux_only
def test_with_nowhere_to_write_no_run_outlives_its_render_for_long(home):
    give_line(f"echo $$ > {home}/pid; exec sleep 300")
    ok("on", "claude")
    block(paths.folder("cache"))
    block(paths.folder("state"))
    assert "Opus 5.6" in bar()[0]
    started(home / "pid")
    eventually(lambda: not is_running(home / "pid"), seconds=job.HARD_LIMIT_S / 2)


def test_code_that_cannot_be_cached_is_not_compiled_at_every_render(monkeypatch):
    from slotline import bundler

    write_some, starts = os.write, []
    monkeypatch.setattr(os, "write", lambda file, data: write_some(file, data[:0]))  # A full disk.
    bundler.write_bundle()
    monkeypatch.setattr(bundle, "_stale", ["any"])
    monkeypatch.setattr(Job, "start", lambda job: starts.append(job))
    bundle.refresh()
    assert starts == []
    monkeypatch.setattr(bundle, "_RETRY_S", 0)
    bundle.refresh()
    assert len(starts) == 1


@linux_only
@pytest.mark.parametrize("ending", ["; echo", " &"])
def test_a_process_that_leaves_the_group_is_ended_too(ending, home, monkeypatch):
    monkeypatch.setattr(job, "HARD_LIMIT_S", 0.5)
    timeout = shutil.which("timeout", path=os.defpath)
    command = f"{timeout} 300 sh -c 'echo $$ > {home}/pid; exec sleep 300'{ending}"
    (run := Job("test", ["sh", "-c", command], patience=0)).start()
    run.release()
    started(home / "pid")
    eventually(lambda: not is_running(home / "pid"))


@linux_only
def test_a_git_that_hangs_ends_with_a_render_that_is_killed(home):
    git("init", "-b", "main")
    write("new", "")
    eventually(lambda: "main*" in plain(render())[0])
    for outcome in Path(cache.path("jobs")).iterdir():  # It has been quick, so it is run in place.
        if isinstance(stored := cache.load(name := f"jobs/{outcome.name}"), dict):
            cache.store(name, stored | {"took": 0, "started": 0})
        elif stored:
            outcome.unlink()
    script(home / "bin/git", f"sleep 300 & echo $! > {home}/pid; kill -9 $PPID; wait")
    killed = subprocess.run([LAUNCHER, "render", "claude"], input=b"{}", capture_output=True)
    assert killed.returncode == -9
    eventually(lambda: not is_running(home / "pid"))


def test_background_work_of_two_runs_in_a_row_both_finishes(home):
    hold = write(home / "hold", "")
    refresh = f"(while [ -e {hold} ]; do sleep 0.05; done; echo >> {home}/done) &"
    give_line(f"{refresh} echo old")
    ok("on", "claude")
    assert bar()[1:] == bar(payload(version="2"))[1:] == ["old"]
    time.sleep(0.5)  # Long enough for either to have been killed.
    hold.unlink()
    eventually(lambda: (home / "done").exists() and (home / "done").read_text() == "\n\n")


@pytest.mark.parametrize("name", ["config", "transcript", "HEAD", "settings", "session"])
def test_a_fifo_never_holds_up_a_render(name, home, project):
    ok("lines", "on", "usage")
    render()
    path = {
        "config": config_file(),
        "transcript": Path(payload()["transcript_path"]),
        "HEAD": project / ".git/HEAD",
        "settings": home / ".claude/settings.json",
        "session": next(Path(cache.path("sessions")).iterdir()),
    }[name]
    write(path, "").unlink()
    os.mkfifo(path)
    assert "Opus 5.6" in plain(render())[0]


def test_a_config_past_the_limit_is_refused_and_the_last_good_bar_stays():
    ok("lines", "on", "agent")
    rows = plain(render())
    write(config_file(), config_file().read_text() + "#" * paths.MOST_CONFIG_BYTES)
    refused = plain(render())
    assert "doctor" in refused[0] and refused[1:] == rows[1:]
    assert "larger than 1 MiB" in slotline("doctor").out
