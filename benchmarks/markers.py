"""The text by which slotline's output is recognised, and the keys that drive its app."""

from benchmarks.fixtures import AGENT_TASK, BRANCH, FOLDER, PROGRAM, TODO

# Patterns, searched for in a bar without its colours.
MODEL = r"Opus 5\.6"
COST = r"\$0\.10"
DIRTY_BRANCH = rf"{BRANCH}.{{0,4}}[*●±+?]"
UNCHANGING = (MODEL, FOLDER, r"\d%")  # Any percentage will do, since some peers have their own.
WITHOUT_GIT = (MODEL, FOLDER, "ctx 13%", COST)
SESSION = (*WITHOUT_GIT, DIRTY_BRANCH)
THREE_TOKEN_COUNTS = r"\n(.*?\d[kMBG]\b){3}"  # On the second row.
ACTIVITY = ("working", f"Bash {PROGRAM}", AGENT_TASK, f"{TODO} 0/2")
TROUBLE = "doctor"  # The mark of an unknown name, a failed component or a broken config.
STATUS = r"(?i)claude"

# Plain text, looked for on the app's screen.
FIRST_FRAME = ("ctx", "Claude Code")
# Each step is the keys to type, then what they bring to the screen. They must leave the
# highlight on the first line of the stack.
OPEN_TOGGLE_LIST = ((":", ""), ("lines toggle", "lines toggle"), ("\r", "me:flip"))
FLIP_KEY = "\r"
