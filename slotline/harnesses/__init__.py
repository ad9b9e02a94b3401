"""What each harness is. Adding one is adding a file to `known/`."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness


def find(harness_id: str) -> Harness | None:
    """The harness with that id, loading its declaration alone."""
    name = f"{__name__}.known.{harness_id.replace('-', '_')}"
    if not (harness_id[:1].isalpha() and harness_id.replace("-", "").isalnum()):
        return None
    try:
        __import__(name)
    except ModuleNotFoundError as error:
        if error.name != name:  # The harness exists, and its file has a mistake.
            raise
        return None
    harness: Harness = sys.modules[name].HARNESS
    return harness


def every() -> list[Harness]:
    files = os.listdir(f"{os.path.dirname(__file__)}/known")
    ids = (file[:-3].replace("_", "-") for file in files if file.endswith(".py"))
    return sorted(filter(None, map(find, ids)), key=lambda harness: harness.rank)


def named(name: str) -> Harness | None:
    """The harness with that id, title or common name, in any letter case."""
    if harness := find(name):
        return harness
    from slotline.harnesses.names import is_called

    for one in every():
        if is_called(name, one.id, one.title, *one.programs, *one.other_names):
            return one
    return None


def get(name: str) -> Harness:
    """Like `named`, but an error says what is wrong with the name."""
    if harness := named(name):
        return harness
    from slotline.harnesses.names import is_called
    from slotline.harnesses.unsupported import NO_SLOT
    from slotline.system.errors import SlotlineError
    from slotline.text.suggest import unknown

    for other in NO_SLOT:
        if is_called(name, other.id, other.title, other.program):
            raise SlotlineError(f"{other.title} has no status-line slot: {other.reason}.")
    raise SlotlineError(unknown("harness", name, [harness.id for harness in every()]))
