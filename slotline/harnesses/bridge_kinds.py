"""The kinds of slot that run no command. A bridge of ours stands in them, and runs `render`."""

from __future__ import annotations

from slotline.harnesses.slot_kinds import SlotKind
from slotline.system.quickjson import dig, is_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Fact

REFRESH_FLAG = "--refresh-interval="  # How a provider's server is given that option.
# What each of our plugins puts in its payload.
BRIDGE_FACTS: dict[Fact, str] = {
    "session_id": "session_id",
    "session_name": "session_name",
    "version": "version",
    "cwd": "cwd",
    "columns": "width",
    "model_id": "model.id",
    "model_name": "model.name",
    "cost_usd": "cost_usd",
    # What of the totals was there before the plugin saw the session, and so is not new spending.
    "inherited_usd": "inherited.cost_usd",
    "inherited_tokens": "inherited.tokens",
    "duration_ms": "duration_ms",
    "api_ms": "api_ms",
    "activity": "activity",
    "pid": "pid",
    "heartbeat_s": "heartbeat_s",
}


def total(payload: Any, table: str, *paths: str) -> float | None:
    """The sum of the counts at `paths` in one of a payload's tables, if it has any."""
    found = [dig(payload, (table, *path.split("."))) for path in paths]
    counts = [one for one in found if is_number(one)]
    return sum(counts) if counts else None


class BridgeSlot(SlotKind):
    options = {"refresh_interval": "refresh_interval"}
    most = {"refresh_interval": 86400}


class PluginList:
    """A list of plugins in a settings file that is in the harness's folder.

    Args:
        files: The names that the file may have. The first is made if there is none.
        key: The list's key in it.
        needed: Whether our entry must be added. If not, the harness may copy it there.
    """

    def __init__(self, files: tuple[str, ...], key: str, needed: bool) -> None:
        self.files, self.key, self.needed = files, key, needed


class PluginFileSlot(BridgeSlot):
    """A file that the harness loads as a plugin. `source` is its name in `bridges/plugins/`.

    `switches` are further files in the harness's folder that can turn it off. We only read them.
    """

    name = "plugin file"
    is_file = True

    def __init__(
        self, source: str, lists: tuple[PluginList, ...] = (), switches: tuple[str, ...] = ()
    ) -> None:
        self.source, self.lists, self.switches = source, lists, switches

    def occupant(self, value: Any) -> tuple[str, str] | None:
        return None if value is None or "command" in value else ("other", "another plugin")


class ProviderSlot(BridgeSlot):
    """A table that names an MCP server, which the harness asks for the bar.

    Args:
        key: The table's path in the file.
        servers: The path of the table of servers.
        flag: The path of the switch that the harness has for this feature.
    """

    name = "provider"
    follows_activity = True
    required = {"server": "slotline", "tool": "bar"}
    needs_type = True
    when_absent = "its built-in items"

    def __init__(
        self, key: tuple[str, ...], servers: tuple[str, ...], flag: tuple[str, ...]
    ) -> None:
        self.key, self.flag = key, flag
        self.server = (*servers, self.required["server"])

    def occupant(self, value: Any) -> tuple[str, str] | None:
        server = value.get("server") if isinstance(value, dict) else None
        if not isinstance(server, str) or "command" in value:
            return None
        return "provider", f'the provider "{server}"'
