"""The `$NAME` replacement that some harnesses make before a shell sees the command."""

import re
from collections.abc import Mapping

_VARIABLE = re.compile(r"\$(?:(\w+)|\{(\w+)(?::-([^}]*))?\})", re.ASCII)


def expand(command: str, environment: Mapping[str, str]) -> str:
    """`command` with its set variables replaced. Unset ones are left for the shell."""

    def value(match: re.Match[str]) -> str:
        found = environment.get(match[1] or match[2])
        if match[3] is not None:
            return found or match[3]
        return match[0] if found is None else found

    return _VARIABLE.sub(value, command)
