"""A row as a person sees it, less what may differ: how a figure is spelt, and a stretch's width."""

import re
from itertools import groupby, zip_longest

from rich.text import Text

_DURATION = re.compile(
    r"(?<![\w.])(?=\d+(?:d|hr?|m)\b|\d+[dh]\d)(?:(\d+)d ?)?(?:(\d+)hr? ?)?(?:(\d+)m)?(?<! )"
)
_FIGURE = re.compile(r"\d[\d.]*[kM]?")
# What ccstatusline writes where it has no data. We leave such an item out.
_PLACEHOLDER = re.compile(r"\bno (git|jj|remote|upstream|PR|MR|url)\b|\bnone$|n/a$|^(Skills: )?0$")


def is_placeholder(row):
    return bool(_PLACEHOLDER.search(words(row)))


def words(row):
    return "".join(text for text, _ in seen(row))


def looks(row):
    """The colours and weights that its text has."""
    return {look for text, look in seen(row) if text.strip() and text != "<stretch>"}


def kinds_of_difference(theirs, ours):
    """Which of "link", "presence", "colours", "figures" and "words" tell two items apart."""
    one, other = words(theirs), words(ours)
    if not (one and other):
        return {"presence"} if one != other else set()
    found = {"link"} if "\x1b]8;;" in theirs and "\x1b]8;;" not in ours else set()
    if looks(theirs) != looks(ours) or (one == other and seen(theirs) != seen(ours)):
        found.add("colours")
    if one != other:
        found.add("figures" if _FIGURE.sub("0", one) == _FIGURE.sub("0", other) else "words")
    return found


def difference(theirs, ours):
    """The first thing that a person would see to be different, or "" if there is none."""
    if "\x1b]8;;" in theirs and "\x1b]8;;" not in ours:
        return f"{words(ours)!r} is not a link"
    for one, other in zip_longest(seen(theirs), seen(ours)):
        if one != other:
            return f"{words(theirs)!r} has {one} where {words(ours)!r} has {other}"
    return ""


def seen(row):
    """Runs of text, each with its colour, ground and weight."""
    text = Text.from_ansi(re.sub(r"\x1b\]8;[^\x07\x1b]*(\x07|\x1b\\)", "", row))
    plain = text.plain.replace("\u00a0", " ").replace("\u2800", " ")
    styles = [None] * len(plain)
    for span in text.spans:
        styles[span.start : span.end] = [span.style] * (span.end - span.start)
    cells = [(glyph, _look(glyph, style)) for glyph, style in zip(plain, styles, strict=True)]
    cells = _respelt(cells, r"<1m\b|\b\d+s\b", "moments")
    cells = _respelt(cells, _DURATION, _duration)
    cells = _respelt(cells, r"(?<=\d)\.0+(?![\d.])|(?<=\.\d)0+(?!\d)|\b0(?=\d:\d\d [AP]M)", "")
    runs = [("".join(g for g, _ in run), look) for look, run in groupby(cells, lambda c: c[1])]
    bare = _look(" ", None)
    runs = [("<stretch>" if look == bare and len(t) > 20 else t, look) for t, look in runs]
    while runs and runs[-1][1] == bare:
        runs.pop()
    return runs


def _look(glyph, style):
    def named(colour):
        if colour is None or colour.is_default:
            return None
        return colour.triplet.hex if colour.triplet else colour.number

    ink, ground = (named(style.color), named(style.bgcolor)) if style else (None, None)
    if glyph == " ":
        return "blank", ground
    # A powerline glyph has no bold or faint form.
    weighted = style and not "\ue0b0" <= glyph <= "\ue0d4"
    return ink, ground, bool(weighted and style.bold), bool(weighted and style.dim)


def _duration(match):
    """In minutes or, past a day, in hours."""
    days, hours, minutes = (int(part or 0) for part in match.groups())
    hours += 24 * days
    return f"{hours}h" if hours >= 24 else f"{hours * 60 + minutes}min"


def _respelt(cells, pattern, spelling):
    for match in [*re.finditer(pattern, "".join(glyph for glyph, _ in cells))][::-1]:
        if match[0]:
            text = spelling(match) if callable(spelling) else spelling
            cells[match.start() : match.end()] = [(g, cells[match.start()][1]) for g in text]
    return cells
