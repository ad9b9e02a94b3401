"""pi. The payload is that of our own plugin, `bridges/plugins/pi.js`."""

from slotline.harnesses.base import Harness
from slotline.harnesses.bridge_kinds import BRIDGE_FACTS, PluginFileSlot, total
from slotline.harnesses.facts import Facts, number
from slotline.system.quickjson import dig


class Pi(Harness):
    id = "pi"
    title = "pi"
    rank = 13
    evidence = "run for real (1.10.0)"

    # Its folder alone counts: other programs are named `pi` too.
    default_folder = "~/.pi/agent"
    folder_variable = "PI_CODING_AGENT_DIR"
    settings_name = "extensions/slotline.js"
    slot = PluginFileSlot("pi.js", switches=("settings.json",))
    reload = "type /reload in it, or restart it"

    posix_shell = windows_shell = "none"
    time_limit = 10.0

    margin = 0

    facts = {
        **BRIDGE_FACTS,
        "effort": "thinking",
        "context_tokens": "context.tokens",
        "context_size": "context.contextWindow",
        "tokens_out": "usage.output",
        "tokens_cached": "usage.cacheRead",
        "compactions": "compactions",
        "tally": "tally",  # Two processes on one session each add to totals of their own.
    }
    derived = ("tokens_in", "compacts_at")
    empty_is_real = True
    without_todos = "pi has none"

    def blockers(self, settings: object, scope: str) -> list[str]:
        """`-path` turns an extension off, and so does `!pattern` unless there is a `+path`."""
        from fnmatch import fnmatchcase

        listed, found = dig(settings, ("extensions",)), {}
        ours = (self.settings_name, self.user_file().replace("\\", "/"))
        for entry in map(str, listed if isinstance(listed, list) else ()):
            sign, path = entry[:1], entry[1:].replace("\\", "/")
            matches = sign == "!" and any(fnmatchcase(one, path) for one in (*ours, "slotline.js"))
            if matches or path.removeprefix("./") in ours:
                found[sign] = [f'"{entry}"']
        return found.get("-") or ([] if "+" in found else found.get("!", []))

    def derive(self, payload: object, facts: Facts) -> None:
        facts["tokens_in"] = total(payload, "usage", "input", "cacheRead", "cacheWrite")
        if facts["effort"] == "off":
            facts["effort"] = None
        size, rule = number(facts["context_size"]), dig(payload, ("compaction",))
        if dig(rule, ("enabled",)) is False:
            facts["compacts_at"] = size
        elif rule is not False:  # An old version does not tell its settings.
            model = f"{dig(payload, ('model', 'provider'))}/{facts['model_id']}"
            reserved = number(dig(rule, ("reserveTokens",)), 16_384)
            reserved = number(dig(rule, ("modelOverrides", model, "reserveTokens")), reserved)
            facts["compacts_at"] = size - reserved + 1  # It compacts only above the rest.


HARNESS = Pi()
