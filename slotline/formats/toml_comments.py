"""Putting back the comments that an edit took with it.

tomlkit files a comment under the key or table before it, and drops it with that: even the comments
above the next header. So they are kept on the text, where no kind of edit can be overlooked.
"""

import re
from collections import Counter
from difflib import SequenceMatcher

from slotline.formats.toml_parsing import STRING_OR_COMMENT


def _comments(text: str) -> dict[int, str]:
    """Each comment, by the index of its line."""
    return {
        text.count("\n", 0, match.start()): match[1].rstrip()
        for match in re.finditer(STRING_OR_COMMENT, text)
        if match[1]
    }


def restore(old: str, new: str) -> str:
    """`new`, with each comment that it lost from `old` on a line of its own, where it was."""
    comments = _comments(old)
    lost = Counter(comments.values()) - Counter(_comments(new).values())
    if not lost:
        return new
    before, after = old.split("\n"), new.split("\n")
    lines: list[str] = []
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for kind, start, end, new_start, new_end in changes:
        lines += after[new_start:new_end]
        for index in range(start, end) if kind != "equal" else ():
            if (comment := comments.get(index)) and lost[comment]:
                lost[comment] -= 1
                if index > start and not before[index - 1].strip():
                    lines.append("")
                lines.append(comment)
    return "\n".join(lines)
