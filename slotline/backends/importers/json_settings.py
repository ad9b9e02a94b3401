"""Reading another tool's settings from JSON. Whatever is wrong is named, with the file."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from slotline.system import files, paths
from slotline.system.errors import SlotlineError
from slotline.text import cells

Settings = TypeVar("Settings")

NUMBER = (int, float)
_KINDS = {
    list: "a list",
    dict: "an object",
    str: "text",
    bool: "true or false",
    int: "a whole number",
    NUMBER: "a number",
    (bool, str): "true, false or text",
    (int, str): "a whole number or text",
}


def read_json(path: str, tool: str, check: Callable[[Any], Settings]) -> Settings:
    """What `check` makes of the file's value. It raises ValueError for one that is wrong."""
    name, remedy = paths.tilde(path), "Nothing was changed; mend it and import again."
    data = files.read_named(path, f"Name {tool}'s settings file: `slotline import {tool} FILE`.")
    text = files.decode(data, path)[1]
    try:
        return check(_plain(json.loads(text, parse_float=_number, parse_constant=_refuse)))
    except json.JSONDecodeError as error:
        cause = f"not valid JSON ({error.msg})"
        raise files.error_at(path, text, error.pos, cause, remedy) from None
    except RecursionError:
        cause = "it is nested too deeply"
    except ValueError as error:
        cause = str(error)
    raise SlotlineError(f"{name}: {cause}.", remedy)


def _plain(value: Any) -> Any:
    """`value` with no escape in any text, other than a command, which must run as it is."""
    if isinstance(value, dict):
        return {key: one if key == "commandPath" else _plain(one) for key, one in value.items()}
    if isinstance(value, list):
        return [*map(_plain, value)]
    return cells.clean(value) if isinstance(value, str) and "\x1b" in value else value


def _number(text: str) -> float:
    """The tools are written in JavaScript, where 2.0 is the whole number 2."""
    value = float(text)
    return int(value) if value.is_integer() else value


def _refuse(word: str) -> None:
    raise ValueError(f"it has {word}, which is not valid JSON")


def expect(where: str, value: Any, kind: Any) -> None:
    if not isinstance(value, kind):
        raise ValueError(f"{where} must be {_KINDS[kind]}, not {json.dumps(value)[:40]}")
    if isinstance(value, str) and any("\ud800" <= one <= "\udfff" for one in value):
        raise ValueError(f"{where} has half of a surrogate pair, which is no character")
