"""What to say of a name that does not exist."""

import re
from collections.abc import Iterable


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    import difflib

    choices = sorted(valid)
    # "branch" is meant for "git/branch", though the two are not much alike.
    parts = [choice for choice in choices if name in re.split("[:/]", choice)]
    nearest = (
        difflib.get_close_matches(str(name), choices, 1, cutoff=0.75)
        or parts
        or difflib.get_close_matches(str(name), choices, 1, cutoff=0)
    )
    return f'unknown {kind} "{name}"' + (f'; did you mean "{nearest[0]}"?' if nearest else ".")
