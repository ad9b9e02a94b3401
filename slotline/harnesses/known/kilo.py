"""Kilo CLI, which is built on opencode 1 and loads the same plugin."""

from slotline.harnesses.bridge_kinds import PluginFileSlot
from slotline.harnesses.facts import Facts, number
from slotline.harnesses.known.opencode import TUI_LIST, Opencode
from slotline.system.quickjson import dig


class Kilo(Opencode):
    id = "kilo"
    title = "Kilo CLI"
    other_names = ("Kilo Code",)
    rank = 14
    evidence = "run for real (7.7.9)"

    programs = ("kilocode",)  # Its other name, `kilo`, is also a text editor's.
    default_folder = "~/.config/kilo"
    folder_variable = "XDG_CONFIG_HOME"
    below_variable = "/kilo"
    slot = PluginFileSlot("opencode.tsx", lists=(TUI_LIST,))
    reload = "restart it"
    variable_prefix = "KILO"
    without_todos = ""

    def derive(self, payload: object, facts: Facts) -> None:
        super().derive(payload, facts)
        rule, window = dig(payload, ("compaction",)), dig(payload, ("model", "limit", "context"))
        earlier = number(window) * number(dig(rule, ("threshold_percent",))) // 100
        if earlier and facts["compacts_at"] and dig(rule, ("auto",)) is not False:
            facts["compacts_at"] = min(facts["compacts_at"], earlier)


HARNESS = Kilo()
