"""Install packages as a person gets them: from built wheels, outside the checkout."""

import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from tests.e2e.machine import CALLER_ENV, CHECKOUT


def uv(*args: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *args], env=CALLER_ENV, check=True)


def download_requirements(folder: Path) -> None:
    """The wheels that it takes to build and install the checkout where there is no network."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))
    needs = [*project["build-system"]["requires"], *project["project"]["dependencies"]]
    pip = [sys.executable, "-m", "pip", "--quiet", "download", "--dest", folder, *needs]
    subprocess.run(pip, env=CALLER_ENV, check=True)


def install_from_wheels(folder: Path, *sources: Path) -> Path:
    """Install `sources` in the venv in `folder`, over any earlier copies. Returns its programs."""
    wheels, venv = Path(tempfile.mkdtemp(dir=folder)), folder / "venv"
    for source in sources:
        uv("build", "--wheel", "--python", sys.executable, "--out-dir", wheels, source)
    if not venv.exists():
        uv("venv", "--no-project", "--python", sys.executable, venv)
    install = ("pip", "install", "--python", venv / "bin/python", "--reinstall-package", "slotline")
    uv(*install, *wheels.glob("*.whl"))
    return venv / "bin"
