"""A config that is edited in memory, so that many calls of the lines API make one revision."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from slotline.lines.config import Config
from slotline.lines.config_file import ConfigFile, Revision


class Draft(ConfigFile):
    def __init__(self, file: ConfigFile) -> None:
        super().__init__(file.path)
        data = file.read()
        self.revision = Revision(data, data)

    def read(self) -> bytes | None:
        return self.revision.after

    def edit(self, change: Callable[[Any, Config], object]) -> Revision:
        step = self.revise(change)
        self.write(step)
        return step

    def write(self, revision: Revision) -> None:
        self.revision = self.revision._replace(after=revision.after)
