"""What a tool works on, cut down to what can be shown. When in doubt, that is nothing."""

_LONGEST = 80
_QUOTE = '"'  # It stands for either kind.


def base_name(path: str) -> str | None:
    if "://" in path:
        return host(path)
    name = path.replace("\\", "/").rstrip("/").rpartition("/")[2]
    # An address that lacks its scheme still has a password or a query.
    is_address = "?" in name or ("@" in name and ":" in name + path[2:])
    return name[:_LONGEST] if name.isprintable() and not is_address else None


def host(url: str) -> str | None:
    scheme, found, rest = url.strip().partition("://")
    has_scheme = found and _is_plain(scheme)
    authority = address = rest if has_scheme else url.strip()
    for end in "/?#\\":
        authority = authority.partition(end)[0]
    name, _, port = authority.rpartition("@")[2].partition(":")
    # One of those signs in a password ends the authority early, and a part of the password would
    # pass for the host. So the only later "@" that is believed is that of "example.com/@someone".
    before, at, after = address[len(authority) :].partition("@")
    is_handle = name == authority and before.endswith("/") and {*after}.isdisjoint("@.:")
    if (at and not (is_handle and "." in name)) or not (has_scheme or "." in name):
        return None
    return name if _is_plain(name) and (port.isdigit() or not port) else None


def program(command: str) -> str | None:
    """The first program that a shell would run, other than `cd`."""
    in_cd = False
    for word in _words(command[:2000]):
        if word in (";", "&", "\n"):
            in_cd = False
        elif not (in_cd or ("=" in word and word.partition("=")[0].isidentifier())):
            if word != "cd":
                return _program_in(word)
            in_cd = True
    return None


def _program_in(word: str) -> str | None:
    # To PowerShell a quoted word is text, as in `"password" | docker login`.
    if _QUOTE in word and not word.lower().endswith(f".exe{_QUOTE}"):
        return None
    path = word.replace(_QUOTE, "")
    name = path.replace("\\", "/").rpartition("/")[2]
    return name if "=" not in path and ":" not in path[2:] and _is_plain(name) else None


def _words(command: str) -> list[str]:
    """The words and separators, as far as they can be told without a shell."""
    words, word, quote, escaped = [], "", "", False
    for character in command + " ":
        if escaped:
            if character == quote:
                break  # To PowerShell this ends the quotation, and to other shells it does not.
            word += "" if character == "\n" else f"\\{character}"
            escaped = False
        elif character == "\\" and quote != "'":
            escaped = True
        elif quote != "'" and (character == "`" or (character in "({'" and word.endswith("$"))):
            break  # Inside a substitution, quotes and spaces follow other rules.
        elif character == quote or (not quote and character in "'\""):
            quote = "" if quote else character
            word += _QUOTE
        elif character == "#" and not word:
            break  # A comment may hold anything.
        elif quote or character not in " \t\n;&|()<>":
            word += character
        else:
            words += [word] if word else []
            if character in "|()<>":
                return words if character != "(" else words[:-1]
            words += [character] if character in "\n;&" else []
            word = ""
    return words


def _is_plain(name: str) -> bool:
    letters = name.translate(dict.fromkeys(b"._+-"))
    return letters.isalnum() and len(name) <= _LONGEST


KINDS = {"file": base_name, "url": host, "command": program}
