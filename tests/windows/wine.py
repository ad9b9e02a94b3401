"""A Windows machine made of Wine and conda-forge's builds of Python, Node and bash."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.e2e.isolation import offline
from tests.e2e.machine import CALLER_ENV, CHECKOUT
from tests.windows.programs import write_exe

PYTHON_VERSION = "3.11"
PACKAGES = (f"python={PYTHON_VERSION}", "nodejs=20", "m2-bash")
NEEDS = ("ip", "ld", "micromamba", "setarch", "unshare", "wine", "wineserver")
CACHE = CHECKOUT / ".cache/wine"
DRIVE = CACHE / "prefix/drive_c"
RECEIPT = CACHE / "installed"
PYTHON = r"C:\Python\python.exe"
# The null driver lets a console have a window where there is no screen.
BOOT = r"""
wine wineboot --init
wine winecfg -v win10
wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null
wineserver --wait
"""
# Wine 8 lacks a library that Rust programs load, such as uv and watchfiles. They use this much of it.
PRNG = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Git for Windows is in no package that we can use. This says what git 2.39 says of one new file.
GIT = r"""
import os, sys
assert "status" in sys.argv and "--porcelain=v2" in sys.argv
os.write(1, b"# branch.oid (initial)\0# branch.head main\0? new\0")
"""


def run(argv, user, seconds):
    """Run a Linux command with a Wine server of its own, offline. Both end with it, or at the limit."""
    with tempfile.TemporaryDirectory(prefix="wine-") as scratch:
        environment = {
            "HOME": str(CACHE / "home"),
            "LANG": "C.UTF-8",
            "PATH": CALLER_ENV["PATH"],
            "TMPDIR": scratch,
            "USER": user,
            "WINEDEBUG": "-all",
            # No .NET, browser, menu entry or debugger window.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
            "WINEPATH": r"C:\Python;C:\Git\cmd",
            "WINEPREFIX": str(DRIVE.parent),
        }
        # Windows Python cannot use a Linux file or terminal as its output, so `cat` is in between.
        piped = ["bash", "-o", "pipefail", "-c", '"$@" </dev/null 2>&1 | cat', "-", *argv]
        # A heap at a random address can lie where Wine maps Windows' shared page, and that program
        # then fails to start.
        steady = ["setarch", "--addr-no-randomize", *piped]
        with subprocess.Popen(offline(steady), env=environment, cwd=DRIVE) as process:
            try:
                return process.wait(seconds)
            finally:
                process.terminate()


def windows_path(path):
    return "C:\\" + str(path.relative_to(DRIVE)).replace("/", "\\")


def prepare(user):
    """Make the machine, unless it was made by this very file."""
    search = f"{CALLER_ENV['PATH']}:/usr/sbin:/sbin"
    if missing := [name for name in NEEDS if not shutil.which(name, path=search)]:
        sys.exit(f"Not installed: {', '.join(missing)}. See docs/development.md.")
    recipe = Path(__file__).read_bytes()
    if RECEIPT.exists() and RECEIPT.read_bytes() == recipe:
        return
    shutil.rmtree(CACHE, ignore_errors=True)
    for folder in (CACHE / "home", DRIVE):
        folder.mkdir(parents=True)
    if run(["sh", "-ec", BOOT], user, seconds=600):
        sys.exit("Wine did not start.")
    (DRIVE.parent / "dosdevices/z:").unlink()  # It leads to all of this machine's files.
    _install_packages()
    (CACHE / "prng.def").write_text(PRNG)
    library = DRIVE / "windows/system32/bcryptprimitives.dll"
    if not library.exists():
        link = ["ld", "-m", "i386pep", "--shared", "-e", "0", "-o", library, CACHE / "prng.def"]
        subprocess.run(link, check=True)
    RECEIPT.write_bytes(recipe)  # Last, so that an interrupted install is done again.


def _install_packages():
    python, root = DRIVE / "Python", CACHE / "mamba"
    create = ["micromamba", "create", "--quiet", "--yes", "--root-prefix", root, "--prefix", python]
    create += ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    environment = CALLER_ENV | {"HOME": str(root), "CONDA_OVERRIDE_WIN": "10"}
    subprocess.run([*create, *PACKAGES], env=environment, check=True)
    shutil.rmtree(root)
    shutil.rmtree(python / "lib", ignore_errors=True)  # Wine would take it for `Lib`.
    os.renames(python / "Library/usr/bin", DRIVE / "Git/bin")
    (DRIVE / "tmp").mkdir()  # Or bash warns at every start.
    for folder in ("cmd", "mingw64/bin"):
        write_exe(DRIVE / "Git" / folder / "git.exe", PYTHON, GIT)
