"""What can be told of a model's JavaScript without running it. Reading stops where in doubt."""

from slotline.system.quickjson import first_value

_LONGEST_CODE = 4000  # Strings do not count, since they are skipped quickly.


class Script:
    """`tools` is each NAME of a `tools.NAME(` that is outside the strings and comments."""

    def __init__(self, source: str) -> None:
        self._strings: list[tuple[str, str]] = []  # Each one's key, if any, and its text.
        code, at, last = "", 0, ""
        while at < len(source) and len(code) < _LONGEST_CODE:
            sign, end = source[at], at + 1
            if sign in "\"'`":
                end = source.find(sign, end)
                while end > 0 and _is_escaped(source, at, end):
                    end = source.find(sign, end + 1)
                before = code.rstrip()
                key = before[:-1].rstrip().rpartition(",")[2].rpartition("{")[2].strip()
                key = (last if key == '"' else key) if before.endswith(":") else ""
                last, sign, end = source[at + 1 : end], '"', end + 1
                if not end or (source[at] == "`" and "${" in last):
                    break
                self._strings.append((key, last))
            elif sign == "/":  # Unless it begins a comment, it may begin a pattern with a quote.
                closing = {"/": "\n", "*": "*/"}.get(source[end : end + 1])
                if not closing or (end := source.find(closing, at + 2)) < 0:
                    break
                sign, end = " ", end + len(closing)
            code, at = code + sign, end
        called = (one.partition("(") for one in code.split("tools.")[1:])
        self.tools = [name for name, opens, _ in called if opens and name.isidentifier()]

    def values(self, key: str = "") -> list[str]:
        """The strings that stand after `key:`, or after no key."""
        return [_unescaped(string) for found, string in self._strings if found == key]


def _is_escaped(source: str, start: int, at: int) -> bool:
    first = at
    while first > start and source[first - 1] == "\\":
        first -= 1
    return (at - first) % 2 == 1


def _unescaped(string: str) -> str:
    """JSON knows all of the usual escapes but those of the other quotes."""
    for old, new in (("\\\\", "\\u005c"), ('\\"', '"'), ('"', '\\"'), ("\\'", "'"), ("\\`", "`")):
        string = string.replace(old, new)
    try:
        return str(first_value(f'"{string}"'.encode("utf-8", "replace")))
    except ValueError:
        return ""
