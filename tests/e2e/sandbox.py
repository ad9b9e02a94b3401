"""A scratch home and project, and the cleared environment that goes with them."""

import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from tests.e2e.install import NODE
from tests.e2e.machine import REAL_HOMES, RigError, require


@dataclass(frozen=True)
class Sandbox:
    root: Path
    programs: Path | None = None  # First on PATH: where slotline is installed.
    project_name: str = "project"

    @classmethod
    def create(cls, root: Path, programs: Path | None = None, name: str = "project") -> "Sandbox":
        sandbox = cls(root.resolve(), programs, name)
        # Harnesses also look for configuration in the parents of the folder they start in.
        if any(sandbox.home.is_relative_to(real) for real in REAL_HOMES):
            raise RigError(f"{sandbox.home} is inside your real home; use a folder outside it")
        for folder in (sandbox.home, sandbox.project, sandbox.tmp):
            folder.mkdir(parents=True, exist_ok=True)
        git = [require("git"), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
        sandbox.run(*git, "init", "--initial-branch=main")
        sandbox.run(*git, "commit", "--allow-empty", "--message=Start")
        return sandbox

    @property
    def home(self) -> Path:
        return self.root / "home"

    @property
    def project(self) -> Path:
        return self.root / self.project_name

    @property
    def tmp(self) -> Path:
        return self.root / "tmp"

    @property
    def env(self) -> dict[str, str]:
        path = [self.programs, NODE.parent, "/usr/bin", "/bin"]
        return {
            "HOME": str(self.home),
            "PATH": os.pathsep.join(str(folder) for folder in path if folder),
            "TMPDIR": str(self.tmp),
            "LANG": "C.UTF-8",
            "TERM": "xterm-256color",
            "COLORTERM": "truecolor",
        }

    def write(self, name: str, text: str) -> Path:
        """Write a file, named relative to the home folder."""
        path = self.home / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return path

    def run(self, *argv: str | Path, **variables: str) -> str:
        """Run a command in the project, and return its output. It must succeed."""
        result = subprocess.run(
            argv,
            cwd=self.project,
            env=self.env | variables,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=60,
        )
        if result.returncode:
            output = result.stdout + result.stderr
            raise AssertionError(f"{argv[-4:]} exited with {result.returncode}:\n{output}")
        return result.stdout
