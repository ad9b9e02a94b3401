"""A finding: something that is wrong. Code goes by its `code`, and never reads its prose."""

from __future__ import annotations

from typing import Literal, NamedTuple, get_args

from slotline.system.errors import SlotlineError

Level = Literal["error", "warning", "note"]
# fmt: off
ErrorCode = Literal["broken", "dead_host", "dead_launcher", "fails", "wrong_harness"]
WarningCode = Literal[
    "blank", "cache", "config", "dead_original", "drift", "failed", "last_render", "no_connector",
    "no_feature", "original_failed", "other_config", "overridden", "plugin", "policy", "rejected",
    "switched_off", "taken", "too_slow", "untrusted",
]
NoteCode = Literal[
    "edited", "empty", "no_stack", "no_stash", "not_run", "off", "older_stash",
    "original_complained", "read_only", "rejected_while_off", "row_cap", "slow_install",
    "slow_original", "unverified",
]
# fmt: on
Code = ErrorCode | WarningCode | NoteCode


class Finding(NamedTuple):
    """`label` is for a finding whose `mark` is not just its code."""

    code: Code
    message: str
    remedy: str = ""
    label: str = ""
    subject: str = ""  # The name of what it is about, where an action needs that.

    @classmethod
    def of(cls, error: SlotlineError) -> Finding:
        return cls("broken", error.message, error.remedy)

    @property
    def level(self) -> Level:
        """Only a note leaves the exit status at 0."""
        if self.code in get_args(ErrorCode):
            return "error"
        return "note" if self.code in get_args(NoteCode) else "warning"

    @property
    def mark(self) -> str:
        """A word or two, for a table."""
        return self.label or self.code.replace("_", " ")

    def as_json(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in ("level", "code", "mark", "message", "remedy")}

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".rstrip()
