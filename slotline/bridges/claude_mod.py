"""`slotline serve mod`: one answer for the mod that draws the bar in Claude Code's other apps.

It reads a status line's payload, and prints the bar's elements and when to ask again. COLUMNS is
the bar's own width. While slotline is off in Claude Code, it runs nothing and prints nothing.
"""

import json
import os
import re
from typing import Any

from slotline import harnesses
from slotline.bridges.renderer import render_spans
from slotline.harnesses.base import Harness
from slotline.harnesses.settings import settings_in
from slotline.render import slot_lookup
from slotline.render.output import claude_tree
from slotline.session.payload import read_payload
from slotline.stash.location import OUR_HOST
from slotline.stash.our_command import our_words
from slotline.system.quickjson import dig

_TIME_LIMIT_S = 8  # The mod waits a little longer.
# All that the render gets of the environment. A mod can add to Claude Code's but cannot clear it,
# and no list of credentials would be complete.
_PASSED_ON = re.compile(
    r"HOME|PATH|SHELL|USER|LOGNAME|LANG|LC_[A-Z]+|TZ|TMPDIR|NO_COLOR|XDG_[A-Z]+_(HOME|DIRS?)"
    r"|VIRTUAL_ENV|CONDA_DEFAULT_ENV|SLOTLINE_(CEILING|SYSTEM_ROOT)"
    r"|GIT_(CEILING_DIRECTORIES|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))"
    r"|CLAUDECODE|CLAUDE_(CONFIG_DIR|PID|PROJECT_DIR|CODE_(SESSION_ID|TASK_LIST_ID|GIT_BASH_PATH))"
    # These move the point at which it compacts.
    r"|DISABLE_(AUTO_)?COMPACT|CLAUDE_AUTOCOMPACT_PCT_OVERRIDE"
    r"|CLAUDE_CODE_(AUTO_COMPACT_WINDOW|MAX_OUTPUT_TOKENS)"
    # And these are Windows's.
    r"|(LOCAL)?APPDATA|COMPUTERNAME|COMSPEC|PATHEXT|PROGRAMFILES|SYSTEMROOT|TE?MP|USER(NAME|PROFILE)"
)


def answer() -> int:
    claude, payload = harnesses.get("claude"), read_payload(_TIME_LIMIT_S)[1]
    facts = claude.read_facts(payload)
    project = facts.get("project_dir") or os.getcwd()
    value, slot = _status_line(claude, project), slot_lookup.find(claude, OUR_HOST, project)
    words = our_words(value.get("command"))
    is_under_a_host = slot.displaced and value.get("command") == slot.value.get("command")
    if not (words or is_under_a_host):
        return 0
    given = os.environ.get("COLUMNS", "")
    # The render takes off the margins that a status line has in the terminal.
    columns = (int(given) if given.isdecimal() else 80) - claude.usable_width(0, value, facts)
    environment = {name: value for name, value in os.environ.items() if _PASSED_ON.fullmatch(name)}
    environment |= {"COLORTERM": "truecolor", "COLUMNS": str(columns)}
    arguments = words[2:] or [claude.id, "--scope", slot.scope]
    tree = claude_tree.encode(render_spans(arguments, payload, environment, _TIME_LIMIT_S)[0])
    print(json.dumps({"tree": tree, "refresh_s": value.get("refreshInterval")}))
    return 0


def _status_line(claude: Harness, project: str) -> dict[str, Any]:
    """The slot that a terminal would run there. The stash does not know if it was taken from us."""
    values = (dig(settings_in(path), claude.slot.key) for _, path in claude.layers(project))
    return {key: item for one in values if isinstance(one, dict) for key, item in one.items()}
