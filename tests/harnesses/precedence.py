"""Which file wins, and which trust applies, as the real harnesses decide. `tests/e2e` checks that.

`project` is a repository, `linked` a worktree of it, and `plain` no repository. `hollow` has an
empty `.git`. Each case is the folder that the harness starts in, the folder that is trusted, the
files that have a status line (`local` or `shared`), and the one that wins: `user`, or None where
the folder is not trusted.
"""

import json

CASES = {
    "claude": [
        ("project/x", "project", ["project/x/local", "project/local"], "project/local"),
        ("project/x", "project", ["project/x/local", "project/shared"], "project/x/local"),
        ("project/x/y", "project/x", ["project/x/local", "project/shared"], "user"),
        ("linked", "project", ["linked/local", "project/local"], "project/local"),
        ("linked", "project", ["linked/shared", "project/local"], "project/local"),
        ("linked", "linked", ["linked/shared"], "linked/shared"),
        ("linked", "linked", ["project/local"], None),
        ("linked", "project", ["linked/shared", "project/shared"], "linked/shared"),
        ("linked/x", "project", ["linked/local"], "user"),
        ("plain/x", "plain", [], "user"),
        ("hollow/x", "hollow", ["hollow/local"], "hollow/local"),
        ("project", ".", [], None),
    ],
    "droid": [
        ("project/x/y", "project", ["project/local", "project/x/shared"], "project/x/shared"),
        ("project/x/y", ".", ["project/x/local", "project/x/shared"], "project/x/local"),
        ("project/x/y", ".", ["project/x/local", "project/x/y/shared"], "project/x/y/shared"),
        ("linked", "linked", ["project/local", "project/shared"], "user"),
        ("plain/x", "plain", ["plain/shared"], "user"),
        ("hollow/x", "hollow", ["hollow/local"], "hollow/local"),
        ("linked", "project", [], None),
        ("project/x", "project/x", [], None),
    ],
}
EVERY_CASE = [(harness, *case) for harness, cases in CASES.items() for case in cases]
_FOLDERS = {"claude": ".claude", "droid": ".factory"}
_NAMES = {"local": "settings.local.json", "shared": "settings.json"}


def file_of(harness, name, root, home):
    if name == "user":
        return home / _FOLDERS[harness] / "settings.json"
    folder, _, kind = name.rpartition("/")
    return root / folder / _FOLDERS[harness] / _NAMES[kind]


def lay_out(harness, start, trusted, files, root, home):
    """Write the case. Each status line prints `from-` and its file's name."""

    def merge(file, keys):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps((json.loads(file.read_text()) if file.exists() else {}) | keys))

    for folder in (start, "hollow/.git"):
        (root / folder).mkdir(parents=True, exist_ok=True)
    for name in ("user", *files):
        line = {"type": "command", "command": f"echo from-{name}"}
        merge(file_of(harness, name, root, home), {"statusLine": line})
    folder = str(root / trusted)
    if harness == "claude":
        merge(home / ".claude.json", {"projects": {folder: {"hasTrustDialogAccepted": True}}})
    else:
        trust = {folder: {"trustedAt": "2026-01-01T00:00:00Z"}}
        merge(file_of(harness, "user", root, home), {"trustedFolders": trust})


def doctors_verdict(output, harness, home):
    """The file that `doctor --json` says wins, or None if it says that trust is lacking."""
    slots = (one for one in json.loads(output) if one["slot"])
    report = next(one for one in slots if one["slot"]["harness"] == harness)
    if any(finding["code"] == "untrusted" for finding in report["findings"]):
        return None
    return home / report["facts"]["wins here"].rpartition(" (")[0].removeprefix("~/")
