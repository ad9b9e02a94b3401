"""opencode 1 and 2. The payload is that of our own plugin, `bridges/plugins/opencode.tsx`."""

import os

from slotline.harnesses.base import Harness
from slotline.harnesses.bridge_kinds import BRIDGE_FACTS, PluginFileSlot, PluginList, total
from slotline.harnesses.facts import Facts, number
from slotline.system.quickjson import dig

_INPUT = ("input", "cache.read", "cache.write")
_OUTPUT = ("output", "reasoning")
TUI_LIST = PluginList(("tui.json", "tui.jsonc"), "plugin", needed=True)


class Opencode(Harness):
    id = "opencode"
    title = "opencode"
    rank = 12
    evidence = "run for real (1.19.5 and 2.2.5)"

    programs = ("opencode",)
    default_folder = "~/.config/opencode"
    # Version 2 then reads no other folder, and version 1 reads this one too.
    folder_variable = "OPENCODE_CONFIG_DIR"
    variable_prefix = "OPENCODE"
    settings_name = "plugins/slotline/tui.tsx"
    slot = PluginFileSlot(
        "opencode.tsx",
        lists=(
            TUI_LIST,
            # Version 2 finds the file by itself, but copies version 1's list to its own.
            PluginList(("cli.json",), "plugins", needed=False),
        ),
    )
    hidden_by = (("plugin_enabled.slotline", False),)
    reload = "restart version 1; version 2 follows by itself"

    posix_shell = windows_shell = "none"
    time_limit = 10.0

    margin = 0

    facts = {
        **BRIDGE_FACTS,
        "agent": "agent",
        "effort": "model.variant",
        "context_size": "model.limit.context",
        "tokens_cached": "usage.cache.read",
    }
    derived = ("context_tokens", "tokens_in", "tokens_out", "compacts_at")
    empty_is_real = True
    without_todos = "opencode 2 has none"

    def folder(self) -> str:
        moved = os.environ.get("XDG_CONFIG_HOME")
        if moved and not os.environ.get(self.folder_variable):
            return os.path.expanduser(f"{moved}/opencode")
        return super().folder()

    def blockers(self, settings: object, scope: str) -> list[str]:
        plugins = dig(settings, ("plugins",))
        disabled = isinstance(plugins, list) and "-slotline" in plugins
        return super().blockers(settings, scope) + ['"-slotline"'] * disabled

    def derive(self, payload: object, facts: Facts) -> None:
        # Its own figure counts the last reply's output too.
        facts["context_tokens"] = total(payload, "last_reply", *_INPUT, *_OUTPUT)
        facts["tokens_in"] = total(payload, "usage", *_INPUT)
        facts["tokens_out"] = total(payload, "usage", *_OUTPUT)
        # Its figure is of the model that replied, and it compacts for the one that is chosen.
        facts["context_size"] = dig(payload, ("reply_limit", "context")) or facts["context_size"]
        point = _compaction_point(payload, str(facts["version"]), self.variable_prefix)
        facts["compacts_at"] = point or None
        if facts["effort"] == "default":
            facts["effort"] = None


def _compaction_point(payload: object, version: str, prefix: str) -> float:
    window, most_in, most_out = (
        number(dig(payload, ("model", "limit", key))) for key in ("context", "input", "output")
    )
    rule, usable = dig(payload, ("compaction",)), min(most_in or window, window)
    if dig(rule, ("auto",)) is False or not window:
        return usable
    if version.startswith("2."):
        buffer = dig(rule, ("buffer",))
        if isinstance(buffer, str):
            buffer = usable * number(buffer.removesuffix("%")) / 100
        return usable - number(buffer, max(usable * 15 // 100, 16_000 * (usable >= 32_000)))
    if os.environ.get(f"{prefix}_DISABLE_AUTOCOMPACT", "").lower() in ("1", "true"):
        return usable
    cap = number(os.environ.get(f"{prefix}_EXPERIMENTAL_OUTPUT_TOKEN_MAX")) or 32_000
    reply = min(most_out, cap) or cap
    if most_in:
        return most_in - number(dig(rule, ("reserved",)), min(reply, 20_000))
    return window - reply


HARNESS = Opencode()
