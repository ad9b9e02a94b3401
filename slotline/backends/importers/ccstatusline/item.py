"""One item of a ccstatusline row, read as ccstatusline reads it."""

from typing import Any

# Version 3 has a flag for each state that version 4 lists under `hide`.
_HIDE_FLAGS = {
    "zero": "hideZero",
    "not-fork": "hideWhenNotFork",
    "status": "hideStatus",
    "title": "hideTitle",
}
# What can be hidden while the rest of the item stays.
_PARTS = {"", "status", "title", "hideStatus", "hideTitle"}
# The widgets that write nothing, not a placeholder, when they have nothing to say.
_OFTEN_EMPTY = {
    *("custom-command", "sandbox-status", "session-name", "vim-mode"),
    *("git-staged", "git-status", "git-unstaged", "git-untracked"),
    *("worktree-branch", "worktree-mode", "worktree-name", "worktree-original-branch"),
}


class Item:
    """`differences` gathers how its component departs from it, each the end of a sentence."""

    def __init__(self, fields: dict[str, Any], settings: dict[str, Any]) -> None:
        self.fields = fields
        self.settings = settings
        self.kind: str = "git-review" if fields["type"] == "git-pr" else fields["type"]
        self.metadata: dict[str, str] = fields["metadata"]
        self.is_raw = bool(fields.get("rawValue") or settings.get("minimalistMode"))
        self.merge: bool | str = fields.get("merge", False)
        self.differences: list[str] = []

    def flag(self, key: str) -> bool:
        return self.metadata.get(key) == "true"

    def number(self, key: str) -> int:
        text = self.metadata.get(key, "")
        return int(text) if text.isascii() and text.isdecimal() and len(text) < 6 else 0

    def hides(self, state: str, *, by_default: bool = False) -> bool:
        if "hide" in self.metadata:
            return state in [one.strip() for one in self.metadata["hide"].split(",")]
        return by_default or self.flag(_HIDE_FLAGS.get(state, ""))

    @property
    def may_be_empty(self) -> bool:
        """Whether there are sessions in which ccstatusline draws nothing for it."""
        hidden = {one.strip() for one in self.metadata.get("hide", "").split(",")}
        hidden |= {key for key in self.metadata if key.startswith("hide") and self.flag(key)}
        level = self.kind == "git-ahead-behind" and self.hides("zero", by_default=True)
        return bool(hidden - _PARTS) or level or self.kind in _OFTEN_EMPTY

    def character(self, default: str) -> str:
        return str(self.fields.get("character", default))

    def symbols(self, **defaults: str) -> list[str]:
        """The glyphs under `symbolAhead` and its like, each named by the end of its key."""
        return [self.metadata.get(f"symbol{key}", glyph) for key, glyph in defaults.items()]

    def decimals(self, kind: str, usual: int | None) -> int | None:
        """The digits after the point in a `kind` of figure."""
        given = self.settings["numberFormat"].get(kind, self.fields["numberFormat"])
        return 0 if given.get("style") == "whole" else given.get("decimals", usual)

    def differs(self, how: str, *, when: object = True) -> None:
        if when:
            self.differences.append(how)
