"""JSON for the render path: the C scanner without the `json` package, which imports `re`."""

from __future__ import annotations

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


# What the scanner expects of a `json.JSONDecoder`, as a SimpleNamespace: a class is slow to make.
_HOOKS = dict.fromkeys(("object_hook", "object_pairs_hook", "array_hook"))
_NAMESPACE: Any = type(sys.implementation)
_DECODER = _NAMESPACE(
    strict=False, parse_int=int, parse_float=float, parse_constant=float, **_HOOKS
)


def first_value(data: bytes) -> Any:
    """The first JSON value in `data`. Raises ValueError unless a whole one is there."""
    text = data.decode("utf-8", "replace").lstrip("\ufeff \t\r\n")
    try:
        from _json import make_scanner

        return make_scanner(_DECODER)(text, 0)[0]
    except Exception:
        # The scanner is private, and how it fails differs by version: let `json` judge.
        import json

        try:
            return json.JSONDecoder(strict=False).raw_decode(text)[0]
        except RecursionError:
            raise ValueError("nested too deeply") from None


def encoded(value: Any) -> bytes:
    """What `json.dumps` gives."""
    try:
        import _json

        make: Any = _json.make_encoder  # It is private too.
        quoted = _json.encode_basestring_ascii
        encode = make(None, None, quoted, None, ": ", ", ", False, False, True)
        return "".join(encode(value, 0)).encode()
    except Exception:
        import json

        return json.dumps(value).encode()


def dig(value: Any, path: tuple[str, ...] | list[str]) -> Any:
    """The value at `path`, or None where any step of it is missing or no object."""
    for key in path:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def is_number(value: Any) -> bool:
    """Whether it could be a count, a share or a time. NaN is none of them."""
    return type(value) in (int, float) and 0 <= value < 1e15
