"""Build the wheel, and check it on Windows: this machine or, on Linux, Wine.

Arguments go to pytest, such as `-k doctor`.
"""

import platform
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
USER = "José García"
LIMIT_S = 1500


def gather(stage, version):
    """Put in `stage` all that the checks need, for a Windows Python of that `version`."""

    def run(*arguments):
        subprocess.run([sys.executable, "-m", *arguments, "--quiet"], cwd=CHECKOUT, check=True)

    wheels, needs = stage / "wheels", stage / "requirements.txt"
    run("uv", "build", "--wheel", "--python", sys.executable, "--out-dir", wheels)
    wanted = ("pyproject.toml", "--group", "test", "--python-platform", "windows")
    run("uv", "pip", "compile", *wanted, "--python-version", version, "--output-file", needs)
    kind = ("--platform", "win_amd64", "--python-version", version, "--no-deps")
    run("pip", "download", *kind, "--requirement", needs, "--dest", wheels)
    with zipfile.ZipFile(next(wheels.glob("uv-*.whl"))) as uv:
        name = next(name for name in uv.namelist() if name.endswith("/uv.exe"))
        (stage / "uv.exe").write_bytes(uv.read(name))
    # Without the source, so that only the install can be imported.
    shutil.copytree(CHECKOUT / "tests", stage / "tests", ignore=shutil.ignore_patterns("__py*"))
    shutil.copy(CHECKOUT / "pyproject.toml", stage)


def on_windows(arguments):
    with tempfile.TemporaryDirectory(prefix=USER, ignore_cleanup_errors=True) as stage:
        gather(Path(stage), platform.python_version())
        script = Path(stage, "tests/windows/run_checks.py")
        return subprocess.call([sys.executable, "-I", script, str(LIMIT_S), *arguments])


def under_wine(arguments):
    from tests.windows import wine

    wine.prepare(USER)
    with tempfile.TemporaryDirectory(dir=wine.DRIVE / "users" / USER) as stage:
        gather(Path(stage), wine.PYTHON_VERSION)
        script = wine.windows_path(Path(stage, "tests/windows/run_checks.py"))
        argv = ["wine", wine.PYTHON, "-I", script, str(LIMIT_S), *arguments]
        return wine.run(argv, USER, seconds=LIMIT_S + 60)  # In case Wine itself hangs.


if __name__ == "__main__":
    sys.exit((on_windows if sys.platform == "win32" else under_wine)(sys.argv[1:]))
