"""The importer for ccstatusline."""

from slotline.backends.importers.base import Imported, Importer
from slotline.backends.importers.ccstatusline.detect import settings_file
from slotline.backends.importers.ccstatusline.layout import Layout
from slotline.backends.importers.ccstatusline.settings import read_settings


def read(path: str) -> Imported:
    layout = Layout(read_settings(path))
    return Imported(layout.lines, layout.theme, layout.notes, layout.styles, layout.themes)


IMPORTER = Importer("ccstatusline", "claude", settings_file, read)
