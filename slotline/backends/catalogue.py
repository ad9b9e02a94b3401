"""The lists of components and harnesses, made from the code for the commands and the docs."""

from __future__ import annotations

from typing import Any

from slotline import harnesses as declarations
from slotline.harnesses.base import Harness
from slotline.lines.config import Config
from slotline.lines.model import ConfiguredComponent


def lacking(component: ConfiguredComponent, among: list[Harness]) -> list[Harness]:
    """The harnesses whose payload does not have what the component shows."""
    return [
        harness
        for harness in among
        if component.needs and not {*harness.facts, *harness.derived}.intersection(component.needs)
    ]


def components(config: Config) -> list[dict[str, Any]]:
    every = declarations.every()
    return [
        {
            "name": component.name,
            "description": component.description,
            "priority": component.options["priority"],
            "options": component.options,
            "harnesses": [harness.id for harness in every if not lacking(component, [harness])],
        }
        for component in config.components().values()
    ]


def harnesses() -> list[dict[str, Any]]:
    return [
        {
            "id": harness.id,
            "title": harness.title,
            "detected": harness.detected(),
            "verified": harness.verified,
            "evidence": harness.evidence,
            "file": f"{harness.default_folder}/{harness.settings_name}",
            "slot": ".".join(harness.slot),
            "scopes": list(harness.scopes),
            "options": dict(harness.options),
            "rows": harness.most_rows,
            "seconds": harness.time_limit,
        }
        for harness in declarations.every()
    ]


def checked(entry: dict[str, Any]) -> str:
    return str(entry["evidence"]) + ("" if entry["verified"] else "; unverified")
