"""Harnesses that have no slot that we can fill, so that we can name them and say why."""

import os
from typing import NamedTuple

from slotline.system import shells


class NoSlot(NamedTuple):
    id: str
    title: str
    program: str
    marker: str
    reason: str

    def detected(self) -> bool:
        return os.path.exists(os.path.expanduser(self.marker)) or bool(shells.which(self.program))


_ITEMS = "it shows only built-in items, which its /footer command chooses"
_PLUGINS = "its footer takes plugins, not a command"
_NOTHING = "it has no such setting"

NO_SLOT = (
    NoSlot("gemini-cli", "Gemini CLI", "gemini", "~/.gemini/settings.json", _ITEMS),
    NoSlot("auggie", "Auggie", "auggie", "~/.augment", _NOTHING),
    NoSlot("amp", "Amp", "amp", "~/.config/amp", _PLUGINS),
    NoSlot("crush", "Crush", "crush", "~/.config/crush", _NOTHING),
    NoSlot("kiro-cli", "Kiro CLI", "kiro-cli", "~/.kiro", _NOTHING),
    NoSlot("letta", "Letta Code", "letta", "~/.letta", _PLUGINS),
)
