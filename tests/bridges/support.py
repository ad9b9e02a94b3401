"""Looking at slots of any kind, and at what they leave in the home folder."""

from pathlib import Path

from slotline import harnesses
from slotline.backends.slots.files import open_slot
from slotline.backends.slots.slot import Slot
from slotline.system import files, paths
from tests.support import is_ours, settings_file


def value_of(harness, path=None):
    """The slot's value, as its kind reads it."""
    path = str(path or settings_file(harness))
    return open_slot(Slot(harnesses.get(harness), "user", path), files.read(path)).value


def persons_files():
    """Every file's bytes in the scratch home, and None for every folder, less slotline's own."""
    home = Path(paths.home())
    found = (path for path in home.rglob("*") if not is_ours(path))
    return {path: path.read_bytes() if path.is_file() else None for path in found}
