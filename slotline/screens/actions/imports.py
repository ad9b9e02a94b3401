"""Importing ccstatusline's layout: done at once, reported in full, and undone like any change."""

from __future__ import annotations

from typing import TYPE_CHECKING

from slotline import paths
from slotline.backends.importers.ccstatusline import plan_import
from slotline.screens import text
from slotline.screens.report import ReportScreen
from slotline.screens.state.store import Notice, Store

if TYPE_CHECKING:
    from slotline.lines.api import Lines


def import_ccstatusline(store: Store) -> None:
    said: list[str] = []

    def convert(lines: Lines) -> None:
        conversion = plan_import(lines.file)
        lines.file.write(conversion.revision)
        said.extend([f"From {paths.tilde(conversion.source)}", "", *conversion.report])

    def work() -> Notice:
        store.history.change("ccstatusline's layout is imported", None, convert)
        return Notice("ccstatusline's layout is imported. u undoes that.")

    async def report() -> None:
        await store.finish_writes()
        if said:
            await store.app.push_screen(ReportScreen("Imported", text.rows(map(text.text, said))))

    store.write(work)
    store.spawn(report, urgent=True)
