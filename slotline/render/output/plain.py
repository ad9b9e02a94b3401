"""A row as its text alone."""

from slotline.text.spans import Span


def encode(spans: list[Span]) -> str:
    return "".join([span[0] for span in spans])
