"""The built-in components, a file per subject. A render loads only the files that it needs."""

import os

from slotline.components.base import BUILT_IN, Component


def every() -> dict[str, Component]:
    """Every built-in component by name, a subject at a time and the most important first."""
    for file in os.listdir(os.path.dirname(__file__)):
        if file.endswith(".py") and file != "__init__.py":
            __import__(f"{__name__}.{file[:-3]}")

    def order(one: Component) -> tuple[str, int, str]:
        # The file settles a tie, since the order of the imports differs between machines.
        return one.name.rpartition("/")[0], -one.options["priority"], one.draw.__module__

    return {one.name: one for one in sorted(BUILT_IN.values(), key=order)}
