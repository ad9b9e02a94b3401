"""Which name a person means, and what to say of one that does not exist."""

import re
from collections.abc import Collection, Iterable

# Kinds with too many names to spell out, and the command that lists them.
_LISTED_BY = {"component": "slotline components"}


def meant(name: object, valid: Collection[str]) -> str | None:
    """The one valid name that is `name` in some letter case."""
    if not isinstance(name, str):
        return None
    if name in valid:
        return name
    alike = [one for one in valid if one.casefold() == name.casefold()]
    return alike[0] if len(alike) == 1 else None


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """A sentence that offers a near name or, where none is near, the valid ones."""
    said, choices = f'unknown {kind} "{name}"', sorted(valid)
    if near := _near(str(name).casefold(), choices):
        return f"{said}; did you mean {' or '.join(map(_quoted, near))}?"
    if kind in _LISTED_BY:
        return f"{said}; `{_LISTED_BY[kind]}` lists them."
    return f"{said}; choose from {', '.join(choices)}." if choices else f"{said}; there is none."


def _near(name: str, choices: list[str]) -> list[str]:
    import difflib

    folded = {choice.casefold(): choice for choice in choices}
    # "branch" is meant for "git/branch", though the two are not much alike.
    if parts := [one for one in choices if re.split("[:/]", one.casefold())[-1] == name]:
        return parts[:3]
    near = difflib.get_close_matches(name, folded, 1, cutoff=0.7) or [
        one
        for one in folded
        if sorted(one) == sorted(name) or (len(name) > 2 and name in re.split("[:/_-]", one))
    ]
    return [folded[one] for one in near[:3]]


def _quoted(name: str) -> str:
    return f'"{name}"'
