"""What the suite borrows from the machine, read before any fixture clears the environment."""

import os
import pwd
import shutil
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]

# For installers alone, which need the caller's certificates, proxy and caches.
CALLER_ENV = dict(os.environ)

REAL_HOMES = {
    Path(name).resolve()
    for name in (pwd.getpwuid(os.getuid()).pw_dir, CALLER_ENV.get("HOME"))
    if name and name != "/"
}


class RigError(Exception):
    """A harness could not be installed or started, so nothing was learnt about slotline."""


def require(program: str) -> str:
    search = os.pathsep.join([CALLER_ENV.get("PATH", os.defpath), "/usr/sbin", "/sbin"])
    if found := shutil.which(program, path=search):
        return found
    raise RigError(f"{program} is not installed; the suite needs git, ip, npm, tmux and unshare")
