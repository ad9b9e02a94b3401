"""Which plugins there are and what they register. They are only ever loaded in a child process."""

from __future__ import annotations

import json
import os
import sys
import time
from typing import Any, NamedTuple

from slotline import cache, places, system
from slotline.lines import names
from slotline.lines.model import Line, Part, declared_part
from slotline.lines.schema import Reader

GROUP = "slotline.connectors"
RUNNER = "slotline.sdk.runner"
LOAD_LIMIT_S = 5
_RETRY_S = 60


class Connector(NamedTuple):
    name: str
    plugin: str
    options: dict[str, Any]
    hosts: dict[str, dict[str, Any]]  # A harness's own options.

    def options_for(self, harness: str) -> dict[str, Any]:
        return self.options | self.hosts.get(harness, {})


class Catalogue(NamedTuple):
    """A plugin is named by its file's path or its entry point's `module:attribute`."""

    lines: dict[str, Line]
    parts: dict[str, Part]
    connectors: dict[str, Connector]
    failures: dict[str, str]
    stamps: list[tuple[str, Any]]  # The files whose change makes it out of date.


def catalogue(config_folder: str) -> Catalogue:
    folder = os.path.join(config_folder, "plugins")
    name = f"blueprints/plugins-{places.digest(folder + sys.prefix)}"
    stamps, reports, good_until = cache.load(name) or ([], {}, 0)
    if time.time() > good_until or any(cache.stamp(file) != was for file, was in stamps):
        stamps, reports = _describe_all(folder)
        # What failed to load may only have been unlucky.
        failed = any("error" in report for report in reports.values())
        cache.store(name, (stamps, reports, time.time() + _RETRY_S if failed else float("inf")))
    found = Catalogue({}, {}, {}, {}, stamps)
    for plugin, report in reports.items():
        _add(found, plugin, report)
    return found


def _describe_all(folder: str) -> tuple[list[tuple[str, Any]], dict[str, Any]]:
    from importlib.metadata import entry_points

    listed = sorted(os.listdir(folder)) if os.path.isdir(folder) else []
    paths = [os.path.join(folder, f) for f in listed if f.endswith(".py") and f[0] not in "._"]
    packages = [entry for entry in sys.path if entry.endswith("-packages")]
    stamps = [(file, cache.stamp(file)) for file in (folder, *paths, *packages)]
    plugins = [*paths, *sorted({point.value for point in entry_points(group=GROUP)})]
    if not plugins:
        return stamps, {}
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(8) as pool:
        reports = dict(zip(plugins, pool.map(_describe, plugins), strict=True))
    sources = (report["file"] for report in reports.values() if report.get("file"))
    return stamps + [(file, cache.stamp(file)) for file in sources if file not in paths], reports


def _describe(plugin: str) -> Any:
    import subprocess

    try:
        done = subprocess.run(
            system.module_argv(RUNNER, "describe", plugin),
            input=b"",
            capture_output=True,
            timeout=LOAD_LIMIT_S,
        )
        return json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        return {"error": f"it was still loading after {LOAD_LIMIT_S} s"}
    except (OSError, ValueError):
        return {"error": "it ended while loading"}


def _add(found: Catalogue, plugin: str, report: dict[str, Any]) -> None:
    if "error" in report:
        found.failures[plugin] = report["error"]
        return
    connectors = {names.CONNECTOR_PREFIX + name: one for name, one in report["connectors"].items()}
    taken = (found.lines.keys() & {*report["lines"], *connectors}) | (
        found.parts.keys() & report["components"].keys()
    )
    if taken:
        found.failures[plugin] = f'another plugin has registered "{min(taken)}"'
        return
    for name, definition in report["lines"].items():
        found.lines[name] = Reader().line(name, definition, "plugin")
    for name, one in report["components"].items():
        found.parts[name] = declared_part(name, one["description"], one["options"], plugin=plugin)
    for line, one in connectors.items():
        # Its text is its own, so it gets no ground unless whoever places it asks for one.
        found.lines[line] = Line(line, "connector", style="minimal", description=one["description"])
        name = line.removeprefix(names.CONNECTOR_PREFIX)
        found.connectors[name] = Connector(name, plugin, one["options"], one["hosts"])
