"""The lines that come with slotline. They are registered, never placed."""

from typing import Any

from slotline.config import ORIGINAL

LINES: dict[str, dict[str, Any]] = {
    "session": {
        "description": "Model, folder, branch, context and cost.",
        "left": [
            ["model"],
            ["dir", "git/branch", "git/dirty"],
            ["context/percent", "session/cost"],
        ],
    },
    "git": {
        "description": "Where the repository stands, and what has changed in it.",
        "left": [
            ["git/branch", "git/operation", "git/ahead-behind", "jj/change"],
            ["git/conflicts", "git/staged", "git/unstaged", "git/untracked", "git/stashes"],
            ["git/lines", "git/commit", "git/worktree", "git/pr"],
        ],
    },
    "context": {
        "description": "How full the context window is, in detail.",
        "left": [
            ["context/tokens", "context/size"],
            ["context/bar", "context/left", "session/compactions"],
        ],
    },
    "usage": {
        "description": "Money, time and tokens spent.",
        "left": [
            ["session/cost", "session/cost-per-hour"],
            ["session/cost-today", "session/duration"],
            ["tokens/in", "tokens/out", "cache/hit-rate", "cache/timer"],
        ],
    },
    "limits": {
        "description": "Every quota, its reset, and whether it will last.",
        "left": [
            ["limits/five-hour", "limits/five-hour-reset"],
            ["limits/weekly", "limits/weekly-reset"],
            ["limits/other"],
            ["limits/spend", "limits/spend-dollars"],
            ["limits/pace"],
        ],
    },
    "agent": {
        "description": "How the harness is set to work.",
        "left": [
            ["harness"],
            ["effort", "thinking", "fast", "output-style"],
            ["permission", "vim", "agent", "session/name"],
        ],
    },
    "machine": {
        "description": "Who and where you are, and the time.",
        "left": [["user-host"], ["project", "python"]],
        "right": ["clock"],
    },
    "wide": {
        "description": "Everything that matters in one row, for a wide terminal.",
        "left": [["model", "effort"], ["dir", "git/branch", "git/dirty"], ["git/lines"]],
        "right": [
            ["limits/five-hour", "limits/weekly"],
            ["session/cost", "session/duration"],
            ["context/percent"],
        ],
    },
    "activity": {
        "description": "What the agent is doing, its tool, and the tools that it has used.",
        "left": [["activity/state"], ["activity/tool", "activity/skill"], ["activity/tools"]],
    },
    "subagents": {
        "description": "The subagents that are running, or have just ended.",
        "left": [["activity/agents"]],
    },
    "todos": {
        "description": "The todo in progress, and how many are done.",
        "left": [["activity/todo"]],
    },
    "others": {
        "description": "Which of your other sessions wait for you, and how many there are.",
        "left": [["others/waiting"], ["others/summary"]],
    },
    ORIGINAL: {"description": "The status line that you had before."},
}

SCHEMA_FILE = "config.schema.json"  # Beside the config.
STARTER = f"""\
#:schema ./{SCHEMA_FILE}
# slotline's config. Edit it here, in the app, or with `slotline lines`: comments are kept.
version = 1

style = "powerline"  # plain | powerline | rounded | capsules | block | minimal
theme = "default"    # `slotline theme` lists them
icons = "none"       # none | unicode | nerd

# The rows of the bar, top to bottom. `slotline lines list` shows every line.
# The status line that you had before is the line "original": it is last unless placed.
stack = ["session"]

# A line of your own. `slotline components` shows what it can hold.
# [lines."me:work"]
# left = [["model"], ["dir", "git/branch"]]
# right = ["context/percent"]
"""
