"""Finding programs, and writing commands for each platform's shells."""

import os
import sys

# For a shell's environment. Without it, cmd.exe looks for each program in the current folder first.
PATH_ONLY = {"NoDefaultCurrentDirectoryInExePath": "1"} if sys.platform == "win32" else {}


def shell_argv(command: str, shell: str, platform: str = sys.platform) -> list[str] | str:
    """How `shell` is given a command: `sh`, `bash`, `cmd`, `cmd-escaped`, or `none` for bare words.

    A string is a whole Windows command line, since cmd.exe does not parse quoted arguments.
    `cmd-escaped` is cmd.exe given one all the same, so that no quote in the command survives.
    """
    if shell == "none":
        import shlex

        return [os.path.expanduser(word) for word in shlex.split(command)]
    if shell == "cmd":
        return f'{_system_program("cmd.exe")} /d /s /c "{command}"'
    if shell == "cmd-escaped":
        return [_system_program("cmd.exe"), "/d", "/s", "/c", command]
    if shell == "sh" and platform != "win32":
        return ["/bin/sh", "-c", command]
    if bash := find_bash(platform):
        return [bash, "-c", command]
    if platform == "win32":
        powershell = _system_program(r"WindowsPowerShell\v1.0\powershell.exe")
        return [powershell, "-NoProfile", "-Command", command]
    return ["/bin/sh", "-c", command]


def _system_program(name: str) -> str:
    """By its whole path, since Windows looks for a bare name in the current folder first."""
    return os.environ.get("SYSTEMROOT", r"C:\Windows") + "\\System32\\" + name


def find_bash(platform: str) -> str | None:
    if platform != "win32":
        return which("bash")
    from slotline.system.windows_programs import git_bash

    return git_bash()


def which(program: str, platform: str = sys.platform) -> str | None:
    """`shutil.which`, without its imports and without Windows' look in the current folder."""
    if platform == "win32":
        from slotline.system.windows_programs import on_path

        return on_path(program)
    for folder in os.environ.get("PATH", os.defpath).split(os.pathsep):
        path = os.path.join(folder, program)
        if os.path.isabs(path) and os.access(path, os.X_OK) and os.path.isfile(path):
            return path
    return None


def may_find(word: str, platform: str = sys.platform) -> bool:
    """Whether a shell might find what a command names by a bare name or by a whole path."""
    if platform == "win32":
        from slotline.system import windows_programs

        return windows_programs.may_find(word)
    return os.path.exists(word) if os.path.isabs(word) else bool(which(word))


def quote_program(path: str, shell: str, platform: str = sys.platform) -> str:
    """`path` as the first word of a command for `shell`. A leading `~/` stays expandable."""
    if platform == "win32":
        path = path.replace("\\", "/")  # Git Bash eats backslashes.
    prefix, rest = ("~/", path[2:]) if path.startswith("~/") else ("", path)
    if all(character.isalnum() or character in "/._-+:@~" for character in rest):
        # cmd.exe may take a slash for a switch, and not every harness can pass it a quote.
        return path.replace("/", "\\") if shell.startswith("cmd") else path
    if platform == "win32":
        return f'"{path}"'
    return prefix + single_quoted(rest, hide_dollars=True)


def spoils(command: str, shell: str) -> bool:
    """Whether `command` cannot reach `shell` as it is written."""
    return shell == "cmd-escaped" and '"' in command


def single_quoted(text: str, hide_dollars: bool) -> str:
    """`text` as one word for sh.

    Some harnesses replace $NAME even inside single quotes. `hide_dollars` closes the quote after
    each `$`, so that they find no name there.
    """
    text = text.replace("'", "'\\''")
    return "'" + (text.replace("$", "$''") if hide_dollars else text) + "'"


if sys.platform == "win32":

    def without_spaces(path: str) -> str:
        """The 8.3 name of a path with spaces, which no shell needs quoted, where there is one."""
        from slotline.system.windows import short_path

        folder, name = os.path.split(path)
        return os.path.join(short_path(folder), name) if " " in folder else path

else:

    def without_spaces(path: str) -> str:
        return path
