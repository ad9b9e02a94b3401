"""How lines and components are named."""

import re

CONNECTOR_PREFIX = "connector:"

_OWNED = re.compile(r"\w[\w.-]*:\w[\w./-]*")


def why_not_owned(name: str) -> str | None:
    """Why `name` is not of the form owner:name, or None. Bare names are kept for built-ins."""
    if _OWNED.fullmatch(name):
        return None
    suggestion = re.sub(r"[^\w./-]+", "-", name.rpartition(":")[2]).strip("-./") or "name"
    return f'"{name}" must have the form owner:name, such as "me:{suggestion}"'
