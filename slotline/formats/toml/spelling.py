"""The text of a new key or value. tomlkit spells the scalars; it is imported late, being slow."""

from typing import Any

from slotline.formats.document import Path

_WIDEST = 88


def spell_key(path: Path) -> str:
    import tomlkit

    return ".".join(tomlkit.key(key).as_string() for key in path)


def spell_value(value: Any, line_end: str | None = None) -> str:
    """On one line. Given a `line_end`, a long array of arrays or tables has an entry to a line."""
    import tomlkit

    if isinstance(value, dict):
        pairs = (f"{spell_key((key,))} = {spell_value(item)}" for key, item in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if not isinstance(value, list | tuple):
        return str(tomlkit.item(value).as_string())
    flat = f"[{', '.join(map(spell_value, value))}]"
    nested = any(isinstance(item, list | tuple | dict) for item in value)
    if not (line_end and nested and len(flat) > _WIDEST):
        return flat
    indented = line_end + "    "
    entries = "".join(f"{indented}{spell_value(item, indented)}," for item in value)
    return f"[{entries}{line_end}]"
