"""The built-in components, a file per subject. A render loads only the files that it needs."""

from __future__ import annotations

import os

from slotline.components.base import BUILT_IN, Component


def every() -> dict[str, Component]:
    """Every built-in component by name, a subject at a time and the most important first."""
    for file in os.listdir(os.path.dirname(__file__)):
        if file.endswith(".py") and file != "__init__.py":
            __import__(f"{__name__}.{file[:-3]}")
    return dict(
        sorted(
            BUILT_IN.items(),
            key=lambda entry: (entry[0].rpartition("/")[0], -entry[1].options["priority"]),
        )
    )
