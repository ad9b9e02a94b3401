"""The machine, as a Context offers it."""

import os


class Machine:
    """The user, the host and the Python environment. No other variable is offered."""

    @property
    def user(self) -> str | None:
        return os.environ.get("USER") or os.environ.get("LOGNAME") or os.environ.get("USERNAME")

    @property
    def host(self) -> str | None:
        uname = getattr(os, "uname", None)
        name = uname().nodename if uname else os.environ.get("COMPUTERNAME", "")
        return name.partition(".")[0] or None

    @property
    def python_environment(self) -> str | None:
        if not (path := os.environ.get("VIRTUAL_ENV")):
            return os.environ.get("CONDA_DEFAULT_ENV")
        parent, name = os.path.split(path.rstrip("/\\"))
        return os.path.basename(parent) if name in (".venv", "venv") else name
