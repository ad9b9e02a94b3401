"""Importing another tool's layout: previewed first, reported in full, and undone by `u`."""

from collections.abc import Callable

from slotline.backends.preview.trial import Trial
from slotline.config.edits.api import Lines
from slotline.screens import text
from slotline.screens.report import ReportScreen
from slotline.screens.state.store import Store
from slotline.system import paths
from slotline.system.errors import SlotlineError


def import_trial(tool: str, report: Callable[[list[str]], object] = len) -> Trial:
    """The import of a tool's layout. `report` is given what it has to say of itself."""

    def edit(lines: Lines) -> None:
        from slotline.backends.importers.base import importer_of
        from slotline.backends.importers.placing import convert

        conversion = convert(importer_of(tool), lines.file)
        if conversion.foreign_commands:
            raise SlotlineError(
                f"{paths.tilde(conversion.source)} is a project's file, and has commands.",
                f"`slotline import {tool}` shows them, and says how to agree to them.",
            )
        lines.file.write(conversion.revision)
        report([f"From {paths.tilde(conversion.source)}", "", *conversion.report])

    return Trial(f"{tool}'s layout is imported", None, edit)


def import_layout(store: Store, tool: str) -> None:
    said: list[str] = []

    async def report() -> None:
        await store.finish_writes()
        if said and not (store.notice and store.notice.level == "error"):
            await store.app.push_screen(ReportScreen("Imported", text.rows(map(text.text, said))))

    store.save(import_trial(tool, said.extend), lambda: "u undoes that.")
    store.spawn(report, urgent=True)
