"""Each of ccstatusline's widget types: the component that it becomes, or why it has none."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Widget(NamedTuple):
    component: str
    label: str = ""
    options: Mapping[str, Any] = {}
    differs: str = ""  # How our component departs from the widget, for the report.


_COUNTS = "shows a count of files, not a mark"

CARRIED = {
    "model": Widget("model", "Model:"),
    "output-style": Widget("output-style", "Style:", differs="is left out for the default style"),
    "version": Widget("version"),
    "claude-session-id": Widget("session/id", "Session ID:"),
    "session-name": Widget("session/name", "Session:"),
    "session-clock": Widget("session/duration", "Session:"),
    "session-cost": Widget("session/cost", "Cost:"),
    "thinking-effort": Widget("effort", "Thinking:"),
    "vim-mode": Widget("vim"),
    "sandbox-status": Widget("sandbox", differs="shows only where the harness reports a sandbox"),
    "context-length": Widget("context/tokens", "Ctx:"),
    "context-window": Widget("context/size", "Win:"),
    "context-percentage": Widget("context/percent", "Ctx:"),
    "context-percentage-usable": Widget("context/usable", "Ctx(u):"),
    "context-bar": Widget("context/bar", "Context:", {"width": 16}, "leaves out the token counts"),
    "compaction-counter": Widget("session/compactions", "↻"),
    "tokens-input": Widget("tokens/in", "In:", differs="counts cached input too"),
    "tokens-output": Widget("tokens/out", "Out:"),
    "tokens-cached": Widget("tokens/cached", "Cached:"),
    "tokens-total": Widget("tokens/total", "Total:"),
    "input-speed": Widget("tokens/speed", "In:", {"of": "in"}),
    "output-speed": Widget("tokens/speed", "Out:"),
    "total-speed": Widget("tokens/speed", "Total:", {"of": "total"}),
    "cache-hit-rate": Widget("cache/hit-rate", "Cache Hit:", differs="is of the whole session"),
    "cache-read": Widget("tokens/cached", "Cache Read:", differs="is the whole session's count"),
    "cache-timer": Widget("cache/timer", "Cache:"),
    "session-usage": Widget("limits/five-hour", "Session:"),
    "weekly-usage": Widget("limits/weekly", "Weekly:"),
    "reset-timer": Widget("limits/five-hour-reset", "Reset:"),
    "block-timer": Widget("limits/five-hour-elapsed", "Block:"),
    "weekly-reset-timer": Widget("limits/weekly-reset", "Weekly Reset:"),
    "git-branch": Widget("git/branch", "⎇"),
    "git-sha": Widget("git/commit"),
    "git-root-dir": Widget("git/root"),
    "git-worktree": Widget("git/worktree", "worktree"),
    "git-ahead-behind": Widget("git/ahead-behind"),
    "git-changes": Widget("git/lines"),
    "git-insertions": Widget("git/added"),
    "git-deletions": Widget("git/removed"),
    "git-status": Widget("git/dirty", differs="shows one mark for every kind of change"),
    "git-staged": Widget("git/staged", differs=_COUNTS),
    "git-unstaged": Widget("git/unstaged", differs=_COUNTS),
    "git-untracked": Widget("git/untracked", differs=_COUNTS),
    "git-clean-status": Widget("git/dirty", options={"mark": "✗", "clean": "✓"}),
    "git-staged-files": Widget("git/staged"),
    "git-unstaged-files": Widget("git/unstaged"),
    "git-untracked-files": Widget("git/untracked"),
    "git-conflicts": Widget("git/conflicts"),
    **{
        f"git-{remote}-{widget}": Widget("git/remote", options={"remote": remote, "part": part})
        for remote in ("origin", "upstream")
        for widget, part in (("owner", "owner"), ("repo", "name"), ("owner-repo", "owner/name"))
    },
    "git-is-fork": Widget("git/fork"),
    "git-review": Widget("git/pr", differs="shows only what the harness reports"),
    "worktree-mode": Widget("git/worktree", "⎇", differs="shows the worktree's name too"),
    "worktree-name": Widget("git/worktree"),
    "worktree-branch": Widget("git/branch", differs="shows outside a worktree too"),
    "worktree-original-branch": Widget("git/worktree-origin"),
    "jj-bookmarks": Widget("jj/bookmarks"),
    "jj-revision": Widget("jj/change"),
    "jj-description": Widget("jj/description"),
    "jj-root-dir": Widget("project", differs="shows the project's folder, in or out of jj"),
    "current-working-dir": Widget("dir", "cwd:", {"depth": 0}),
    "terminal-width": Widget("width", "Term:", differs="shows the width that a row may fill"),
    "custom-text": Widget("text"),
    "custom-symbol": Widget("text"),
    "link": Widget("link"),
    "custom-command": Widget(
        "command", differs="shows the first line of its latest run, and gets no terminal_width"
    ),
}

_TOKEN = "it takes your login token and the network, and slotline uses neither"
_NETWORK = "it takes the network, which slotline never uses"
_PRIVATE_FILES = "it is read from Claude Code's own files, and is not in the session's payload"
_SNAPSHOT = "jj would have to snapshot the working copy, which adds to your operation log"

NOT_CARRIED = {
    "skills": "it is read from a log that ccstatusline's own hooks write",
    "claude-account-email": "slotline never shows an account's address",
    "voice-status": _PRIVATE_FILES,
    "remote-control-status": _PRIVATE_FILES,
    "claude-status": _NETWORK,
    "cache-write": "slotline counts cache writes as input, with no figure of their own",
    "weekly-sonnet-usage": "slotline has the weekly quota as a whole, not by model",
    "weekly-opus-usage": "slotline has the weekly quota as a whole, not by model",
    "fable-weekly-usage": _TOKEN,
    "extra-usage-utilization": _TOKEN,
    "extra-usage-used": _TOKEN,
    "extra-usage-remaining": _TOKEN,
    "git-ci-status": _NETWORK,
    "jj-workspace": "slotline does not ask jj for it; a command component can",
    "jj-changes": _SNAPSHOT,
    "jj-insertions": _SNAPSHOT,
    "jj-deletions": _SNAPSHOT,
    "free-memory": "slotline does not read the machine's memory; a command component can",
}

ALIASES = {"git-pr": "git-review"}
