"""Install packages as a person gets them: from built wheels, outside the checkout."""

import subprocess
import sys
from pathlib import Path

from tests.e2e.machine import CALLER_ENV


def uv(*args: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *args], env=CALLER_ENV, check=True)


def install_from_wheels(folder: Path, *sources: Path) -> Path:
    """Make a venv in `folder` that holds `sources`, and return the folder of its programs."""
    wheels, venv = folder / "wheels", folder / "venv"
    for source in sources:
        uv("build", "--wheel", "--python", sys.executable, "--out-dir", wheels, source)
    uv("venv", "--no-project", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv / "bin/python", *wheels.glob("*.whl"))
    return venv / "bin"
