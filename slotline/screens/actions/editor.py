"""Leaving the app for the person's editor, and coming back."""

from textual.app import SuspendNotSupported

from slotline.backends.changes.external_editor import edit_config
from slotline.screens.state.store import Notice, Store
from slotline.system.errors import SlotlineError


async def open_config(store: Store) -> None:
    await store.finish_writes()
    troubles: list[SlotlineError] = []
    remarks: list[str] = []
    try:
        with store.app.suspend():
            try:  # Inside, since Textual takes the terminal back only if nothing is raised.
                edit_config(troubles.append, remarks.append)
            except SlotlineError as error:
                troubles.append(error)
    except SuspendNotSupported:
        troubles.append(SlotlineError("No editor can be opened here. Run `slotline config edit`."))
    if troubles:
        store.say(Notice(" ".join(map(str, troubles)), "error"))
    elif remarks:
        store.say(Notice(" ".join(remarks), "done"))
    store.reread()
