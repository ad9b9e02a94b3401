"""opencode 1 and 2. The payload is that of our own plugin, `bridges/plugins/opencode.tsx`."""

from slotline.harnesses.base import Harness
from slotline.harnesses.bridge_kinds import BRIDGE_FACTS, PluginFileSlot, PluginList, total
from slotline.harnesses.facts import Facts
from slotline.system.quickjson import dig

_INPUT = ("input", "cache.read", "cache.write")
_OUTPUT = ("output", "reasoning")


class Opencode(Harness):
    id = "opencode"
    title = "opencode"
    rank = 12
    evidence = "run for real (1.19.5 and 2.2.5)"

    programs = ("opencode",)
    default_folder = "~/.config/opencode"
    folder_variable = "XDG_CONFIG_HOME"
    below_variable = "/opencode"
    settings_name = "plugins/slotline/tui.tsx"
    slot = PluginFileSlot(
        "opencode.tsx",
        lists=(
            PluginList(("tui.json", "tui.jsonc"), "plugin", needed=True),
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
        "context_size": "model.limit.context",
        "tokens_cached": "usage.cache.read",
    }
    derived = ("context_tokens", "tokens_in", "tokens_out")

    def blockers(self, settings: object, scope: str) -> list[str]:
        plugins = dig(settings, ("plugins",))
        disabled = isinstance(plugins, list) and "-slotline" in plugins
        return super().blockers(settings, scope) + ['"-slotline"'] * disabled

    def derive(self, payload: object, facts: Facts) -> None:
        # Its own figure counts the last reply's output too.
        facts["context_tokens"] = total(payload, "last_reply", *_INPUT, *_OUTPUT)
        facts["tokens_in"] = total(payload, "usage", *_INPUT)
        facts["tokens_out"] = total(payload, "usage", *_OUTPUT)


HARNESS = Opencode()
