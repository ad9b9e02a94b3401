"""The lines API for scripts. Each call is an edit of config.toml; `for_harness` gives one's own."""

from __future__ import annotations

from slotline.sdk.registry import REGISTRY
from slotline.system.errors import ConfigError

TYPE_CHECKING = False
if TYPE_CHECKING:
    import builtins
    from collections.abc import Callable, Iterable
    from os import PathLike
    from typing import Any, Literal

    from slotline.config.edits.api import Definition, Entry, Lines
    from slotline.config.model import LineState, Placement

_READ: Any = ...  # As in the lines API, which is too slow to import here.


def for_harness(harness: str | None) -> Lines:
    """The same calls, on that harness's own stack. With None, on the shared one."""
    return _open("harness", harness)


def for_profile(folder: str | PathLike[str]) -> Lines:
    """The same calls, on the stack of the profile whose settings are in `folder`."""
    return _open("profile", str(folder))


def for_project(folder: str | PathLike[str]) -> Lines:
    """The same calls, on the stack of `folder` and all below it."""
    return _open("project", str(folder))


def _open(kind: str, name: str | None) -> Lines:
    if REGISTRY.loading:
        raise ConfigError("a plugin may create lines, but only the person places them")
    import warnings

    from slotline.backends.changes import config_changes

    def warn(error: object) -> None:
        warnings.warn(str(error), stacklevel=1)

    file = config_changes.config_file("a script", warn)
    return config_changes.open_lines(file, kind, name)


def create(name: str, definition: Definition) -> Callable[[], None]:
    """Register a line, without placing it. Calling the result removes it again.

    A script's line is written to config.toml. A plugin's is there as long as the plugin is.
    """
    if not REGISTRY.loading:
        return for_harness(None).create(name, definition)
    if name in REGISTRY.lines:
        raise ConfigError(f'The line "{name}" exists already. Choose another name.')
    REGISTRY.lines[name] = definition

    def dispose() -> None:
        REGISTRY.lines.pop(name, None)

    return dispose


def set(entries: Iterable[Entry]) -> None:
    """Replace the stack, top to bottom. An entry is a name or `{line, style, hidden}`."""
    for_harness(None).set(entries)


def top(
    name: str | None = _READ, *, style: str | None = None, hidden: bool = False
) -> Placement | None:
    """Set, clear (with None) or read the one top line."""
    return for_harness(None).top(name, style=style, hidden=hidden)


def style(style: str = _READ) -> str:
    """Set or read the default style."""
    return for_harness(None).style(style)


def move(name: str, to: Literal["up", "down"] | int) -> None:
    """Move a placed line by one step, or to an index in the stack: 0 is the first."""
    for_harness(None).move(name, to)


def show(name: str) -> None:
    """Show a line. One that was never placed is appended."""
    for_harness(None).show(name)


def hide(name: str) -> None:
    """Hide a line. It keeps its place."""
    for_harness(None).hide(name)


def toggle(name: str) -> bool:
    """Flip a line, and say whether it now shows."""
    return for_harness(None).toggle(name)


def list() -> builtins.list[LineState]:
    """Every registered line: the placed ones in stack order, then the unplaced."""
    return for_harness(None).list()
