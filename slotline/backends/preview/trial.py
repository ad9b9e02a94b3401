"""A change to the config that the preview draws before it is saved."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from slotline.config.blueprint import Blueprint
from slotline.config.config import Config
from slotline.config.file import ConfigFile, Draft
from slotline.config.overrides import Target
from slotline.looks.themes import LIGHT_THEME
from slotline.text import cells

if TYPE_CHECKING:
    from slotline.config.edits.api import Lines


@dataclass(frozen=True)
class Trial:
    """Saving it runs the same `edit`, so what is drawn is what would be saved.

    Attributes:
        summary: What it does, in a sentence. Trials are told apart by this.
        target: Whose stack and look it edits, as `Lines` takes that.
        alone: Whether the config's history keeps the text before it, even amid a run of edits.
    """

    summary: str
    target: Target | str | None
    edit: Callable[[Lines], object] = field(compare=False)
    alone: bool = False

    def config(self, path: str) -> Config:
        """The config at `path`, as it would be. Nothing is written."""
        from slotline.config.edits.api import Lines  # A first frame does without it.

        self.edit(Lines(draft := Draft(ConfigFile(path)), self.target))
        return draft.load()

    def starting_light(self) -> Trial:
        """The same change, to a bar that begins with the light theme."""

        def edit(lines: Lines) -> None:
            type(lines)(lines.file).theme(LIGHT_THEME)
            self.edit(lines)

        return replace(self, edit=edit)


def mask_commands(blueprint: Blueprint, saved: Config | None = None) -> None:
    """Draw a custom command as `$(its text)`, and do not run it, unless it is in `saved`."""
    sections = (section for row in blueprint["rows"] for side in row["sides"] for section in side)
    for part in (part for section in sections for part in section if part["use"] == "command"):
        if (command := part["arguments"]["command"]) not in (saved.commands() if saved else ()):
            part["use"], part["arguments"] = "text", {"text": f"$({cells.clip(command, 24)})"}
