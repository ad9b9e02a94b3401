"""The lists of components and harnesses, made from the code for the commands and the docs."""

from __future__ import annotations

from typing import Any

from slotline import harnesses as declarations
from slotline.harnesses.base import Harness
from slotline.lines.config import Config
from slotline.lines.model import Part


def lacking(part: Part, among: list[Harness]) -> list[Harness]:
    """The harnesses whose payload does not have what the component shows."""
    return [
        harness
        for harness in among
        if part.needs and not {*harness.facts, *harness.derived}.intersection(part.needs)
    ]


def components(config: Config) -> list[dict[str, Any]]:
    every = declarations.every()
    return [
        {
            "name": part.name,
            "description": part.description,
            "priority": part.options["priority"],
            "options": part.options,
            "harnesses": [harness.id for harness in every if not lacking(part, [harness])],
        }
        for part in config.parts().values()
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
