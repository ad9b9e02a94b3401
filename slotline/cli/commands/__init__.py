"""A module per group of commands. Each is imported when it is first used, to start sooner."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from slotline.cli.commands import (
        catalogues,
        completions,
        config,
        doctor,
        imports,
        lines,
        presets,
        preview,
        sharing,
        slots,
        stash,
        status,
    )

    __all__ = [
        "catalogues",
        "completions",
        "config",
        "doctor",
        "imports",
        "lines",
        "presets",
        "preview",
        "sharing",
        "slots",
        "stash",
        "status",
    ]
else:

    def __getattr__(name: str) -> object:
        return importlib.import_module(f"{__name__}.{name}")
