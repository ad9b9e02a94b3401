"""Changing one key of the theme or the style in force, which makes it one's own if it is not."""

from itertools import count
from typing import Any, Literal

from slotline.config.config import Config
from slotline.config.edits.api import Lines
from slotline.config.edits.presets import OWNER
from slotline.system.quickjson import dig

Kind = Literal["theme", "style"]


def own_table(config: Config, harness: str | None, kind: Kind) -> tuple[str, dict[str, Any]]:
    """The name and the keys of the table that an edit of the theme or style would go to.

    A built-in is never changed, and neither is a preset's, which the next preset would remove.
    """
    name = getattr(config.arrangement(harness), kind)
    table = dig(config.data, (f"{kind}s", name))
    if isinstance(table, dict) and not name.startswith(OWNER):
        return name, table
    taken = config.themes if kind == "theme" else config.styles
    names = ("mine" if number == 1 else f"mine-{number}" for number in count(1))
    free = next(one for one in names if one not in taken)
    return free, table if isinstance(table, dict) else {"base": name}


def edit_look(lines: Lines, kind: Kind, key: str, value: object) -> None:
    """Set `key`, or with None leave it to the base."""
    with lines.editing() as (text, config):
        name, table = own_table(config, lines.harness, kind)
        if table.get(key) == value:
            return
        changed = table | {key: value}
        text.put_table((f"{kind}s", name), {k: v for k, v in changed.items() if v is not None})
        if name != getattr(config.arrangement(lines.harness), kind):
            text.put((*config.tables.key_of(lines.target), kind), name)
