"""A menu is a function from what has been typed to an offer of choices."""

import re
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from textual.content import Content
from textual.fuzzy import FuzzySearch

from slotline.backends.preview.trial import Trial
from slotline.screens.text import NOTHING


class Choice(NamedTuple):
    """One row of a menu.

    Attributes:
        run: What Enter does. It may be a coroutine function. Without it, Enter completes.
        completion: What Tab puts in the field, if not the name.
        stays: Whether the list stays open afterwards.
        trial: What the preview shows while it is highlighted.
        current: Whether it is the one in force, on which the highlight starts.
        about: Said below the preview while it is highlighted, for the row may have no room.
        words: Its id, then its synonyms. With these, a search goes by the beginnings of words.
    """

    name: str
    detail: Content = NOTHING
    run: Callable[[], object] | None = None
    state: Content = NOTHING
    extra: Content = NOTHING
    completion: str | None = None
    stays: bool = False
    trial: Trial | None = None
    current: bool = False
    about: str = ""
    words: Sequence[str] = ()


class Offer(NamedTuple):
    """`needle` is the part of the typed text that `choices` are matched against."""

    title: str
    choices: Sequence[Choice]
    needle: str = ""
    empty: str = "Nothing matches."
    verb: str = "Choose"
    examples: bool = False  # Whether it shows `Store.examples`.
    spaced: bool = False  # Whether its rows stand apart, as those with examples do, given room.
    clears: bool = False  # Whether what is typed after a choice begins a new search.
    back: Callable[[], Awaitable[None]] | None = None  # Opens the list that it was reached from.


Menu = Callable[[str], Offer]
_FUZZY = FuzzySearch()


def matches(offer: Offer) -> list[tuple[Choice, Sequence[int]]]:
    """The choices that fit, best first, each with the letters of its name that matched."""
    needle = " ".join(offer.needle.lower().split())
    if not needle:
        return [(choice, ()) for choice in offer.choices]
    if by_words := _by_words([one for one in offer.choices if one.words], needle):
        return by_words
    ranked: list[tuple[tuple[int, float], Choice, Sequence[int]]] = []
    for choice in offer.choices:
        name = choice.name.lower()
        start = name.find(needle)
        if start >= 0:
            whole_words = f" {needle} " in f" {name} "
            tier = 0 if name == needle else 1 if start == 0 else 2 if whole_words else 3
            ranked.append(((tier, 0), choice, range(start, start + len(needle))))
        elif (found := _FUZZY.match(needle, name))[0]:
            ranked.append(((4, -found[0]), choice, found[1]))
        elif needle in f"{choice.detail.plain} {choice.extra.plain}".lower():
            ranked.append(((5, 0), choice, ()))
    return [entry[1:] for entry in sorted(ranked, key=lambda entry: entry[0])]


def _by_words(choices: list[Choice], needle: str) -> list[tuple[Choice, Sequence[int]]]:
    """Among equally good matches, the order of the list holds."""

    def has_each_word(within: str) -> bool:
        return all(re.search(rf"(?<!\w){re.escape(word)}", within) for word in needle.split())

    ranked = []
    for choice in choices:
        name, words = choice.name.lower(), [word.lower() for word in choice.words]
        tiers = (
            needle in (name, words[0]),
            needle in words,
            name.startswith(needle),
            any(word.startswith(needle) for word in words),
            has_each_word(" ".join([name, *words])),
            has_each_word(" ".join([name, *words, choice.extra.plain.lower()])),
        )
        if any(tiers):
            start = f" {name}".find(f" {needle}")
            letters = range(start, start + len(needle)) if start >= 0 else range(0)
            ranked.append((tiers.index(True), choice, letters))
    return [entry[1:] for entry in sorted(ranked, key=lambda entry: entry[0])]
