"""Whether the person can see a Nerd Font's glyphs.

That is so of a machine, while a config may be shared between several. So it is kept with the state.
"""

from slotline.system import cache, files, paths


def _file() -> str:
    return f"{paths.folder('state')}/glyphs"


def read() -> bool | None:
    """None until they have said."""
    return {b"yes": True, b"no": False}.get((cache.read_bytes(_file()) or b"").strip())


def write(sees: bool) -> None:
    with files.locked():
        files.replace(_file(), files.read(_file()), b"yes\n" if sees else b"no\n")
