"""Real Windows programs, made from a few lines of Python as installers make them."""

import io
import zipfile
from importlib.resources import files


def write_exe(path, python, source):
    """Write a program that runs `source` in the Python at `python`."""
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as package:
        package.writestr("__main__.py", source)
    launcher = (files("distlib") / "t64.exe").read_bytes()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(launcher + f'#!"{python}"\n'.encode() + archive.getvalue())
    return path
