"""A command's words, as sh splits them. A render cannot afford to import `shlex` or `re`."""


def split(text: str, refused: str = "") -> list[str] | None:
    """None if a quote is left open, or if the shell would act on a character of `refused`."""
    found, word, quote = [], None, ""
    characters = iter(text)
    for character in characters:
        if character == quote:
            quote = ""
        elif character == "\\" and quote != "'":
            escaped = next(characters, "\n")
            if escaped == "\n" and not quote:
                return None
            stays = quote and escaped not in '"\\'
            word = (word or "") + (character + escaped if stays else escaped)
        elif character in refused and (not quote or (quote, character) == ('"', "`")):
            return None
        elif not quote and character in "'\"":
            quote, word = character, word or ""
        elif quote or character not in " \t\r\n":
            word = (word or "") + character
        elif word is not None:
            found.append(word)
            word = None
    return None if quote else found if word is None else [*found, word]


def words(command: str) -> list[str] | None:
    """The words of a single, simple command. None for a pipeline, a list or anything cleverer."""
    pieces = command.split("\\")
    if any(map(_is_windows_separator, pieces, pieces[1:])):
        command = "/".join(pieces)
    return split(command.strip(), refused="|&;<>()`\n")


def program_name(word: str) -> str:
    """A program's name without its folder, its version or `.exe`, in lower case."""
    return word.rpartition("/")[2].lower().removesuffix(".exe").partition("@")[0]


def _is_windows_separator(before: str, after: str) -> bool:
    """Whether a backslash between these follows a drive, or stands between two names."""
    is_drive = before[-1:] == ":" and before[-2:-1].isalpha() and not before[-3:-2].isalnum()
    return is_drive or all(one.isalnum() or one == "_" for one in (before[-1:], after[:1]))
