"""Which plugins there are and what they register. They are only ever loaded in a child process."""

from __future__ import annotations

import json
import os
import sys
import time
from typing import TYPE_CHECKING, Any, NamedTuple

from slotline import system
from slotline.components.base import BASIC_DEFAULTS
from slotline.config.model import CONNECTOR_PREFIX, ConfiguredComponent, Line
from slotline.config.reader import Reader
from slotline.jobs.job import Job
from slotline.system import cache, paths

if TYPE_CHECKING:
    from slotline.jobs.outcome import Outcome

GROUP = "slotline.connectors"
RUNNER = "slotline.sdk.plugin_process"
LOAD_PATIENCE_S = 2
_RETRY_S = 60
_STILL_LOADING = f"it was still loading after {LOAD_PATIENCE_S} s"


class Connector(NamedTuple):
    name: str
    plugin: str
    options: dict[str, Any]
    hosts: dict[str, dict[str, Any]]  # A harness's own options.

    def options_for(self, harness: str) -> dict[str, Any]:
        return self.options | self.hosts.get(harness, {})


class PluginIndex(NamedTuple):
    """A plugin is named by its file's path or its entry point's module."""

    lines: dict[str, Line]
    components: dict[str, ConfiguredComponent]
    connectors: dict[str, Connector]
    failures: dict[str, str]
    stamps: list[tuple[str, Any]]  # The files whose change makes it out of date.


def index_plugins(config_folder: str) -> PluginIndex:
    folder = os.path.join(config_folder, "plugins")
    plugin_files = [
        os.path.join(folder, file)
        for file in _listing(folder)
        if file.endswith(".py") and file[0] not in "._"
    ]
    installed = [(entry, cache.stamp(entry)) for entry in sys.path if entry.endswith("-packages")]
    stamps = [*installed, *((file, cache.stamp(file)) for file in (folder, *plugin_files))]
    found = PluginIndex({}, {}, {}, {}, stamps)
    loads = [_Load(plugin, installed) for plugin in (*plugin_files, *_entry_points(installed))]
    deadline = time.time() + LOAD_PATIENCE_S
    for load in loads:
        report = load.report(deadline)
        _add(found, load.plugin, report)
        if report.get("file") and report["file"] not in plugin_files:
            stamps.append((report["file"], cache.stamp(report["file"])))
    return found


def _listing(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def _entry_points(installed: list[tuple[str, Any]]) -> list[str]:
    # `python -m slotline` and scripts have the current folder on their path, and that is a project.
    here = os.path.realpath(os.curdir) if os.path.exists(os.curdir) else None
    search = [entry for entry in sys.path if entry and os.path.realpath(entry) != here]

    def modules() -> list[str]:
        from importlib.metadata import distributions

        points = (point for one in distributions(path=search) for point in one.entry_points)
        # Importing a module registers all that is in it, however many entry points lead there.
        return sorted({one.value.partition(":")[0].strip() for one in points if one.group == GROUP})

    # Kept, since importlib.metadata takes longer than all the rest of a command.
    name = f"blueprints/plugins-{paths.digest(repr([entry for entry, _ in installed]))}"
    return cache.remembered(name, [(entry, cache.stamp(entry)) for entry in search], modules)


class _Load:
    """Loads one plugin to learn what it registers, unless that is cached.

    It is a supervised job, so a plugin that hangs is waited for once, and not by every render.
    """

    def __init__(self, plugin: str, installed: list[tuple[str, Any]]) -> None:
        self.plugin = plugin
        # Each version of a file is a job of its own, or a mended one would wait for the hung one.
        key = f"describe {plugin} {os.path.isabs(plugin) and cache.stamp(plugin)} {installed}"
        argv = system.module_argv(RUNNER, "describe", plugin)
        self._job = Job(key, argv, patience=LOAD_PATIENCE_S, cwd=paths.home(), slow_key=key)
        self._known = _report(last := self._job.last())
        # What failed to load may only have been unlucky.
        if last and "error" in (self._known or ()) and time.time() - last["started"] > _RETRY_S:
            self._known = None
        if self._known is None:
            self._job.start()

    def report(self, deadline: float) -> dict[str, Any]:
        return self._known or _report(self._job.wait(deadline)) or {"error": _STILL_LOADING}


def _report(outcome: Outcome | None) -> dict[str, Any] | None:
    """What a load reported, or None if the plugin's source has changed since."""
    if outcome is None:
        return None
    try:
        report: dict[str, Any] = json.loads(outcome["output"])
    except ValueError:
        return {"error": _STILL_LOADING if outcome["code"] is None else "it ended while loading"}
    current = not report.get("file") or report["stamp"] == repr(cache.stamp(report["file"]))
    return report if current else None


def _add(found: PluginIndex, plugin: str, report: dict[str, Any]) -> None:
    if "error" in report:
        found.failures[plugin] = report["error"]
        return
    if not (report["connectors"] or report["components"] or report["lines"]):
        found.failures[plugin] = "loading it registers no connector, component or line"
        return
    connectors = {CONNECTOR_PREFIX + name: one for name, one in report["connectors"].items()}
    taken = (found.lines.keys() & {*report["lines"], *connectors}) | (
        found.components.keys() & report["components"].keys()
    )
    if taken:
        found.failures[plugin] = f'another plugin has registered "{min(taken)}"'
        return
    for name, definition in report["lines"].items():
        found.lines[name] = Reader().line(name, definition, "plugin")
    for name, one in report["components"].items():
        found.components[name] = ConfiguredComponent(
            name, name, one["description"], BASIC_DEFAULTS | one["options"], plugin=plugin
        )
    for line, one in connectors.items():
        # Its text is its own, so it gets no ground unless whoever places it asks for one.
        found.lines[line] = Line(line, "connector", style="minimal", description=one["description"])
        name = line.removeprefix(CONNECTOR_PREFIX)
        found.connectors[name] = Connector(name, plugin, one["options"], one["hosts"])
