"""What a host or a connector says that it wants of a slot."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

CLIENT_TOKEN = "${SLOTLINE_CLIENT}"


class _Value:
    """Compared and shown by its fields. `dataclasses` would double a host's render time."""

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(tuple(vars(self).values()))

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self.given().items())
        return f"{type(self).__name__}({fields})"

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value is not None}


class StatusLineDecl(_Value):
    """A command for the slot. `${SLOTLINE_CLIENT}` in it becomes each harness's id."""

    def __init__(self, command: str, padding: int | None = None) -> None:
        if not isinstance(command, str) or not command.strip():
            raise ValueError(f"command must be a command line, not {command!r}")
        self.command = command
        self.padding = _whole("padding", padding, 0)


class Declared:
    """What a host declares: its name, its command, and the harnesses that it serves."""

    def __init__(
        self, name: str, statusline: StatusLineDecl, harnesses: Iterable[str] | None = None
    ) -> None:
        if check_name("host", name) == "slotline":
            raise ValueError(f"the host name {name!r} is taken")
        if not isinstance(statusline, StatusLineDecl):
            raise ValueError(f"statusline must be a StatusLineDecl(...), not {statusline!r}")
        if isinstance(harnesses, str):
            raise ValueError(f"harnesses must be a list of ids, such as [{harnesses!r}]")
        self.name = name
        self.statusline = statusline
        self.harnesses = None if harnesses is None else list(harnesses)

    def command_for(self, client: str) -> str:
        return self.statusline.command.replace(CLIENT_TOKEN, client)


class Options(_Value):
    """Each is written only where the harness has a setting of that meaning."""

    def __init__(
        self,
        *,
        padding: int | None = None,
        refresh_interval: int | None = None,
        max_lines: int | None = None,
        respect_user_colors: bool | None = None,
        hide_context_indicator: bool | None = None,
    ) -> None:
        self.padding = _whole("padding", padding, 0)
        self.refresh_interval = _whole("refresh_interval", refresh_interval, 1)
        self.max_lines = _whole("max_lines", max_lines, 1)
        self.respect_user_colors = _flag("respect_user_colors", respect_user_colors)
        self.hide_context_indicator = _flag("hide_context_indicator", hide_context_indicator)


def _whole(name: str, value: int | None, least: int) -> int | None:
    if value is not None and (type(value) is not int or value < least):
        raise ValueError(f"{name} must be a whole number from {least}, not {value!r}")
    return value


def _flag(name: str, value: bool | None) -> bool | None:
    if value is not None and type(value) is not bool:
        raise ValueError(f"{name} must be True or False, not {value!r}")
    return value


def check_name(kind: str, name: str) -> str:
    """Names end up in commands and in config keys, so they are kept to what needs no quoting."""
    bare = name.replace("-", "").replace("_", "").replace(".", "") if isinstance(name, str) else ""
    if not (bare.isascii() and bare.isalnum() and name[0].isalnum()):
        raise ValueError(
            f"a {kind}'s name is made of letters, digits, '-', '_' and '.', not {name!r}"
        )
    return name
