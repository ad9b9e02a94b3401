"""Factory's droid."""

from __future__ import annotations

import os

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import COMMON_FACTS, Facts
from slotline.harnesses.slot_kinds import CommandSlot
from slotline.system.quickjson import dig

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


class Droid(Harness):
    id = "droid"
    title = "droid"
    other_names = ("factory",)
    rank = 4
    evidence = "run for real (0.225.2), through its probe"

    programs = ("droid",)
    default_folder = "~/.factory"
    folder_variable = "FACTORY_HOME_OVERRIDE"
    below_variable = "/.factory"
    scopes = ("user", "project", "local")
    accepts = ("comments",)
    slot = CommandSlot(
        options={"padding": "padding", "max_lines": "maxRows"}, most={"max_lines": 3}
    )

    windows_shell = "bash"
    time_limit = 5.0

    most_rows = 3
    most_bytes = 8192
    links = False
    needs_output = True

    facts = {
        **COMMON_FACTS,
        "effort": "model.reasoning_effort",
        # Its percentage is of these two, which leave out a fixed overhead.
        "context_tokens": "context.adjusted_tokens",
        "context_size": "context.adjusted_limit",
        "compacts_at": "context.adjusted_limit",
        "context_percent": "context.percentage",
        "context_text": "context.display",
    }
    no_session = "statusline-probe"  # Its self-test is nobody's session.
    size_is_limit = True

    def layers(self, project: str) -> list[tuple[str, str]]:
        from slotline.harnesses.checkouts import folders_up, repository_root

        root = repository_root(project)
        layers = [
            ("user", self.user_file()),
            ("user-local", f"{self.folder()}/settings.local.json"),
            ("project", f"{root}/.factory/settings.json"),
            ("local", f"{root}/.factory/settings.local.json"),
        ]
        for folder in reversed(folders_up(project, root)[:-1]):
            names = ("settings.json", "settings.local.json")
            layers += [("subfolder", f"{folder}/.factory/{name}") for name in names]
        if runtime := os.environ.get("FACTORY_RUNTIME_SETTINGS_PATH"):
            layers.append(("runtime", runtime))
        return layers

    def trusts(self, project: str, user_settings: Any) -> bool | None:
        from slotline.harnesses.checkouts import folders_up, repository_root

        folders = folders_up(repository_root(project))
        return any(dig(user_settings, ("trustedFolders", one)) is not None for one in folders)

    def variables(self, project: str, facts: Facts) -> dict[str, str]:
        return {"FACTORY_PROJECT_DIR": project}

    def row_cap(self, lines: int | None, value: Mapping[str, Any]) -> int | None:
        rows = value.get("maxRows")
        return min(max(rows, 1), 3) if isinstance(rows, int) else 3


HARNESS = Droid()
