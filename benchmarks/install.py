"""Installs slotline and its peers: the only step that uses the network."""

import os
import platform
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from benchmarks import CACHE, ROOT, BenchError

OH_MY_POSH_VERSION = "29.9.1"
CCLINE_VERSION = "1.1.2"
CCSTATUSLINE_VERSION = "2.2.30"

# The versions are in the folders' names, so a new pin is a new install.
_CONDA = CACHE / f"oh-my-posh-{OH_MY_POSH_VERSION}"
_NPM = CACHE / f"ccline-{CCLINE_VERSION}-ccstatusline-{CCSTATUSLINE_VERSION}"
_ARCH = "arm64" if platform.machine() == "aarch64" else "x64"

OH_MY_POSH = _CONDA / "bin/oh-my-posh"
CCLINE = _NPM / f"node_modules/@cometix/ccline-linux-{_ARCH}/ccline"
CCSTATUSLINE = _NPM / "node_modules/ccstatusline/dist/ccstatusline.js"


@dataclass(frozen=True)
class Tool:
    """An installed slotline."""

    launcher: Path
    python: Path


def program(name: str) -> str:
    path = shutil.which(name)
    if path is None:
        raise BenchError(f"{name} is not installed")
    return path


def peers() -> None:
    if not OH_MY_POSH.exists():
        _run(
            [program("micromamba"), "create", "--yes", "--prefix", str(_CONDA)],
            ["--override-channels", "--channel", "conda-forge", f"oh-my-posh={OH_MY_POSH_VERSION}"],
            MAMBA_ROOT_PREFIX=str(CACHE / "mamba"),
            HOME=str(CACHE / "mamba"),  # It lists what it creates in ~/.conda.
        )
    if not (CCLINE.exists() and CCSTATUSLINE.exists()):
        _run(
            # ccline's install script would copy its binary into the real ~/.claude.
            [program("npm"), "install", "--prefix", str(_NPM), "--ignore-scripts", "--no-audit"],
            [f"@cometix/ccline@{CCLINE_VERSION}", f"ccstatusline@{CCSTATUSLINE_VERSION}"],
            npm_config_cache=str(CACHE / "npm"),
        )
        CCLINE.chmod(0o755)


def slotline(scratch: Path, wheel: Path | None) -> Tool:
    """Install a wheel, by default the working tree's, the way the README says to."""
    if wheel is None:
        dist = scratch / "dist"
        _run([sys.executable, "-m", "hatchling", "build"], ["-t", "wheel", "-d", str(dist)])
        (wheel,) = dist.glob("*.whl")
    _run(
        [sys.executable, "-m", "uv", "tool", "install", "--compile-bytecode"],
        ["--python", str(Path(sys.executable).resolve()), str(wheel.resolve())],
        UV_TOOL_DIR=str(scratch / "tools"),
        UV_TOOL_BIN_DIR=str(scratch / "bin"),
        UV_CACHE_DIR=str(CACHE / "uv"),
    )
    return Tool(scratch / "bin/slotline", scratch / "tools/slotline/bin/python")


def _run(command: list[str], arguments: list[str], **env: str) -> None:
    # Installers keep the caller's environment, which says how to reach the packages.
    argv = command + arguments
    result = subprocess.run(argv, cwd=ROOT, env=os.environ | env, capture_output=True, text=True)
    if result.returncode:
        raise BenchError(f"{shlex.join(argv)} failed:\n{result.stdout}{result.stderr}")
