"""Where Windows' programs are: on PATH or in Git's folders, and never in the current folder."""

import os

_SUFFIXES = (".exe", ".com", ".cmd", ".bat", ".ps1", "")
# The folders of Git for Windows that have a `bin` of their own.
_GIT_PARTS = ("usr", "mingw64", "mingw32", "ucrt64", "clangarm64")
_CMD_BUILTINS = ("call", "date", "dir", "for", "if", "rem", "set", "start", "time", "type", "ver")


def on_path(program: str, suffixes: tuple[str, ...] = _SUFFIXES) -> str | None:
    paths = (os.path.join(folder, program) for folder in _path_folders())
    return _first_file([path + suffix for path in paths for suffix in suffixes])


def located(argv: list[str]) -> list[str]:
    """`argv` with its program's whole path, which keeps Windows from searching for it."""
    program, *arguments = argv
    if os.path.dirname(program):
        return argv
    # Never a batch file, whose arguments cmd.exe would take for commands.
    if not (path := on_path(program.lower().removesuffix(".exe"), (".exe",))):
        raise FileNotFoundError(f"{program} is not on PATH")
    return [path, *arguments]


def git_bash() -> str | None:
    """The bash that harnesses use. The one on PATH is often WSL's."""
    chosen = os.environ.get("CLAUDE_CODE_GIT_BASH_PATH", "")
    return _first_file([chosen, *(f"{root}/bin/bash.exe" for root in _git_roots())])


def may_find(word: str) -> bool:
    """Whether cmd.exe, PowerShell or Git Bash might find a bare name or a whole path."""
    if word.startswith("/"):
        return True  # Only Git Bash knows where that leads.
    if os.path.isabs(word):
        return any(os.path.exists(word + suffix) for suffix in _SUFFIXES)
    is_cmdlet = "-" in word and all(part[:1].isupper() for part in word.split("-"))
    if is_cmdlet or word.lower() in _CMD_BUILTINS or on_path(word):
        return True
    # Git Bash adds these to PATH as it starts.
    folders = [f"{root}/{part}/bin" for root in _git_roots() for part in (".", *_GIT_PARTS)]
    return bool(_first_file([f"{folder}/{word}{end}" for folder in folders for end in _SUFFIXES]))


def _git_roots() -> list[str]:
    """Where Git for Windows may be: above each git.exe on PATH, then where it installs itself."""
    roots = []
    for folder in _path_folders():
        if os.path.isfile(f"{folder}/git.exe"):
            parent = os.path.dirname(os.path.normpath(folder))
            is_part = os.path.basename(parent).lower() in _GIT_PARTS
            roots.append(os.path.dirname(parent) if is_part else parent)
    if programs := os.environ.get("PROGRAMFILES"):
        roots.append(f"{programs}/Git")
    return roots


def _path_folders() -> list[str]:
    folders = (entry.strip('"') for entry in os.environ.get("PATH", "").split(os.pathsep))
    return [folder for folder in folders if os.path.isabs(folder)]


def _first_file(paths: list[str]) -> str | None:
    files = (path for path in paths if os.path.isabs(path) and os.path.isfile(path))
    return next(map(os.path.normpath, files), None)
