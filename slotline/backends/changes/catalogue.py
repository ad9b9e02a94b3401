"""The lists of components and harnesses, made from the code for the commands and the docs."""

import re
from typing import Any

from slotline import harnesses as declarations
from slotline.components.base import BUILT_IN
from slotline.config.config import Config
from slotline.config.model import ConfiguredComponent
from slotline.harnesses.base import Harness
from slotline.looks.icons import icon_of


def lacking(component: ConfiguredComponent, among: list[Harness]) -> list[Harness]:
    """The harnesses that do not tell what the component shows."""
    needs = set(() if component.plugin else BUILT_IN[component.use].needs)
    return [one for one in among if needs and needs.isdisjoint(one.gives())]


def title(component: ConfiguredComponent) -> str:
    """A built-in's title. Any other component is known by the name that it was given."""
    return BUILT_IN[component.name].title if component.name in BUILT_IN else component.name


def synonyms(component: ConfiguredComponent) -> list[str]:
    """The words that people may look for it by, beside its title."""
    return [*filter(None, _declared(component, "Synonyms").split(", "))]


def is_common(component: ConfiguredComponent) -> bool:
    return component.name in BUILT_IN and _declared(component, "Common") == "yes"


def _declared(component: ConfiguredComponent, field: str) -> str:
    docstring = "" if component.plugin else BUILT_IN[component.use].draw.__doc__
    found = re.search(rf"(?m)^ *{field}: (.+)", docstring or "")
    return found[1] if found else ""


def components(config: Config) -> list[dict[str, Any]]:
    every = declarations.every()
    return [
        {
            "name": component.name,
            "title": component.name if component.plugin else BUILT_IN[component.use].title,
            "description": component.description,
            "icons": {name: icon_of(component.use, name) for name in ("unicode", "nerd")},
            "priority": component.options["priority"],
            "options": component.options,
            "help": {option: component.key(option).help for option in component.options},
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
            "experimental": harness.experimental,
            "evidence": harness.evidence,
            "file": f"{harness.default_folder}/{harness.settings_name}",
            "kind": harness.slot.name,
            "slot": ".".join(harness.slot.key),
            "scopes": list(harness.scopes),
            "options": dict(harness.slot.options),
            "rows": harness.most_rows,
            "seconds": harness.time_limit,
        }
        for harness in declarations.every()
    ]


def checked(entry: dict[str, Any]) -> str:
    return "; ".join(filter(None, (entry["evidence"], declarations.get(entry["id"]).caveat)))
