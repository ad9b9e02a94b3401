"""Each of ccstatusline's widget types: the component that it becomes, or why it has none."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from slotline.backends.importers.ccstatusline import options
from slotline.backends.importers.ccstatusline.item import Item
from slotline.backends.importers.ccstatusline.options import COUNTS_ONCE, Options


class Widget(NamedTuple):
    """What a widget type becomes.

    Attributes:
        colour: Its colour where the item names none.
        refine: Gives the options that depend on the item's settings.
        fixed: The options that do not.
        figure: Which of ccstatusline's number formats it follows.
        differs: How the component always departs from the widget, for the report.
    """

    component: str
    colour: str
    label: str = ""
    refine: Callable[[Item], Options] = lambda item: {}
    fixed: Mapping[str, Any] = {}
    figure: str = ""
    differs: str = ""


def _tokens(component: str, colour: str, label: str, **fixed: Any) -> Widget:
    return Widget(component, colour, label, fixed=fixed, figure="token", differs=COUNTS_ONCE)


def _speed(label: str) -> Widget:
    differs = "is over the time that the harness reports, not the time between transcript rows"
    return Widget("tokens/speed", "cyan", label, options.speed, figure="speed", differs=differs)


_ANY_WORKTREE = "shows in any linked worktree, not only one that the harness made"

CARRIED = {
    "model": Widget("model", "cyan", "Model:", fixed={"brief": True}),
    "output-style": Widget("output-style", "cyan", "Style:", options.output_style),
    "version": Widget("version", "gray", "", options.version),
    "claude-session-id": Widget("session/id", "cyan", "Session ID:"),
    "session-name": Widget(
        "session/name",
        "cyan",
        "Session:",
        differs="is the name that the harness reports, even one that you did not give",
    ),
    "session-clock": Widget("session/duration", "yellow", "Session:", options.clock),
    "session-cost": Widget("session/cost", "green", "Cost:", options.cost, figure="cost"),
    "thinking-effort": Widget("effort", "magenta", "Thinking:"),
    "vim-mode": Widget("vim", "green", "", options.vim),
    "skills": Widget("session/skills", "magenta", "Skills:", options.skills),
    "sandbox-status": Widget(
        "sandbox",
        "green",
        differs='says "sandboxed" where a harness reports it; Claude Code does not',
    ),
    "context-length": Widget("context/tokens", "brightBlack", "Ctx:", figure="token"),
    "context-window": Widget(
        "context/size", "brightBlack", "Win:", fixed={"whole": True}, figure="token"
    ),
    "context-percentage": Widget(
        "context/percent", "blue", "", options.context_percentage, figure="percent"
    ),
    "context-percentage-usable": Widget(
        "context/gauge", "green", "", options.context_usable, figure="percent"
    ),
    "context-bar": Widget("context/gauge", "blue", "Context:", options.context_bar),
    "compaction-counter": Widget("session/compactions", "yellow", "", options.compactions),
    "tokens-input": _tokens("tokens/in", "blue", "In:", fresh=True),
    "tokens-output": _tokens("tokens/out", "white", "Out:"),
    "tokens-cached": _tokens("tokens/cached", "cyan", "Cached:", written=True),
    "tokens-total": _tokens("tokens/total", "cyan", "Total:"),
    "input-speed": _speed("In:"),
    "output-speed": _speed("Out:"),
    "total-speed": _speed("Total:"),
    "cache-hit-rate": Widget(
        "cache/read", "green", "Cache Hit:", options.cache, {"count": False}, "percent"
    ),
    "cache-read": Widget("cache/read", "green", "Cache Read:", options.cache, figure="token"),
    "cache-write": Widget("cache/write", "yellow", "Cache Write:", options.cache, figure="token"),
    "cache-timer": Widget(
        "cache/timer",
        "brightCyan",
        "Cache:",
        differs='says "warm" and the time that the harness reports, with no glyph',
    ),
    "session-usage": Widget(
        "limits/five-hour", "brightBlue", "Session:", options.quota, figure="percent"
    ),
    "weekly-usage": Widget(
        "limits/weekly", "brightBlue", "Weekly:", options.quota, figure="percent"
    ),
    "reset-timer": Widget("limits/five-hour-reset", "brightBlue", "Reset:", options.timer),
    "block-timer": Widget("limits/five-hour-elapsed", "yellow", "Block:", options.timer),
    "weekly-reset-timer": Widget(
        "limits/weekly-reset", "brightBlue", "Weekly Reset:", options.timer
    ),
    "git-branch": Widget("git/branch", "magenta", "", options.branch),
    "git-sha": Widget("git/commit", "gray"),
    "git-root-dir": Widget("git/root", "cyan", "", options.root),
    "git-worktree": Widget("git/worktree", "blue", "", options.worktree),
    "git-ahead-behind": Widget("git/ahead-behind", "cyan", "", options.ahead_behind),
    "git-changes": Widget("git/lines", "yellow", "", options.changes),
    "git-insertions": Widget("git/added", "green", "", options.changes),
    "git-deletions": Widget("git/removed", "red", "", options.changes),
    "git-status": Widget("git/marks", "yellow", "", options.marks),
    "git-staged": Widget("git/marks", "green", "", options.marks),
    "git-unstaged": Widget("git/marks", "yellow", "", options.marks),
    "git-untracked": Widget("git/marks", "red", "", options.marks),
    "git-clean-status": Widget("git/dirty", "green", "", options.clean_status),
    "git-staged-files": Widget("git/staged", "green", "", options.files),
    "git-unstaged-files": Widget("git/unstaged", "yellow", "", options.files),
    "git-untracked-files": Widget("git/untracked", "red", "", options.files),
    "git-conflicts": Widget("git/conflicts", "red", "", options.files),
    **{
        f"git-{remote}-{part}": Widget("git/remote", colour, "", options.remote)
        for remote, colour in (("origin", "cyan"), ("upstream", "magenta"))
        for part in ("owner", "repo", "owner-repo")
    },
    "git-is-fork": Widget("git/fork", "yellow", "isFork:", options.fork),
    "git-review": Widget(
        "git/pr",
        "cyan",
        "PR",
        options.review,
        differs="shows the request and its review as the harness reports them",
    ),
    "worktree-mode": Widget(
        "git/worktree", "yellow", "", options.worktree_mode, differs=_ANY_WORKTREE
    ),
    "worktree-name": Widget("git/worktree", "yellow", differs=_ANY_WORKTREE),
    "worktree-branch": Widget("git/branch", "yellow", differs="shows outside a worktree too"),
    "worktree-original-branch": Widget("git/worktree-origin", "yellow"),
    "jj-bookmarks": Widget(
        "jj/bookmarks",
        "magenta",
        "",
        options.jj_symbol,
        differs="shows the working copy's own, not its nearest ancestor's, and with no commas",
    ),
    "jj-revision": Widget(
        "jj/change",
        "green",
        "",
        options.jj_symbol,
        differs="shows more than the shortest form of the id",
    ),
    "jj-description": Widget("jj/description", "white", differs="is cut at 50 cells"),
    "jj-root-dir": Widget("project", "cyan", differs="shows the project's folder, in or out of jj"),
    "current-working-dir": Widget("dir", "blue", "cwd:", options.folder),
    "terminal-width": Widget(
        "width", "gray", "Term:", differs="shows the width that a row may fill"
    ),
    "custom-text": Widget("text", "white", "", options.text),
    "custom-symbol": Widget("text", "white", "", options.text),
    "link": Widget("link", "cyan", "🔗", options.link),
    "custom-command": Widget(
        "command",
        "white",
        "",
        options.command,
        differs="shows the first line of its latest run, and gets no terminal_width",
    ),
}

_TOKEN = "it takes your login token and the network, and slotline uses neither"
_NETWORK = "it takes the network, which slotline never uses"
_PRIVATE_FILES = "it is read from Claude Code's own files, and is not in the session's payload"
_SNAPSHOT = "jj would have to snapshot the working copy, which adds to your operation log"

NOT_CARRIED = {
    "claude-account-email": "slotline never shows an account's address",
    "voice-status": _PRIVATE_FILES,
    "remote-control-status": _PRIVATE_FILES,
    "claude-status": _NETWORK,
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
