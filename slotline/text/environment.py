"""Keeping the environment out of what other programs say about their failures."""

import os


def without_values(text: str) -> str:
    """`text` with each variable's name in place of its value, unless that is short or a path."""
    for name, value in sorted(os.environ.items(), key=lambda item: -len(item[1])):
        if len(value) > 6 and value in text and not os.path.exists(value):
            text = text.replace(value, f"${name}")
    return text
