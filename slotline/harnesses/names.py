"""The names that people call a harness by."""

# A maker's name may come before the harness's own.
_MAKERS = ("anthropic", "factory", "github", "google", "openai")


def is_called(typed: str, harness_id: str, *others: str) -> bool:
    """Whether `typed` is the id, the id's first word, or one of the `others`.

    Letter case, spaces and punctuation do not count, nor does a maker's name or a closing "cli".
    """
    names = {_bare(name) for name in (harness_id, harness_id.partition("-")[0], *others)}
    return _bare(typed) in names


def _bare(name: str) -> str:
    letters = "".join(filter(str.isalnum, name.casefold())).removesuffix("cli")
    maker = next((one for one in _MAKERS if letters.startswith(one)), "")
    return letters.removeprefix(maker) or letters
