"""Importing another tool's layout: done at once, reported in full, and undone like any change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from slotline import paths
from slotline.backends.importers.base import importer_of
from slotline.backends.importers.placing import convert
from slotline.screens import text
from slotline.screens.report import ReportScreen
from slotline.screens.state.store import Notice, Store

if TYPE_CHECKING:
    from slotline.lines.api import Lines


def import_layout(store: Store, tool: str) -> None:
    said: list[str] = []

    def write(lines: Lines) -> None:
        conversion = convert(importer_of(tool), lines.file)
        lines.file.write(conversion.revision)
        said.extend([f"From {paths.tilde(conversion.source)}", "", *conversion.report])

    def work() -> Notice:
        store.history.change(f"{tool}'s layout is imported", None, write)
        return Notice(f"{tool}'s layout is imported. u undoes that.")

    async def report() -> None:
        await store.finish_writes()
        if said:
            await store.app.push_screen(ReportScreen("Imported", text.rows(map(text.text, said))))

    store.write(work)
    store.spawn(report, urgent=True)
