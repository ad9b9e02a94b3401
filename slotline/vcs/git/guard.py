"""Keeping git from running a program that a repository's own config names, and from fetching.

Git has no switch for the first. So each config is listed, and each key that names a filter is given
the value that it has in the person's own config, or none. Submodules inherit those settings.
"""

from __future__ import annotations

import os

from slotline import system
from slotline.system import cache, paths
from slotline.vcs.git.discovery import git_folders, is_plain, options_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.vcs.git.discovery import Ask, Checkout

# The second is for a git that is too old to know the first. Windows has no `env`, and relies on the
# settings that forbid each protocol.
OFFLINE = [] if system.WINDOWS else ["env", "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL="]
_PERSONS_SCOPES = ("system", "global", "command")
# The second is a list of programs that git-lfs, the usual global filter, runs in its turn.
_PROGRAM_KEYS = ("filter.", "lfs.extension.")
# Git clears these for a submodule, and our own questions about one would not.
_OUTER_VARIABLES = ("GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_OBJECT_DIRECTORY")
_DEEPEST = 8


def own_settings(checkout: Checkout, tag: Any, ask: Ask) -> list[str] | None:
    """The `-c` options that make one repository's config harmless. None while they are unknown."""
    if is_plain(checkout[3]):
        return []
    if "GIT_CONFIG" in os.environ:  # `git config` alone would read that file instead.
        return None
    argv = ["git", *options_for(checkout), "config", "--list", "--show-scope", "-z"]
    stamps = [cache.stamp(f"{checkout[2]}/config"), cache.stamp(f"{checkout[1]}/config.worktree")]
    settings: list[str] | None = ask(argv, (tag, stamps), f"{__name__}:harmless").answer(exact=True)
    return settings


def submodule_settings(
    checkout: Checkout, own: list[str], ask: Ask, depth: int = 0
) -> list[str] | None:
    """The same for every submodule that `git status` would enter. None if any is unknown."""
    if depth > _DEEPEST or any(map(os.environ.get, _OUTER_VARIABLES)):
        return None
    if (names := _submodules(checkout, own, ask)) is None:
        return None
    found: list[list[str] | None] = []
    for name in names:
        if not os.path.lexists(f"{checkout[0]}/{name}/.git"):  # It is not checked out.
            continue
        if not (inner := _checkout_of(os.path.realpath(f"{checkout[0]}/{name}"))):
            return None
        tag = [cache.stamp(f"{inner[1]}/{file}") for file in ("HEAD", "index")]
        found.append(settings := own_settings(inner, tag, ask))
        if settings is not None:
            found.append(submodule_settings(inner, settings, ask, depth + 1))
    return None if None in found else [word for settings in found for word in settings or ()]


def _submodules(checkout: Checkout, own: list[str], ask: Ask) -> list[str] | None:
    """The paths that the index has as submodules, whether or not `.gitmodules` declares them."""
    stamp = cache.stamp(f"{checkout[1]}/index")

    def listed() -> list[str] | None:
        # Even this can fetch, to fill in a sparse index.
        argv = [*OFFLINE, "git", *options_for(checkout), *own, "ls-files", "--stage", "-z"]
        names: list[str] | None = ask(argv, stamp, f"{__name__}:submodules_in").answer(exact=True)
        return names

    # Unlike a query's answer, this holds for as long as the index does.
    return cache.remembered(f"jobs/submodules-{paths.digest(checkout[1])}", stamp, listed)


def _checkout_of(folder: str) -> Checkout | None:
    """A submodule's checkout, unless its config may put its files and submodules elsewhere."""
    own, common = git_folders(folder)
    config = cache.read_bytes(f"{common}/config") if common else None
    if not config:
        return None
    named = os.fsdecode(config.partition(b"\n\tworktree = ")[2].partition(b"\n")[0])
    literal = named.isprintable() and named == named.strip() and {*named}.isdisjoint('"\\#;')
    here = bool(named) and literal and os.path.realpath(os.path.join(own, named)) == folder
    config = config.lower()
    return (folder, own, common, config) if config.count(b"worktree") == int(here) else None


def harmless(listing: bytes) -> list[str] | None:
    """From `git config --list`, the options that undo it. None if `-c` cannot spell one."""
    fields = os.fsdecode(listing).split("\0")
    persons, named, settings = {}, [], {"protocol.allow": "never"}
    for scope, entry in zip(fields[::2], fields[1::2], strict=False):
        key, has_value, value = entry.partition("\n")
        if key.startswith("protocol.") and key.endswith(".allow"):
            settings[key] = "never"
        elif scope in _PERSONS_SCOPES:
            persons[key] = value if has_value else "true"
        elif key.lower().startswith(_PROGRAM_KEYS):
            named.append(key)
    settings |= {key: persons.get(key, "") for key in named}
    if any("=" in key for key in settings):
        return None
    return [word for key, value in settings.items() for word in ("-c", f"{key}={value}")]


def submodules_in(index: bytes) -> list[str]:
    entries = (entry for entry in index.split(b"\0") if entry.startswith(b"160000 "))
    return [os.fsdecode(entry.partition(b"\t")[2]) for entry in entries]
