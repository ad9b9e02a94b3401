"""claude-hud's config.json: its keys, their defaults, and those that cannot be carried."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from slotline.backends.importers.json_settings import NUMBER, expect
from slotline.looks import colour_names
from slotline.text.suggest import meant

TOOL = "claude-hud"
_GROUPS = ("gitStatus", "display", "colors")
_ELEMENTS = [
    "project",
    "context",
    "usage",
    "promptCache",
    "memory",
    "environment",
    "tools",
    "skills",
    "agents",
    "todos",
]
_COLOURS = {
    "model": "cyan",
    "project": "yellow",
    "git": "magenta",
    "gitBranch": "cyan",
    "context": "green",
    "usage": "brightBlue",
    "label": "dim",
    "custom": 208,
    "warning": "yellow",
    "critical": "red",
}
_ON = "showModel showProject showContextBar showUsage usageBarEnabled showResetLabel"
_OFF = """showTools showSkills showAgents showTodos showCost showDuration showSpeed showSessionName
showSessionTokens showOutputStyle showPromptCache showClaudeCodeVersion showEffortLevel
usageCompact"""

# The values of the keys that have only a few. The first is the default.
_CHOICES: dict[str, tuple[Any, ...]] = {
    "lineLayout": ("expanded", "compact"),
    "pathLevels": (1, 2, 3, "full"),
    "display.contextValue": ("percent", "tokens", "remaining", "both"),
    "display.timeFormat": ("relative", "absolute", "both"),
    "display.customLinePosition": ("last", "first"),
}
_DEFAULTS: dict[str, Any] = {
    **{key: values[0] for key, values in _CHOICES.items()},
    "elementOrder": _ELEMENTS,
    "gitStatus.enabled": True,
    "gitStatus.showDirty": True,
    "gitStatus.showAheadBehind": False,
    "gitStatus.showFileStats": False,
    **{f"display.{name}": True for name in _ON.split()},
    **{f"display.{name}": False for name in _OFF.split()},
    "display.mergeGroups": [["context", "usage"]],
    "display.contextWarningThreshold": 70.0,
    "display.contextCriticalThreshold": 85.0,
    "display.usageThreshold": 0.0,
    "display.sevenDayThreshold": 80.0,
    "display.customLine": "",
    **{f"colors.{name}": colour for name, colour in _COLOURS.items()},
}
# For each key that slotline has nothing for: the value at which nothing is lost, and why not.
_NOT_CARRIED: dict[str, tuple[Any, str]] = {
    "language": ("en", "the labels are English; each is a `label` or a `text` that you can change"),
    "showSeparators": (False, "no rule is drawn between rows"),
    "maxWidth": (None, "slotline has its own `width`, for when a harness gives none"),
    "gitStatus.branchOverflow": ("truncate", "a long branch is shortened, and never wrapped"),
    "gitStatus.pushWarningThreshold": (0, "the count of commits ahead has one colour"),
    "gitStatus.pushCriticalThreshold": (0, "the count of commits ahead has one colour"),
    "display.showConfigCounts": (False, "slotline counts no instruction files, servers or hooks"),
    "display.environmentThreshold": (0, "slotline counts no instruction files, servers or hooks"),
    "display.showMcp": (False, "slotline lists no servers"),
    "display.showMemoryUsage": (False, "slotline does not read the machine's memory"),
    "display.showTokenBreakdown": (False, "a nearly full context gets no breakdown of its tokens"),
    "display.autocompactBuffer": ("disabled", "the percentage is always Claude Code's own"),
    "display.promptCacheTtlSeconds": (300, "the timer follows the cache's real lifetime"),
    "colors.usageWarning": (None, "a quota takes the same warning colour as the context"),
}


class Settings:
    """A config file's values, by dotted key, with the defaults for what it leaves out.

    Attributes:
        notes: What it sets that is not carried, a sentence each.
    """

    def __init__(self, value: Any) -> None:
        expect("the whole file", value, dict)
        given = {key: one for key, one in _flattened(_without_old_layout(value)) if one is not None}
        unknown = [key for key in given if key not in _DEFAULTS and key not in _NOT_CARRIED]
        if unknown and len(unknown) == len(given) and value.keys().isdisjoint(_GROUPS):
            raise ValueError(f"it has none of {TOOL}'s keys, so it is not its config")
        self.notes: list[str] = []
        self._values = {key: self._checked(key, given[key]) for key in given if key in _DEFAULTS}
        given.setdefault("display.showTokenBreakdown", True)
        self.notes += [
            f"Not carried: {key}, since {why}."
            for key, (harmless, why) in _NOT_CARRIED.items()
            if given.get(key, harmless) != harmless
        ]
        # Nothing is lost with a part that is switched off.
        if unknown := [
            key for key in unknown if given[key] is not False or ".show" not in f".{key}"
        ]:
            self.notes.append(
                f"Not carried, since slotline does not know them: {', '.join(unknown)}."
            )

    def __getitem__(self, key: str) -> Any:
        return self._values.get(key, _DEFAULTS[key])

    def is_changed(self, key: str) -> bool:
        return bool(self[key] != _DEFAULTS[key])

    def note(self, sentence: str) -> None:
        if sentence not in self.notes:
            self.notes.append(sentence)

    def _checked(self, key: str, value: Any) -> Any:
        """A value of the wrong type is refused. One that a later version may know is noted."""
        default = _DEFAULTS[key]
        if key.startswith("colors.") or key == "pathLevels":
            expect(key, value, (int, str))
        else:
            expect(key, value, NUMBER if isinstance(default, float) else type(default))
        if key == "elementOrder":
            return self._elements(key, value) or default
        if key == "display.mergeGroups":
            return [self._elements(f"each of {key}", group) for group in value]
        if isinstance(default, float):
            return min(value, 100) if value > 0 else 0
        words = ["dim"] if key.startswith("colors.") else _CHOICES.get(key, ())
        value = self._respelt(key, value, words)
        if key.startswith("colors."):
            known = value == "dim" or _is_colour(value)
        else:
            known = value in _CHOICES.get(key, (value,))
        if not known:
            said, used = json.dumps(value)[:40], json.dumps(default)
            valid = " or ".join(map(json.dumps, _CHOICES.get(key, ()))) or "a colour"
            self.notes.append(f"{key} is {said}, not {valid}, so its default {used} is used.")
        return value if known else default

    def _respelt(self, where: str, value: Any, choices: Iterable[Any]) -> Any:
        """The choice that `value` is in any letter case, or else `value`."""
        word = meant(value, [one for one in choices if isinstance(one, str)])
        if word and word != value:
            self.note(
                f'{where} is "{value}", which is read as "{word}". {TOOL} ignores that spelling.'
            )
        return word or value

    def _elements(self, where: str, value: Any) -> list[str]:
        expect(where, value, list)
        for name in value:
            expect(f"each name in {where}", name, str)
        value = [self._respelt("An element's name", name, _ELEMENTS) for name in value]
        for name in value:
            if name not in _ELEMENTS:
                self.note(f'Not carried: the element "{name}", which slotline does not know.')
        return [name for name in dict.fromkeys(value) if name in _ELEMENTS]


def _is_colour(value: int | str) -> bool:
    """Whether it is a number, a hex colour or an ANSI name, and so needs no theme."""
    spelt = colour_names.spelling(value)
    return bool(spelt and (spelt in colour_names.ANSI_COLOURS or not spelt[0].isalpha()))


def _without_old_layout(value: dict[str, Any]) -> dict[str, Any]:
    """Files from before `lineLayout` have `layout`, and were all compact."""
    old, rest = value.get("layout"), {key: one for key, one in value.items() if key != "layout"}
    if old is None or "lineLayout" in rest:
        return rest
    if isinstance(old, dict):
        return rest | old
    return rest | {"lineLayout": "compact", "showSeparators": old == "separators"}


def _flattened(value: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for key, one in value.items():
        if key in _GROUPS and one is not None:
            expect(key, one, dict)
            yield from ((f"{key}.{name}", inner) for name, inner in one.items())
        else:
            yield key, one
