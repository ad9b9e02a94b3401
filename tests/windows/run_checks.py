"""The Windows side: install the gathered wheel as the README says, and run pytest on that install.

It is given a limit in seconds, then pytest's arguments. All that it starts ends with it.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

STAGE = Path(__file__).resolve().parents[2]
WHEEL = next(STAGE.glob("wheels/slotline-*.whl"))
sys.path.insert(0, str(WHEEL))

from slotline.system.windows import CREATE_SUSPENDED, ProcessTree  # noqa: E402


def run(argv, deadline):
    folders = {
        f"UV_{name}_DIR": str(STAGE / name.lower()) for name in ("TOOL", "TOOL_BIN", "CACHE")
    }
    environment = os.environ | folders | {"PYTHONIOENCODING": "utf-8"}
    process = subprocess.Popen(argv, cwd=STAGE, env=environment, creationflags=CREATE_SUSPENDED)
    tree = ProcessTree(process.pid)
    try:
        return process.wait(deadline - time.monotonic())
    except subprocess.TimeoutExpired:
        sys.exit("The checks ran into their time limit.")
    finally:
        tree.end()


def main(limit, *arguments):
    deadline = time.monotonic() + float(limit)
    install = [STAGE / "uv.exe", "tool", "install", "--quiet", "--compile-bytecode", WHEEL]
    install += ["--python", sys.executable, "--with-requirements", "requirements.txt"]
    install += ["--no-config", "--offline", "--no-index", "--find-links", "wheels"]
    check = [STAGE / "tool/slotline/Scripts/python.exe", "-m", "pytest", "--basetemp=tmp"]
    check += ["--override-ini=addopts=", "--override-ini=testpaths=tests/windows tests/system"]
    return run(install, deadline) or run([*check, *arguments], deadline)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
