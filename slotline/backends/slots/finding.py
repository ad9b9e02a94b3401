"""A finding: something that is wrong. Code goes by its `code`, and never reads its prose."""

from __future__ import annotations

from typing import Literal, NamedTuple

from slotline.errors import SlotlineError

# fmt: off
Code = Literal[
    "blank", "broken", "config", "dead_launcher", "dead_original", "drift", "empty", "failed",
    "fails", "last_render", "no_connector", "no_stack", "no_stash", "not_run", "off",
    "older_stash", "original_failed", "other_config", "overridden", "plugin", "policy", "read_only",
    "rejected", "row_cap", "slow_install", "slow_original", "switched_off", "taken", "too_slow",
    "untrusted", "unverified",
]
# fmt: on
Level = Literal["error", "warning", "note"]


class Finding(NamedTuple):
    """Only a note leaves the exit status at 0. `label` is for a `mark` that is not the code."""

    level: Level
    code: Code
    message: str
    remedy: str = ""
    label: str = ""

    @classmethod
    def of(cls, error: SlotlineError) -> Finding:
        return cls("error", "broken", error.message, error.remedy)

    @property
    def mark(self) -> str:
        """A word or two, for a table."""
        return self.label or self.code.replace("_", " ")

    def as_json(self) -> dict[str, str]:
        return {key: getattr(self, key) for key in ("level", "code", "mark", "message", "remedy")}

    def __str__(self) -> str:
        return f"{self.message} {self.remedy}".rstrip()
