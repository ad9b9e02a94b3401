"""The difference between two versions of a file."""

from slotline.system import paths


def diff(path: str, before: bytes | None, after: bytes | None) -> str:
    import difflib

    old, new = (
        (data or b"").decode("utf-8-sig", "replace").splitlines() for data in (before, after)
    )
    names = ["/dev/null" if data is None else paths.tilde(path) for data in (before, after)]
    # difflib is quadratic, and all but a few lines are the same at either end.
    head = max(_in_common(old, new) - 3, 0)
    tail = max(_in_common(old[head:][::-1], new[head:][::-1]) - 3, 0)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    lines = []
    for line in difflib.unified_diff(old, new, names[0], names[1], lineterm=""):
        if line.startswith("@@"):
            ranges = (part.partition(",") for part in line.split()[1:3])
            shifted = (f"{at[0]}{int(at[1:]) + head}{comma}{count}" for at, comma, count in ranges)
            line = f"@@ {' '.join(shifted)} @@"
        lines.append(line + "\n")
    return "".join(lines)


def _in_common(old: list[str], new: list[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(old), len(new)))
