"""The icon sets. Every glyph is one cell wide, and none is an emoji."""

from __future__ import annotations

ICON_SETS = {
    "none": "no icons",
    "unicode": "symbols that most fonts have",
    "nerd": "pictures; needs a Nerd Font",
}

# What it depicts, its `unicode` glyph, its `nerd` glyph, and the components that have it.
_ICONS = (
    ("model", "◆", "\uf4bc", "model"),
    ("folder", "▸", "\uf07c", "dir"),
    ("project", "⌂", "\uf1b2", "project"),
    ("repository", "⌂", "\uf401", "git/root git/repository"),
    ("branch", "⎇", "\uf418", "git/branch"),
    ("worktree", "⋔", "\uf1bb", "git/worktree git/worktree-origin"),
    ("fork", "⋔", "\uf402", "git/fork"),
    ("commit", "◉", "\uf417", "git/commit jj/change"),
    ("staged", "●", "\uf046", "git/staged"),
    ("pencil", "✎", "\uf040", "git/unstaged jj/description"),
    ("untracked", "◌", "\uf059", "git/untracked"),
    ("warning", "✗", "\uf071", "git/conflicts"),
    ("stash", "≡", "\uf187", "git/stashes"),
    ("difference", "±", "\uf440", "git/lines session/lines"),
    ("merge", "⇄", "\uf419", "git/operation"),
    ("pull request", "⇄", "\uf407", "git/pr"),
    ("cloud", "⇡", "\uf0c2", "git/remote"),
    ("bookmark", "⚑", "\uf02e", "jj/bookmarks"),
    ("pie", "◔", "\uf200", "context/percent context/bar context/left context/usable"),
    ("pie", "◔", "\uf200", "context/gauge"),
    ("layers", "▤", "\uf1c0", "context/tokens tokens/total"),
    ("window", "□", "\uf2d0", "context/size"),
    ("squeeze", "⇲", "\uf066", "session/compactions"),
    ("money", "¤", "\uf0d6", "session/cost session/cost-today session/cost-week limits/spend"),
    ("trend", "∆", "\uf201", "session/cost-per-hour limits/pace"),
    ("clock", "◷", "\uf43a", "clock session/duration"),
    ("hourglass", "◑", "\uf252", "limits/five-hour limits/five-hour-elapsed"),
    ("hourglass", "◑", "\uf252", "limits/five-hour-passed limits/weekly-passed"),
    ("calendar", "▦", "\uf073", "limits/weekly"),
    ("reset", "◴", "\uf1da", "limits/five-hour-reset limits/five-hour-reset-at"),
    ("reset", "◴", "\uf1da", "limits/weekly-reset limits/weekly-reset-at"),
    ("upload", "⇧", "\uf093", "tokens/in"),
    ("download", "⇩", "\uf019", "tokens/out"),
    ("cache", "≋", "\uf0a0", "tokens/cached cache/hit-rate cache/timer cache/read cache/write"),
    ("speed", "»", "\uf0e4", "tokens/speed effort"),
    ("bulb", "∴", "\uf0eb", "thinking"),
    ("bolt", "↯", "\uf0e7", "fast"),
    ("terminal", "❯", "\uf120", "harness"),
    ("tag", "#", "\uf02b", "version session/id"),
    ("speech", "❝", "\uf075", "session/name"),
    ("brush", "¶", "\uf1fc", "output-style"),
    ("vim", "⌨", "\ue62b", "vim"),
    ("shield", "§", "\uf132", "permission"),
    ("lock", "▣", "\uf023", "sandbox"),
    ("agent", "◈", "\uf21b", "agent"),
    ("team", "❖", "\uf0c0", "subagents activity/agents"),
    ("pulse", "◎", "\uf21e", "activity/state"),
    ("cog", "⚙", "\uf013", "activity/tool"),
    ("wrench", "⚒", "\uf0ad", "activity/tools"),
    ("tasks", "☐", "\uf0ae", "activity/todo"),
    ("wand", "✦", "\uf0d0", "activity/skill session/skills"),
    ("badge", "◐", "\uf2c1", "profile"),
    ("person", "@", "\uf007", "user user-host"),
    ("computer", "▭", "\uf108", "host"),
    ("python", "λ", "\ue73c", "python"),
    ("arrows", "⇔", "\uf07e", "width"),
    ("link", "⇗", "\uf0c1", "link"),
)
_BY_COMPONENT = {
    name: {"unicode": unicode, "nerd": nerd}
    for _, unicode, nerd, names in _ICONS
    for name in names.split()
}


def icon_of(component: str, icon_set: str) -> str:
    """A built-in's icon in that set, or "" if it has none."""
    return _BY_COMPONENT.get(component, {}).get(icon_set, "")


def icon_choices(icon_set: str) -> dict[str, str]:
    """The glyphs of the `unicode` or the `nerd` set, each with a word for what it depicts."""
    return {nerd if icon_set == "nerd" else unicode: word for word, unicode, nerd, _ in _ICONS}
