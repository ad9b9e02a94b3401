"""Every test runs in a scratch home, with a cleared environment and no harness on its PATH.

It cannot write outside its scratch folder, and sees no repository above it.
"""

import functools
import gc
import os
import shutil
import sys
import tempfile
import threading
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from slotline.backends.doctor import live_checks
from slotline.backends.slots.commands import launcher
from slotline.cli import commands
from slotline.jobs.job import Job
from slotline.system import paths
from tests.fence import disown_threads, fenced

# Textual reads these once, when it is imported.
for name in [name for name in os.environ if name.startswith("TEXTUAL")]:
    del os.environ[name]
os.environ["TEXTUAL_ANIMATIONS"] = "none"

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest.register_assert_rewrite("tests.support", "tests.sdk.support")

TOOLS = ("bash", "cat", "echo", "env", "git", "head", "printf", "sh", "sleep", "touch", "tr", "yes")
REAL_PATH = os.environ.get("PATH", os.defpath)
WINDOWS = sys.platform == "win32"
# Programs cannot start on Windows without these. None of them leads to anyone's files.
WINDOWS_NEEDS = {name: os.environ.get(name) for name in ("COMSPEC", "PATHEXT", "SYSTEMROOT")}
_WORKING_LAUNCHERS = set()


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    # One folder for the snapshots of every test package.
    config.option.snapshot_dirname = str(config.rootpath / "snapshots")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a process or a deadline."""
    return (os.cpu_count() or 1) + 1


def pytest_collection_finish():
    # At Python's usual threshold, collecting garbage takes a sixth of the app's tests.
    gc.set_threshold(50_000)


def pytest_runtest_setup(item):
    if WINDOWS and item.get_closest_marker("posix"):
        pytest.skip("it needs POSIX")


@pytest.fixture(scope="session")
def tools(tmp_path_factory):
    """A PATH of the few programs that tests may run, so that no real harness can be found."""
    if WINDOWS:
        git = Path(shutil.which("git", path=REAL_PATH))
        return f"{git.parent};{WINDOWS_NEEDS['SYSTEMROOT']}\\System32"
    folder = tmp_path_factory.mktemp("tools")
    for tool in TOOLS:
        (folder / tool).symlink_to(shutil.which(tool, path=REAL_PATH))
    return folder


@pytest.fixture
def fence(tmp_path, pytestconfig):
    options = pytestconfig.option
    snapshots = [options.snapshot_dirname] if options.update_snapshots else []
    with fenced(tmp_path, *snapshots) as refused:
        yield
    assert not refused, f"The test wrote outside its scratch folder: {', '.join(refused)}"


@pytest.fixture(autouse=True)
def home(tmp_path, tools, fence, monkeypatch):
    """The scratch home. The current folder is `~/project`, and `~/bin` is first on PATH."""
    home = Path(os.path.realpath(tmp_path)) / "home"
    (home / "project").mkdir(parents=True)
    before = dict(os.environ)
    os.environ.clear()
    os.environ.update(
        HOME=str(home),
        USERPROFILE=str(home),
        PATH=f"{home / 'bin'}{os.pathsep}{tools}",
        LANG="C.UTF-8",
        TERM="xterm-256color",
        COLORTERM="truecolor",
        # Or a render would find the width of the terminal that runs the tests.
        COLUMNS="120",
        GIT_CONFIG_NOSYSTEM="1",
        SLOTLINE_SYSTEM_ROOT=str(home.parent / "system"),
        # Or a `.git` further up, even an empty one, would be the root of the test's project.
        SLOTLINE_CEILING=str(home.parent.parent),
        GIT_CEILING_DIRECTORIES=str(home.parent.parent),
        TMPDIR=str(home.parent),
    )
    if WINDOWS:
        local, temporary = str(home / "AppData" / "Local"), str(home.parent)
        os.environ.update(WINDOWS_NEEDS, APPDATA=str(home / "AppData" / "Roaming"), TEMP=temporary)
        # platformdirs asks Windows itself for this folder, whatever the home is.
        os.environ.update(LOCALAPPDATA=local, WIN_PD_OVERRIDE_LOCAL_APPDATA=local)
    if not all(Path(one).is_relative_to(home) for one in (paths.config_file(), paths.home())):
        pytest.exit("The scratch home does not hold here, so no test may run.")
    monkeypatch.setattr(tempfile, "tempdir", str(home.parent))
    monkeypatch.chdir(home / "project")
    threads = set(threading.enumerate())
    yield home
    disown_threads(threads)  # Before the real home is back in the environment.
    os.environ.clear()
    os.environ.update(before)


@pytest.fixture(autouse=True)
def compiled_code_for_our_own_renders(home, monkeypatch):
    """The preview and doctor start renders too, and each first one would compile the bundle."""
    from tests.support import compiled_code, lend_compiled_code

    def lending(function):
        def lend_and_call(*arguments, **keywords):
            lend_compiled_code()
            return function(*arguments, **keywords)

        return lend_and_call

    compiled_code()  # Now, while no deadline is running.
    monkeypatch.setattr(Job, "start", lending(Job.start))
    monkeypatch.setattr(live_checks, "_time_ours", lending(live_checks._time_ours))


@pytest.fixture(autouse=True)
def one_parser(monkeypatch):
    """Building the parser is over half of a command's work, and some tests run hundreds."""
    monkeypatch.setattr(commands, "build_parser", functools.cache(commands.build_parser))


@pytest.fixture(autouse=True)
def no_flushing(monkeypatch):
    """Only a loss of power would show the difference, and no test has one."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)


@pytest.fixture(autouse=True)
def launcher_is_tried_once(monkeypatch):
    """Every `on` starts the launcher. The installed one, spelt the same way, need be tried once."""
    from tests.support import LAUNCHER

    def why_failing(harness, word, try_it=launcher.why_failing):
        is_installed = os.path.realpath(os.path.expanduser(word)) == os.path.realpath(LAUNCHER)
        if is_installed and (harness.id, word) in _WORKING_LAUNCHERS:
            return None
        if (cause := try_it(harness, word)) is None and is_installed:
            _WORKING_LAUNCHERS.add((harness.id, word))
        return cause

    monkeypatch.setattr(launcher, "why_failing", why_failing)


@pytest.fixture
def project(home):
    return home / "project"


@pytest.fixture
def process():
    """A function that starts a process, which stands for a harness's until the test ends."""
    from tests.session.running import processes

    with processes() as start:
        yield start
