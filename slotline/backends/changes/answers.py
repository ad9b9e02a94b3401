"""What the person has said yes or no to in the app.

Each is so of a machine, while a config may be shared between several. So it is kept with the state.
"""

from typing import NamedTuple

from slotline.system import cache, files, paths


class Answer(NamedTuple):
    name: str

    @property
    def file(self) -> str:
        return f"{paths.folder('state')}/{self.name}"

    def read(self) -> bool | None:
        """None until they have said."""
        return {b"yes": True, b"no": False}.get((cache.read_bytes(self.file) or b"").strip())

    def write(self, yes: bool) -> None:
        with files.locked():
            files.replace(self.file, files.read(self.file), b"yes\n" if yes else b"no\n")


SEES_GLYPHS = Answer("glyphs")  # Those of a Nerd Font.
WANTS_BELL = Answer("bell")  # When a session starts to wait.
