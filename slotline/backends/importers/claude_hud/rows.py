"""claude-hud's two layouts: which parts share a row, and in what order."""

from collections.abc import Callable

from slotline.backends.importers.base import Imported, finished_line
from slotline.backends.importers.claude_hud.parts import Parts, Section
from slotline.backends.importers.claude_hud.settings import TOOL, Settings
from slotline.looks import colour_names

Row = list[Section]

_STYLE, _THEME = f"{TOOL}:plain", f"{TOOL}:colours"


def imported(settings: Settings) -> Imported:
    parts, compact = Parts(settings), settings["lineLayout"] == "compact"
    rows = _compact(parts) if compact else _expanded(parts)
    lines = {
        f"{TOOL}:{name}": finished_line({"left": row}, _STYLE)
        for name, row in rows.items()
        if any(row)
    }
    style = {"base": "plain", "divider": " | " if compact else " │ ", "hairline": " "}
    # Thresholds take their colours from the theme, so it is replaced only for colours of one's own.
    alarms = {
        role: _hex(settings[key])
        for role in ("warning", "critical")
        if settings.is_changed(key := f"colors.{role}")
    }
    return Imported(
        lines,
        _THEME if alarms else None,
        settings.notes,
        styles={_STYLE: style},
        themes={_THEME: alarms} if alarms else {},
    )


def _compact(parts: Parts) -> dict[str, Row]:
    main = [
        parts.custom("first"),
        parts.model() + parts.context(),
        parts.project(),
        *parts.extras("name", "version"),
        *parts.usage(),
        parts.tokens("tok:"),
        *parts.extras("speed", "duration", "cache", "cost", "style"),
        parts.custom("last"),
    ]
    return {"main": main} | {name: make() for name, make in _activity(parts).items()}


def _expanded(parts: Parts) -> dict[str, Row]:
    elements: dict[str, Callable[[], Row]] = {
        "project": lambda: [
            parts.custom("first"),
            parts.model(),
            parts.project(),
            *parts.extras("name", "version", "duration", "cost", "speed"),
            parts.custom("last"),
        ],
        "context": lambda: [parts.context("Context")],
        "usage": lambda: parts.usage("Usage"),
        "promptCache": lambda: parts.extras("cache"),
        "memory": list,
        "environment": lambda: parts.extras("style"),
        **_activity(parts),
    }
    rows: dict[str, Row] = {}
    first = ""  # The element that began the latest row.
    for name in parts.settings["elementOrder"]:
        if not any({first, name} <= {*group} for group in parts.settings["display.mergeGroups"]):
            first = name
        rows.setdefault(first.replace("promptCache", "cache"), []).extend(elements[name]())
    return rows | {"tokens": [parts.tokens("Tokens")]}


def _activity(parts: Parts) -> dict[str, Callable[[], Row]]:
    return {
        "tools": lambda: [parts.tools()],
        "skills": lambda: [parts.skills()],
        "agents": lambda: [parts.agents()],
        "todos": lambda: [parts.todos()],
    }


def _hex(colour: int | str) -> str:
    spelt = colour_names.spelling(colour)
    return colour_names.as_hex(spelt or "bright-black")  # "dim" is the one that is no colour.
