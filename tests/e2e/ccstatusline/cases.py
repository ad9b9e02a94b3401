"""Every widget that is carried with each of its options, and the settings of a whole bar."""

from slotline.backends.importers.ccstatusline.widgets import CARRIED

DISPLAYS = [
    {"display": one} for one in ("time", "progress", "progress-short", "slider", "slider-only")
]
ZERO, ON = {"hide": "zero"}, "true"
CONTEXT = [*DISPLAYS, {"inverse": ON}, {"inverse": ON, "display": "slider"}]
INVERTED = [{"invert": ON}, {"invert": ON, "display": "progress"}]
QUOTA = [*DISPLAYS, *INVERTED, {"cursor": ON, "display": "slider"}]
DATES = [{}, {"compact": ON}, {"hour12": ON}, {"timezone": "Asia/Tokyo"}, {"timezone": "local"}]
DATES += [{"locale": "ja-JP", "timezone": "Asia/Tokyo"}, {"locale": "de-DE"}]
TIMER = [*DISPLAYS, *INVERTED, {"compact": ON}]
RESET = [*TIMER, *({"absolute": ON} | one for one in DATES)]
LINES = [ZERO, {"symbolInsertions": "A", "symbolDeletions": "D"}]

METADATA = {
    "output-style": [{"hide": "default-value"}],
    "session-clock": [ZERO],
    "session-cost": [ZERO],
    "vim-mode": [
        *({"format": one} for one in ("icon-letter", "icon", "letter", "word")),
        {"nerdFont": ON},
    ],
    "skills": [{"mode": "list"}, {"mode": "count"}, {"mode": "list", "listLimit": "1"}],
    "context-percentage": CONTEXT,
    "context-percentage-usable": CONTEXT,
    "context-bar": DISPLAYS,
    "compaction-counter": [
        *(ZERO, {"format": "text-and-number"}, {"format": "number"}, {"nerdFont": ON}),
        *({"showTriggers": ON}, {"showReclaimed": ON}, {"metric": "manual"}),
    ],
    **dict.fromkeys(("input-speed", "output-speed", "total-speed"), ({"windowSeconds": "30"},)),
    **dict.fromkeys(("cache-hit-rate", "cache-read", "cache-write"), ({"cacheScopeSession": ON},)),
    "cache-timer": [{"ttlSeconds": "3600"}, {"symbolCold": "x"}],
    "git-review": [{"hide": "status,title"}, {"hide": "status"}],
    "session-usage": QUOTA,
    "weekly-usage": QUOTA,
    "block-timer": TIMER,
    "reset-timer": RESET,
    "weekly-reset-timer": [*RESET, {"hours": ON}, {"absolute": ON, "weekday": ON}],
    "git-branch": [{"linkToRepo": ON}, {"linkToGitHub": ON}, {"hide": "no-git"}],
    "git-root-dir": [{"linkToIDE": "vscode"}, {"linkToCursor": ON}],
    "git-ahead-behind": [{"hide": ""}, {"symbolAhead": "a", "symbolBehind": "b"}],
    **dict.fromkeys(("git-changes", "git-insertions", "git-deletions"), LINES),
    "git-status": [{"symbolStaged": "S", "symbolUntracked": ""}, {"symbolUnstaged": "M"}],
    "git-clean-status": [{"symbolClean": "ok", "symbolDirty": "!"}],
    **{f"git-{kind}-files": [ZERO] for kind in ("staged", "unstaged", "untracked")},
    "git-conflicts": [ZERO, {"zeroDisplay": "clean"}],
    **{
        f"git-{remote}-{part}": [{"ownerOnlyWhenFork": ON}, {"linkToRepo": ON}]
        for remote in ("origin", "upstream")
        for part in ("owner", "repo", "owner-repo")
    },
    "git-is-fork": [{"hide": "not-fork"}],
    "current-working-dir": [
        *({"segments": "2"}, {"segments": "40"}, {"fishStyle": ON}, {"abbreviateHome": ON}),
        {"abbreviateHome": ON, "segments": "1"},
    ],
}
CONTENT = {
    "custom-text": {"customText": "some  text"},
    "custom-symbol": {"customSymbol": "★"},
    "link": {"metadata": {"url": "https://example.com/ci"}},
    "custom-command": {"commandPath": r"printf '\033[1;32mgreen\033[0m and not'"},
}
FIELDS = {
    "git-branch": [{"maxWidth": 12}],
    "git-root-dir": [{"maxWidth": 5}],
    "link": [{"metadata": {"url": "https://example.com/ci", "text": "CI"}}],
    "custom-command": [{"preserveColors": True}, {"maxWidth": 8}],
    "model": [
        *({"color": one} for one in ("", "brightRed", "hex:FF8800", "ansi256:99", "gray")),
        *({"backgroundColor": "bgBlue"}, {"bold": True}, {"dim": True}),
        {"color": "gradient:FF0000-0000FF"},
    ],
    "context-bar": [{"dim": "parens"}],
}
EVERY = [{}, {"rawValue": True}, {"character": "¤"}]
EVERY += [
    {"numberFormat": one} for one in ({"style": "whole"}, {"style": "compact"}, {"decimals": 2})
]

