"""Asking plugins for their rows. Each has a process of its own, so it can harm no other."""

from __future__ import annotations

import marshal
import time

from slotline import system
from slotline.components.base import Segment
from slotline.jobs.job import Job
from slotline.system import paths
from slotline.system.quickjson import first_value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.config.blueprint import Blueprint
    from slotline.session.context import Context

# A plugin that takes longer is drawn from its last answer, until it is quick again.
PATIENCE_S = 1.0


class PluginCalls:
    """Starts every plugin that the bar needs, at once."""

    def __init__(self, blueprint: Blueprint, ctx: Context, deadline: float) -> None:
        self._deadline = min(deadline, time.time() + PATIENCE_S)
        self._jobs: dict[str, Job] = {}
        self._answers: dict[str, tuple[list[list[Segment]], str | None]] = {}
        for row in blueprint["rows"]:
            if row["plugin"]:
                self._start(ctx, row["plugin"], row["line"], {})
            for component in (
                component for side in row["sides"] for section in side for component in section
            ):
                if component["plugin"]:
                    self._start(ctx, component["plugin"], component["use"], component["arguments"])

    def answer(
        self, name: str, arguments: dict[str, Any]
    ) -> tuple[list[list[Segment]], str | None]:
        """The rows of a connector or component, and what went wrong if anything did."""
        if (call := f"{name} {arguments}") not in self._answers:
            self._answers[call] = self._receive(self._jobs[call])
        return self._answers[call]

    def _start(self, ctx: Context, plugin: str, name: str, arguments: dict[str, Any]) -> None:
        if (call := f"{name} {arguments}") in self._jobs:
            return
        sources = ctx.sources
        request = (ctx.host, sources.facts, sources.payload, ctx.width, arguments)
        self._jobs[call] = job = Job(
            f"plugin {sources.key} {call}",
            system.module_argv("slotline.sdk.plugin_process", "call", plugin, name),
            patience=self._deadline - time.time(),
            stdin=marshal.dumps(request),
            tag=paths.digest(sources.payload),
            slow_key=f"plugin {ctx.host} {name}",
            secret=sources.secret,
        )
        job.start()

    def _receive(self, job: Job) -> tuple[list[list[Segment]], str | None]:
        outcome = job.wait(self._deadline)
        if outcome is None or outcome["code"] is None:
            return [], "it did not answer in time"
        try:
            answer = first_value(outcome["output"])
        except ValueError:
            return [], f"it ended with status {outcome['code']} and no answer"
        rows = [[Segment(**fields) for fields in row] for row in answer.get("rows", [])]
        return rows, answer.get("error")
