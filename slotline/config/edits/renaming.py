"""Renaming a line, component, style or theme, along with every mention of it."""

from collections.abc import Callable, Collection
from typing import Any

from slotline.config.model import SIDES
from slotline.config.text import ConfigText
from slotline.formats.document import Path
from slotline.text.suggest import meant

# For each kind of definition, the keys whose values can name one.
NAMED_BY = {
    "lines": ("stack", "top", "line"),
    "components": (*SIDES, "use", "only_with"),
    "styles": ("style",),
    "themes": ("theme",),
}


def rename(text: ConfigText, kind: str, old: str, new: str) -> None:
    redirect(text, kind, old, new)
    text.rename((kind, old), new)


def redirect(text: ConfigText, kind: str, old: str, new: str, within: Path = ()) -> None:
    """Make whatever names `old`, in any letter case, name `new`. `within` limits it to a table."""
    known = {*text.table((kind,)), old}

    def renamed(name: str) -> str:
        return new if meant(name, known) == old else name

    for key, value in text.table(within).items():
        if key == "lines" and isinstance(value, dict):  # A bare array is the left side.
            for name, line in value.items():
                text.put((*within, key, name), _mapped(line, "left", NAMED_BY[kind], renamed))
        else:
            text.put((*within, key), _mapped(value, key, NAMED_BY[kind], renamed))


def _mapped(value: Any, key: str, keys: Collection[str], renamed: Callable[[str], str]) -> Any:
    """`value`, which stands under `key`, with each text `renamed` whose own key is in `keys`."""
    if isinstance(value, dict):
        return {name: _mapped(item, name, keys, renamed) for name, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, key, keys, renamed) for item in value]
    return renamed(value) if isinstance(value, str) and key in keys else value
