"""From TOML text to its value, with errors that name the line and the cause."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from slotline.formats.document import MOST_DEPTH, too_deep
from slotline.system import files, paths
from slotline.system.errors import SlotlineError, TextError

# The closing quotes are optional and nothing backtracks, so broken text is passed over quickly.
STRING = (
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
# Strings are matched only to be passed over, since a # inside one starts no comment.
STRING_OR_COMMENT = rf"{STRING}|(#[^\r\n]*)"


def read_toml(text: str, file: str) -> dict[str, Any]:
    """The text's value. A fault raises SlotlineError, with its line and column."""
    if _is_too_deep(text):
        raise too_deep(file)
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise too_deep(file) from None
    except ValueError as refusal:
        # tomlkit has the last word, since it knows TOML 1.1 on every Python. It comes second
        # because importing it would be a quarter of `status`.
        return _read_with_tomlkit(text.replace("\r\n", "\n"), file, refusal)


def read_value(source: str) -> Any:
    """What would stand on the right of an `=`."""
    try:
        (value,) = read_toml(f"value = {source}", "").values()
    except (SlotlineError, ValueError):
        example = '["dir", { use = "model", bold = true }]'
        raise SlotlineError(f"{source} is not TOML.", f"Write it as {example} is.") from None
    return value


def comments_in(source: str) -> list[str]:
    return [match[1] for match in re.finditer(STRING_OR_COMMENT, source) if match[1]]


def _is_too_deep(text: str) -> bool:
    """Asked before parsing, since the memory that a key takes grows with the square of its dots."""
    bare = re.sub(STRING_OR_COMMENT, "", text)
    levels = accumulate(1 if found[0] in "[{" else -1 for found in re.finditer(r"[\[\]{}]", bare))
    long_key = re.search(rf"(?:^|[\n=,])(?:[^.\n=,]*+\.){{{MOST_DEPTH}}}", bare)
    return bool(long_key) or max(levels, default=0) > MOST_DEPTH


def _read_with_tomlkit(text: str, file: str, refusal: ValueError) -> dict[str, Any]:
    import tomlkit
    from tomlkit.exceptions import ParseError, TOMLKitError

    if bare := re.search(r"\r(?!\n)", text):  # tomlkit blames a comment, and the wrong line.
        remedy = "Save the file with LF or CRLF line ends and try again."
        raise files.error_at(file, text, bare.start(), "a line ends in CR alone", remedy)
    try:
        return tomlkit.parse(text).unwrap()
    except (TOMLKitError, RecursionError) as cause:
        place = (cause.line, cause.col + 1) if isinstance(cause, ParseError) else None
        reason = re.sub(r"\.? at line \d+ col \d+$|\.$", "", str(cause))
        reason = reason.replace("character: '\\x00'", "end of file")
        if reason == "Empty key" and isinstance(cause, ParseError):  # It does not say what it met.
            met = text.split("\n")[cause.line - 1][cause.col :]
            reason = f"a key is expected, not {met[:20]!r}" if met else reason
        if "nested more than" in reason:  # Its own limit is lower than ours, and is not the fault.
            place, reason = None, str(refusal)
        reason, remedy = reason[:1].lower() + reason[1:], "Mend the file and try again."
        if place:
            raise TextError(paths.tilde(file), place, reason, remedy) from None
        raise SlotlineError(f"{paths.tilde(file)}: {reason}.", remedy) from None
