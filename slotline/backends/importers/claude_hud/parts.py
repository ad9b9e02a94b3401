"""Each part of claude-hud's rows, as a section of components. One that is off is empty."""

import math
from typing import Any

from slotline.backends.importers.base import Table
from slotline.backends.importers.claude_hud.settings import Settings
from slotline.looks import colour_names

Section = list[Table]

_GAUGE_CELLS = 10
# Text with no colour would take the theme's accent at the start of a row.
_PLAIN = {"color": colour_names.TERMINALS_OWN}
_FAINT = _PLAIN | {"dim": True}
_QUOTA_LEVELS = {"warn": 75, "critical": 90}
# The parts that are one component in the colour of labels: its switch, built-in and options.
_EXTRAS: dict[str, tuple[str, str, dict[str, Any]]] = {
    "name": ("showSessionName", "session/name", {}),
    "version": ("showClaudeCodeVersion", "version", {"label": "CC"}),
    "duration": ("showDuration", "session/duration", {"label": "⏱"}),
    "cost": ("showCost", "session/cost", {"label": "Cost"}),
    "speed": ("showSpeed", "tokens/speed", {"label": "out:", "decimals": 1}),
    "cache": ("showPromptCache", "cache/timer", {"label": "Cache"}),
    "style": ("showOutputStyle", "output-style", {"label": "style:"}),
}
# By built-in, how it differs from what it stands for.
_DIFFERENCES = {
    "cache/timer": 'The cache\'s time follows the word "warm", in place of a stopwatch.',
    "effort": "The effort is its word alone, with no symbol before it.",
    "git/unstaged": "A deleted file is counted among the changed ones, not apart.",
    "tokens/speed": "The speed is the session's average, not that of the latest reply.",
    "activity/tool": "Of several running tools the first is named, and the others are counted.",
    "activity/tools": "Finished tools follow one tick, with commas between them.",
    "activity/agents": "Subagents share one row, each with its time and its tokens.",
    "activity/todo": "The count of todos has no brackets.",
}
_ALARMS = "Past a threshold, a gauge takes the theme's warning or critical colour."
_EMPTY_CELLS = "A gauge's empty cells have the colour of its full ones, and are not faint."


