"""A slot: one harness's status-line key in one settings file."""

import os
from typing import NamedTuple

from slotline.harnesses.base import Harness
from slotline.harnesses.slot_kinds import SlotKind
from slotline.stash import location
from slotline.system import hints, paths
from slotline.system.errors import SlotlineError

Folder = str | os.PathLike[str] | None


class Slot(NamedTuple):
    harness: Harness
    scope: str
    path: str
    project: str | None = None

    @property
    def kind(self) -> SlotKind:
        return self.harness.slot

    @property
    def id(self) -> str:
        return location.slot_id(self.path)

    @property
    def folder(self) -> str:
        """The harness's folder that the file is in, or below."""
        depth = self.harness.settings_name.count("/") + 1
        return os.path.normpath(os.path.join(self.path, *[os.pardir] * depth))

    @property
    def shared(self) -> bool:
        """Whether the file is one that a project commits, and so other people's too."""
        return self.scope == "project"

    @property
    def profile(self) -> str | None:
        """The harness's folder, if this is a user slot and that is not the usual one."""
        moved = self.scope == "user" and self.path != self.harness.usual_file()
        return paths.tilde(self.folder) if moved else None

    @property
    def title(self) -> str:
        which = self.profile if self.scope == "user" else self.scope
        return self.harness.title + (f" ({which})" if which else "")

    @property
    def arguments(self) -> str:
        """The arguments that name this slot on the command line."""
        if self.project is None:
            return self.harness.id
        return f"{self.harness.id} --scope {self.scope} --project {hints.quote(self.project)}"

    def command_line(self, action: str) -> str:
        """The command that does `action` to this slot, with its profile's variable if needed."""
        harness, command = self.harness, f"slotline {action} {self.arguments}"
        moved = self.scope == "user" and (self.profile or self.path != harness.user_file())
        if moved and harness.folder_variable:
            value = self.folder.removesuffix(harness.below_variable.replace("/", os.sep))
            return hints.with_variable(harness.folder_variable, value, command)
        return command


def project_folder(project: Folder) -> str:
    try:
        folder = os.path.realpath(os.path.expanduser(project or "."))
    except OSError:  # The current folder has been deleted.
        return paths.home()
    if not os.path.isdir(folder):
        raise SlotlineError(
            f"The project {paths.tilde(folder)} is not a folder.", "Check --project."
        )
    return folder


def locate(harness: Harness, scope: str = "user", project: Folder = None) -> Slot:
    if scope not in harness.scopes:
        raise SlotlineError(
            f"{harness.title} has no {scope} scope.", f"It has: {', '.join(harness.scopes)}."
        )
    if scope == "user":
        return Slot(harness, scope, harness.user_file())
    folder = project_folder(project)
    path = os.path.normpath(dict(harness.layers(folder))[scope])
    if os.path.realpath(path) == os.path.realpath(harness.user_file()):
        raise SlotlineError(
            f"{paths.tilde(path)} is {harness.title}'s user file, not a project's.",
            "Name a project with --project.",
        )
    return Slot(harness, scope, path, folder)
