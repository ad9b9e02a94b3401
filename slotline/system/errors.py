"""Errors that are told to the person. Each names the file, the cause and the next step."""


class SlotlineError(Exception):
    """slotline refused, and changed nothing. `remedy` is the next step."""

    def __init__(self, message: object = "", remedy: str = "") -> None:
        super().__init__(f"{message} {remedy}".rstrip())
        self.message, self.remedy = str(message), remedy


class ConfigError(SlotlineError):
    """config.toml, or a change to it, makes no sense."""


class ChangedError(SlotlineError):
    """A file no longer holds the bytes that a change was planned from."""


class TextError(SlotlineError):
    """A file's text cannot be read past a certain place. `line` and `column` count from 1."""

    def __init__(self, file: str, place: tuple[int, int], cause: str, remedy: str) -> None:
        self.line, self.column = place
        super().__init__(f"{file}: line {self.line}, column {self.column}: {cause}.", remedy)