class Parts:
    """Asking for a part adds to the settings' notes."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    def shows(self, switch: str) -> bool:
        return bool(self.settings[f"display.{switch}"])

    def model(self) -> Section:
        if not self.shows("showModel"):
            return []
        if not self.shows("showEffortLevel"):
            return [self._add("model", "model", prefix="[", suffix="]")]
        model = self._add("model", "model", prefix="[")
        inside = {"join": True, "only_with": model}
        effort = self._add("effort", "model", label="", prefix=" ", **inside)
        return [model, effort, self._add("text", "model", text="]", **inside)]

    def project(self) -> Section:
        levels = self.settings["pathLevels"]
        depth = 0 if levels == "full" else int(levels)
        shown = self.shows("showProject")
        return ([self._add("dir", "project", depth=depth)] if shown else []) + self._git()

    def _git(self) -> Section:
        settings = self.settings
        if not settings["gitStatus.enabled"]:
            return []
        branch = self._add("git/branch", "gitBranch", join=True)

        # Each is joined and brings its own space, so that one with no value leaves no gap.
        def detail(name: str, **options: Any) -> Table:
            use = f"git/{name}"
            return self._add(use, "gitBranch", join=True, only_with=branch, **options)

        section = [self._add("text", "git", text="git:(", only_with=branch), branch]
        if settings["gitStatus.showDirty"]:
            section.append(detail("dirty"))
        if settings["gitStatus.showAheadBehind"]:
            section.append(detail("ahead-behind", prefix=" "))
        if settings["gitStatus.showFileStats"]:
            marks = {"unstaged": " !", "staged": " +", "untracked": " ?"}
            section += [detail(kind, words=False, prefix=mark) for kind, mark in marks.items()]
        close = self._add("text", "git", text=")", join=True, only_with=branch)
        return [*section, close]

    def context(self, caption: str = "") -> Section:
        def add(name: str, **options: Any) -> Table:
            return self._add(f"context/{name}", "context", label="", **options)

        critical = self.settings["display.contextCriticalThreshold"]
        # A warning above the critical level is never reached, and would be a mistake in our config.
        warn = min(self.settings["display.contextWarningThreshold"], critical)
        levels = {"warn": warn, "critical": critical}
        value, section = self.settings["display.contextValue"], []
        has_percent = value in ("percent", "both")
        if self.shows("showContextBar"):
            section.append(add("bar", width=_GAUGE_CELLS, figure=has_percent, **levels))
        elif has_percent:
            section.append(add("percent", **levels))
        if value == "remaining":  # The gauge beside it still fills with what is used.
            section.append(add("percent", remaining=True, **levels))
        elif value != "percent":
            start, end = ("(", ")") if has_percent else ("", "")
            tokens = add("tokens", prefix=start, **levels)
            size = add("size", join=True, prefix="/", suffix=end, only_with=tokens)
            section += [tokens, size]
        return self._captioned(caption, section)

    def usage(self, caption: str = "") -> list[Section]:
        """A section for each quota."""
        if not self.shows("showUsage"):
            return []
        least = self.settings["display.usageThreshold"]
        if least:
            self.settings.notes.append(
                f"Each quota is shown once it reaches {least:g}% itself, not when either does."
            )
        weekly_least = max(least, self.settings["display.sevenDayThreshold"])
        terse = self.shows("usageCompact")
        gauge = self.shows("usageBarEnabled") and not terse
        if terse:
            return [
                self._quota("five-hour", least, gauge, "5h:"),
                self._quota("weekly", weekly_least, gauge, "7d:"),
            ]
        five_hour = self._quota("five-hour", least, gauge, "" if gauge else "5h")
        weekly = self._quota("weekly", weekly_least, gauge, "")
        return [self._captioned(caption, five_hour), self._captioned("Weekly", weekly)]

    def _quota(self, window: str, least: float, gauge: bool, label: str) -> Section:
        options: dict[str, Any] = {"label": label, "bar": _GAUGE_CELLS * gauge, **_QUOTA_LEVELS}
        if least:  # The level is a whole percentage, and `show_above` leaves out its own.
            options["show_above"] = math.ceil(least) - 1
        used = self._add(f"limits/{window}", "usage", **options)

        def reset(kind: str, prefix: str, suffix: str) -> Table:
            options = {"prefix": prefix, "suffix": suffix, "only_with": used, **_PLAIN}
            return self._add(f"limits/{window}-{kind}", None, label="", **options)

        worded = self.shows("showResetLabel") and not self.shows("usageCompact")
        match self.settings["display.timeFormat"]:
            case "relative":
                return [used, reset("reset", "(resets in " if worded else "(", ")")]
            case "absolute":
                return [used, reset("reset-at", "(resets at " if worded else "(at ", ")")]
        countdown = reset("reset", "(resets in " if worded else "(", ",")
        return [used, countdown, reset("reset-at", "at ", ")")]

    def extras(self, *names: str) -> list[Section]:
        """A section for each."""
        found = (_EXTRAS[name] for name in names)
        return [
            [self._add(use, "label", **options)]
            for switch, use, options in found
            if self.shows(switch)
        ]

    def custom(self, position: str) -> Section:
        text = self.settings["display.customLine"][:80]
        here = text.strip() and self.settings["display.customLinePosition"] == position
        return [self._add("text", "custom", text=text)] if here else []

    def tokens(self, label: str) -> Section:
        if not self.shows("showSessionTokens"):
            return []
        total = self._add("tokens/total", "label", label=label)

        def add(use: str, **options: Any) -> Table:
            return self._add(use, "label", only_with=total, **options)

        more = {"label": "", "join": True}
        return [
            total,
            add("text", text="("),
            add("tokens/in", prefix="in: ", fresh=True, **more),
            add("tokens/out", prefix=", out: ", **more),
            add("tokens/cached", prefix=", cache: ", written=True, **more),
            add("text", text=")", join=True),
        ]

    def tools(self) -> Section:
        if not self.shows("showTools"):
            return []
        return [
            self._add("activity/tool", None, icon="◐", color="cyan"),
            self._add("separator", None, text=" | "),
            self._add("activity/tools", None, icon="✓"),
        ]

    def skills(self) -> Section:
        shown = self.shows("showSkills")
        return [self._add("session/skills", None, label="Skills:", most=4)] if shown else []

    def agents(self) -> Section:
        shown = self.shows("showAgents")
        return [self._add("activity/agents", None, color="magenta")] if shown else []

    def todos(self) -> Section:
        shown = self.shows("showTodos")
        return [self._add("activity/todo", None, icon="▸")] if shown else []

    def _captioned(self, caption: str, section: Section) -> Section:
        if not caption:
            return section
        options = {"text": caption, "only_with": section[0]}
        return [self._add("text", "label", **options), *section]

    def _add(self, use: str, colour: str | None, **options: Any) -> Table:
        """An item. `colour` is the key, under `colors`, of the one that it takes."""
        if colour:
            given = self.settings[f"colors.{colour}"]
            options |= _FAINT if given == "dim" else {"color": colour_names.spelling(given)}
        if "warn" in options:
            self.settings.note(_ALARMS)
        if use == "context/bar" or options.get("bar"):
            self.settings.note(_EMPTY_CELLS)
        if use in _DIFFERENCES:
            self.settings.note(_DIFFERENCES[use])
        return {"use": use, **options}
