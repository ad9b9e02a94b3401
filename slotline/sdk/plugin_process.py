"""The child process in which one plugin is loaded, and described or called. It answers in JSON."""

from __future__ import annotations

import importlib
import io
import json
import marshal
import os
import sys
import time
from collections.abc import Iterable
from itertools import islice

from slotline import harnesses
from slotline.components.base import TONES, Segment
from slotline.render.rows import describe_exception
from slotline.sdk.registry import REGISTRY
from slotline.session.context import Context
from slotline.session.sources import Sources
from slotline.system import cache
from slotline.text import ansi

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_MOST_ROWS = 20
_MOST_ITEMS = 100
_MOST_CHARACTERS = 500


class _Printed(io.RawIOBase):
    """Replaces stdout, and only notes whether anything was printed: a plugin may never stop."""

    anything = False

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.anything = self.anything or bool(bytes(data).strip())
        return len(data)


def source_of(plugin: str) -> dict[str, Any]:
    """The plugin's file and that file's state, so that an edit is noticed even if it fails."""
    from importlib.util import find_spec

    file = plugin if os.path.isabs(plugin) else (spec := find_spec(plugin)) and spec.origin
    return {"file": file, "stamp": repr(cache.stamp(file))} if file else {}


def load(plugin: str) -> None:
    """Load a file or an entry point's module."""
    if not os.path.isabs(plugin):
        importlib.import_module(plugin)
        return
    # Named for its file, which is how an exception's place is told.
    name = f"plugins/{os.path.basename(plugin)}".removesuffix(".py")
    module = sys.modules[name] = type(sys)(name)
    module.__file__ = plugin
    # Not imported: bytecode beside it would change the folder that we watch for new plugins.
    with open(plugin, "rb") as file:
        exec(compile(file.read(), plugin, "exec", dont_inherit=True), vars(module))


def describe(plugin: str) -> dict[str, Any]:
    load(plugin)
    connectors = {
        name: {
            "description": str(one.description),
            "options": one.options.given(),
            "hosts": {
                harness: override["options"].given()
                for harness, override in one.hosts.items()
                if override.get("options")
            },
        }
        for name, one in REGISTRY.connectors.items()
    }
    components = {
        name: {"description": one.description, "options": one.options}
        for name, one in REGISTRY.components.items()
    }
    return {"connectors": connectors, "components": components, "lines": _lines()}


def _lines() -> dict[str, Any]:
    if not REGISTRY.lines:  # The import below is most of the time that a plugin takes to load.
        return {}
    from slotline.config.edits.api import read_line

    return {name: read_line(name, one).definition() for name, one in REGISTRY.lines.items()}


def call(plugin: str, name: str) -> dict[str, Any]:
    harness_id, facts, payload, width, arguments = marshal.loads(sys.stdin.buffer.read())
    load(plugin)
    now = time.time()
    sources = Sources(harnesses.get(harness_id), facts, payload, now)
    sources.patience = 0.5  # So that a git that hangs does not make the plugin too slow.
    ctx = Context(sources, width)
    sources.payload = json.dumps(ctx.raw).encode()  # What is private can be reached by no path.
    printed = _Printed()
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(printed), "utf-8", "replace")
    if name in REGISTRY.components:
        answer: Any = REGISTRY.components[name].draw(ctx, **arguments)
    else:
        ctx.connector = name.partition(":")[2]
        render = REGISTRY.connectors[ctx.connector].render_for(harness_id)
        answer = render(ctx) if render else None
    rows = _rows(answer)[:_MOST_ROWS]
    sys.stdout.flush()
    if printed.anything and not rows:
        return {"error": "it printed its text, which is not shown, and returned nothing"}
    return {"rows": [[_fields(segment) for segment in row] for row in rows]}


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
    items = list(islice(answer, _MOST_ITEMS))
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


def main(action: str, plugin: str, *arguments: str) -> None:
    # What the plugin prints goes to stderr, where it can spoil neither our answer nor the bar.
    answers = os.dup(1)
    os.dup2(2, 1)
    REGISTRY.loading = True
    source: dict[str, Any] = {}
    try:
        if action == "describe":
            source = source_of(plugin)
        found = describe(plugin) if action == "describe" else call(plugin, *arguments)
        answer = json.dumps(source | found, ensure_ascii=False)
    except BaseException:  # A plugin may call sys.exit.
        answer = json.dumps(source | {"error": describe_exception()})
    with open(answers, "w", encoding="utf-8", errors="replace") as stream:
        stream.write(answer)
    os._exit(0)  # Or a thread that the plugin has started would keep us here.


if __name__ == "__main__":
    main(*sys.argv[1:])