ITEMS = [
    {"type": kind, **CONTENT.get(kind, {}), **fields}
    for kind in CARRIED
    for fields in (
        *EVERY,
        *FIELDS.get(kind, ()),
        *({"metadata": one} for one in METADATA.get(kind, ())),
    )
]


def _item(kind, **fields):
    return {"type": kind, **fields}


def _text(text, **fields):
    return _item("custom-text", customText=text, **fields)


SEPARATOR, FLEX, ABSENT = _item("separator"), _item("flex-separator"), _item("worktree-name")
MODEL = _item("model", backgroundColor="bgBlue", color="brightWhite")
COST = _item("session-cost", backgroundColor="hex:203040", bold=True)
BRANCH = _item("git-branch", backgroundColor="bgGreen")
LABEL = {"merge": "no-padding", "metadata": {"hide": "merge-target-hidden"}}
PLAIN_ROWS = [
    [MODEL, COST, _item("version"), ABSENT, BRANCH],
    [_text("[", merge="no-padding"), MODEL | {"merge": "no-padding"}, _text("]"), COST],
    [MODEL | {"merge": True}, COST, _text("in ", **LABEL), ABSENT, _text("on ", **LABEL), BRANCH],
    [MODEL, ABSENT | {"merge": "no-padding"}, COST | {"merge": "no-padding"}, ABSENT],
    [MODEL, COST, FLEX, BRANCH, _item("git-clean-status"), _item("context-percentage")],
    [MODEL, MODEL, FLEX, COST, _item("version"), FLEX, BRANCH],
]
SEPARATED_ROWS = [
    [SEPARATOR, MODEL, SEPARATOR, ABSENT, SEPARATOR | {"character": ","}, COST, SEPARATOR],
    [MODEL, SEPARATOR | {"character": " "}, ABSENT, SEPARATOR | {"color": "red"}, COST],
    [MODEL, SEPARATOR | {"character": "•"}, COST, SEPARATOR, FLEX, SEPARATOR, BRANCH],
    [MODEL, _text(" ("), COST, _text(") "), _text("  "), BRANCH],
]
_MERGES = ({}, {"merge": True}, {"merge": "no-padding"})
WITH_AN_EMPTY_ITEM = [
    [MODEL | first, *between, ABSENT | second, *rest]
    for first in _MERGES
    for between in ([], [BRANCH | {"merge": True}], [_text("in ", **LABEL)])
    for second in _MERGES[:2]
    for rest in ([], [COST], [SEPARATOR], [SEPARATOR, COST])
]
AROUND_AN_EMPTY_ITEM = [
    {"defaultPadding": " "},
    {"inheritSeparatorColors": True},
    {"defaultSeparator": "·"},
    {"powerline": {"enabled": True, "theme": "nord"}, "defaultPadding": " "},
]
THEMES = "nord nord-aurora monokai solarized minimal dracula catppuccin gruvbox onedark tokyonight"


def _bar(rows=PLAIN_ROWS + SEPARATED_ROWS, **settings):
    return {"lines": rows, **settings}


def _powerline(level=2, **powerline):
    return _bar(powerline={"enabled": True, **powerline}, defaultPadding=" ", colorLevel=level)


BARS = {
    **{f"colour level {level}": _bar(colorLevel=level) for level in range(4)},
    "padding": _bar(defaultPadding=" "),
    "padding on one side": _bar(defaultPadding="  ", defaultPaddingSide="right"),
    "a default separator": _bar(PLAIN_ROWS, defaultSeparator="|", globalBold=True),
    "inherited default": _bar(PLAIN_ROWS, defaultSeparator="·", inheritSeparatorColors=True),
    "inherited colours": _bar(inheritSeparatorColors=True),
    "overrides": _bar(overrideForegroundColor="red", overrideBackgroundColor="bgWhite"),
    "no labels": _bar(minimalistMode=True, globalBold=True),
    "number formats": _bar(numberFormat={"cost": {"decimals": 3}, "percent": {"style": "whole"}}),
    "powerline": _powerline(),
    "caps": _powerline(separators=["\ue0b4"], startCaps=["\ue0b6"], endCaps=["\ue0b4"]),
    "inverted": _powerline(separators=["\ue0b2"], separatorInvertBackground=[True]),
    "continued": _powerline(theme="nord", continueThemeAcrossLines=True, endCaps=["\ue0b0"]),
    "an unknown theme": _powerline(theme="neon"),
    **{
        f"{name} {level}": _powerline(level, theme=name)
        for name in THEMES.split()
        for level in (1, 2, 3)
    },
}
# Each has one thing that cannot be the same, and the word by which the report names it.
UNLIKE = {
    "autoAlign": _powerline(autoAlign=True),
    "separators": _powerline(separators=["\ue0b0", "\ue0b4"]),
    "endCaps": _powerline(endCaps=["\ue0b0", "\ue0b4"]),
    "gradient": _bar(overrideForegroundColor="gradient:FF0000-0000FF"),
    "defaultPadding": _bar(defaultPadding="_"),
    "default separators": _bar([[MODEL, SEPARATOR | {"color": "red"}, COST]], defaultSeparator="|"),
}
