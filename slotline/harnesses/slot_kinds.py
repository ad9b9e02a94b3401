"""The kinds of slot. A kind says what is written to one, and what a harness would run from it.

Most harnesses run a command. The kinds for those that do not are in `bridge_kinds`, which the
renders of the others never load.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping
    from typing import Any


class SlotKind:
    """Whatever its kind, a slot's value is a table, and ours has our `command` in it."""

    name: str
    # Whether any command can be put in it. Only then can hosts stack, and an original run.
    takes_commands = False
    is_file = False  # Whether the slot is a whole file of ours, and not a part of the person's.
    follows_activity = False  # Whether it keeps activity fresh without a refresh interval.

    key: tuple[str, ...] = ()  # The table's path in the file.
    required: Mapping[str, str] = {}  # The keys that are written beside the command.
    needs_type = False  # Whether a command without its `type` is ignored.
    merges = False  # Whether the table's keys are merged over the scopes.
    options: Mapping[str, str] = {}  # Our name for each option that it has, and its key.
    most: Mapping[str, int] = {}  # The largest value that an option may have.
    persons_keys: tuple[str, ...] = ()  # Keys in the table that are the person's own.
    allows_bare = False  # Whether a table with only such keys is the same as none.
    when_absent = ""  # What the harness draws with no table, where that is worth saying.

    @property
    def host_keys(self) -> list[str]:
        """The keys that a host may write. The others are the person's."""
        return [*self.required, "command", *self.options.values()]

    def differences(self, wanted: Mapping[str, Any], found: Any) -> list[str]:
        """The keys of a host in which the table `found` differs from the table `wanted`."""
        # Harnesses drop keys that equal their default, which changes nothing.
        defaults = {"padding": 0, **({} if self.needs_type else self.required)}
        return [
            key
            for key in self.host_keys
            if wanted.get(key, defaults.get(key)) != found.get(key, defaults.get(key))
        ]

    def command_in(self, value: Any, scope: str = "user") -> str | None:
        """The command that the harness would run if the slot held `value`."""
        return None

    def occupant(self, value: Any) -> tuple[str, str] | None:
        """A name and a description for a value that is someone's, though it is no command."""
        return None

    def padding(self, value: Mapping[str, Any]) -> int:
        padding = value.get(self.options.get("padding", ""))
        return max(padding, 0) if isinstance(padding, int) else 0


class CommandSlot(SlotKind):
    """A table in a settings file that holds a command. The defaults are what most harnesses do."""

    name = "command"
    takes_commands = True

    def __init__(
        self,
        key: tuple[str, ...] = ("statusLine",),
        required: Mapping[str, str] = {"type": "command"},
        needs_type: bool = False,
        merges: bool = False,
        options: Mapping[str, str] = {"padding": "padding"},
        most: Mapping[str, int] = {},
        persons_keys: tuple[str, ...] = (),
        allows_bare: bool = True,
        when_absent: str = "",
    ) -> None:
        self.key, self.required, self.needs_type, self.merges = key, required, needs_type, merges
        self.options, self.most, self.persons_keys = options, most, persons_keys
        self.allows_bare, self.when_absent = allows_bare, when_absent

    def command_in(self, value: Any, scope: str = "user") -> str | None:
        command = value.get("command") if isinstance(value, dict) else None
        if not isinstance(command, str) or not command.strip():
            return None
        # Where the scopes are merged, a weaker one may supply the type.
        kind = value.get("type", "command" if self.merges and scope != "user" else None)
        runs = not self.required or kind == "command" or not (kind or self.needs_type)
        return command if runs else None
