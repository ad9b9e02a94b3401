"""The child process in which one plugin is loaded, and described or called. It answers in JSON."""

from __future__ import annotations

import importlib
import json
import marshal
import os
import sys
import time
from collections.abc import Iterable

from slotline.backends import harnesses
from slotline.lines.segment import TONES, Segment
from slotline.render import ansi
from slotline.render.context import Context
from slotline.render.rows import describe_exception
from slotline.render.sources import Sources
from slotline.sdk.registry import REGISTRY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_ROWS = 20
_MOST_CHARACTERS = 1000


def load(plugin: str) -> str | None:
    """Load a file or an entry point's module. The result is its source file."""
    REGISTRY.loading = True
    if not os.path.isabs(plugin):
        return importlib.import_module(plugin.partition(":")[0].strip()).__file__
    module = sys.modules["slotline_plugin"] = type(sys)("slotline_plugin")
    module.__file__ = plugin
    # Not imported: bytecode beside it would change the folder that we watch for new plugins.
    with open(plugin, "rb") as file:
        exec(compile(file.read(), plugin, "exec"), vars(module))
    return plugin


def describe(plugin: str) -> dict[str, Any]:
    from slotline.lines.api import read_line

    file = load(plugin)
    connectors = {
        name: {
            "description": str(one.description),
            "options": one.options.given(),
            "hosts": {
                harnesses.get(harness).id: override["options"].given()
                if "options" in override
                else {}
                for harness, override in one.hosts.items()
            },
        }
        for name, one in REGISTRY.connectors.items()
    }
    components = {
        name: {"description": one.description, "options": one.options}
        for name, one in REGISTRY.components.items()
    }
    lines = {name: read_line(name, one).definition() for name, one in REGISTRY.lines.items()}
    return {"file": file, "connectors": connectors, "components": components, "lines": lines}


def call(plugin: str, name: str) -> dict[str, Any]:
    harness_id, facts, payload, width, arguments = marshal.loads(sys.stdin.buffer.read())
    load(plugin)
    now = time.time()
    ctx = Context(Sources(harnesses.get(harness_id), facts, payload, now), now, width)
    if name in REGISTRY.components:
        answer: Any = REGISTRY.components[name].draw(ctx, **arguments)
    else:
        ctx.connector = name.partition(":")[2]
        render = REGISTRY.connectors[ctx.connector].render_for(harness_id)
        answer = render(ctx) if render else None
    return {"rows": [[_fields(segment) for segment in row] for row in _rows(answer)[:_MOST_ROWS]]}


def _rows(answer: Any) -> list[list[Segment]]:
    if answer is None:
        return []
    if isinstance(answer, str):
        rows = ansi.rows(answer.encode("utf-8", "replace"), colour=False, links=False)
        return [[Segment(row)] for row in rows]
    if isinstance(answer, Segment):
        return [[answer]]
    if not isinstance(answer, Iterable) or isinstance(answer, bytes | dict):
        raise TypeError(f"it must return text, Segments or None, not {type(answer).__name__}")
    items = list(answer)
    found = [row for item in items for row in _rows(item)]
    one_row = any(isinstance(item, Segment) for item in items)
    return [[segment for row in found for segment in row]] if one_row else found


def _fields(segment: Segment) -> dict[str, Any]:
    if segment.tone not in TONES:
        raise ValueError(f"a tone is one of {', '.join(TONES)}, not {segment.tone!r}")
    return {
        "text": ansi.plain(str(segment.text)[:_MOST_CHARACTERS]),
        "tone": segment.tone,
        "short": segment.short and ansi.plain(str(segment.short)[:_MOST_CHARACTERS]),
        "link": segment.link and str(segment.link),
        "level": None if segment.level is None else float(segment.level),
    }


def main(action: str, *arguments: str) -> None:
    # What the plugin prints goes to stderr, where it can spoil neither our answer nor the bar.
    answers = os.dup(1)
    os.dup2(2, 1)
    try:
        answer = json.dumps(describe(*arguments) if action == "describe" else call(*arguments))
    except BaseException:  # A plugin may call sys.exit.
        answer = json.dumps({"error": describe_exception()})
    with open(answers, "w") as stream:
        stream.write(answer)
    os._exit(0)  # Or a thread that the plugin has started would keep us here.


if __name__ == "__main__":
    main(*sys.argv[1:])
