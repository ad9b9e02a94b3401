"""Parsing TOML, for settings and the config alike."""

from __future__ import annotations

import re
import tomllib
from typing import TYPE_CHECKING, Any

from slotline import files, paths
from slotline.errors import SlotlineError

if TYPE_CHECKING:
    import tomlkit

STRING = (
    r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*"{3,5}'
    r"|'''[\s\S]*?'{3,5}"
    r'|"(?:[^"\\\n]|\\.)*"'
    r"|'[^'\n]*'"
)
# Strings are matched only to be passed over, since a # inside one starts no comment.
STRING_OR_COMMENT = rf"{STRING}|(#[^\r\n]*)"


def read_toml(text: str, file: str) -> dict[str, Any]:
    """The text's value. Importing tomlkit would be a quarter of `status`, so it is the fallback."""
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError):
        # tomlkit has the last word on what is refused: it knows TOML 1.1 on every Python.
        return parse_toml(text, file).unwrap()


def parse_toml(text: str, file: str) -> tomlkit.TOMLDocument:
    """For editing. A fault raises SlotlineError, with its line and column."""
    import tomlkit
    from tomlkit.exceptions import ParseError, TOMLKitError

    text = text.replace("\r\n", "\n")
    if bare := re.search(r"\r(?!\n)", text):  # tomlkit blames a comment, and the wrong line.
        raise SlotlineError(
            f"{paths.tilde(file)}: {files.position(text, bare.start())}: a line ends in CR alone.",
            "Save the file with LF or CRLF line ends and try again.",
        )
    try:
        document = tomlkit.parse(text)
        document.unwrap()  # Some clashes between tables show only now.
    except (TOMLKitError, RecursionError) as cause:
        place = (
            f"line {cause.line}, column {cause.col + 1}: " if isinstance(cause, ParseError) else ""
        )
        reason = re.sub(r"\.? at line \d+ col \d+$|\.$", "", str(cause))
        reason = reason.replace("character: '\\x00'", "end of file")
        if reason == "Empty key" and isinstance(cause, ParseError):  # It does not say what it met.
            met = text.split("\n")[cause.line - 1][cause.col :]
            reason = f"a key is expected, not {met[:20]!r}" if met else reason
        raise SlotlineError(
            f"{paths.tilde(file)}: {place}{reason[:1].lower()}{reason[1:]}.",
            "Mend the file and try again.",
        ) from None
    return document
