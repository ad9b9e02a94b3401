"""A host: a tool that has its own command in the slot, and keeps the line that was there."""

from __future__ import annotations

import os

from slotline import harnesses as declarations
from slotline.sdk.declarations import Declared, StatusLineDecl

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping
    from typing import Any

    from slotline.backends.slots.slot import Folder
    from slotline.harnesses.base import Harness
    from slotline.sdk.host_slots import Finding, Result


class Host(Declared):
    """A tool that puts its own command in the slot, and draws its rows above the person's.

    Args:
        name: What `slotline status` calls the slot's owner.
        statusline: The command to write, exactly as it is given.
        harnesses: The ids to serve. By default, each verified harness that is detected.
    """

    def install(self, scope: str = "user", project: Folder = None) -> list[Result]:
        """Take each harness's slot, stashing what is in it. One refusal does not stop the rest."""
        from slotline.sdk import host_slots

        return host_slots.perform("on", self, scope, project)

    def uninstall(self, scope: str = "user", project: Folder = None) -> list[Result]:
        """Give each slot back, wherever in its chain of hosts this one is."""
        from slotline.sdk import host_slots

        return host_slots.perform("off", self, scope, project)

    def self_heal(self, scope: str = "user", project: Folder = None) -> list[Result]:
        """Put the declaration back where it has drifted. A replaced command is left alone."""
        from slotline.sdk import host_slots

        return host_slots.perform("heal", self, scope, project)

    def doctor(self, scope: str = "user", project: Folder = None) -> list[Finding]:
        """What keeps this host's rows from being drawn. An empty list means that nothing does."""
        from slotline.sdk import host_slots

        return host_slots.doctor(self, scope, project)

    def compose(
        self, client: str, session_json: str | bytes | Mapping[str, Any], rows: str | Iterable[str]
    ) -> str:
        """What to print: `rows`, then the original's, within the harness's caps.

        Pass stdin as it was read, so that the original gets the same bytes. Colours and links in
        `rows` are kept, and other escapes are not.
        """
        from slotline.render.main import render_for_host

        if not isinstance(session_json, str | bytes):
            import json

            session_json = json.dumps(dict(session_json))
        text = rows if isinstance(rows, str) else "\n".join(rows)
        return render_for_host(self._harness(client), self.name, _bytes(session_json), _bytes(text))

    def user_original(self, client: str) -> StatusLineDecl | None:
        """The person's own command, from under every host that is stacked on it."""
        from slotline.render import slot_lookup

        harness = self._harness(client)
        value = slot_lookup.find(harness, self.name, os.getcwd()).persons_value
        if not (command := harness.slot.command_in(value)):
            return None
        return StatusLineDecl(command, harness.slot.padding(value) if "padding" in value else None)

    def _harness(self, client: str) -> Harness:
        # A host of one harness has no need of the token, and so may not know its client.
        only = self.harnesses[0] if self.harnesses and len(self.harnesses) == 1 else ""
        return declarations.get(client or only)


def _bytes(text: str | bytes) -> bytes:
    try:
        return text if isinstance(text, bytes) else text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return str(text).encode("utf-8", "replace")
