"""Where slotline keeps its files.

These are platformdirs' default folders, spelled out because `render` cannot afford that import; a
test holds the two together. State and cache ignore `XDG_*` on purpose: a harness started from an
editor lacks the shell's variables, and must find the same stash.
"""

import os
import sys

MOST_CONFIG_BYTES = 1 << 20
_FOLDERS = {
    "linux": {
        "config": ".config/slotline",
        "state": ".local/state/slotline",
        "cache": ".cache/slotline",
    },
    "darwin": {
        "config": "Library/Application Support/slotline",
        "state": "Library/Application Support/slotline",
        "cache": "Library/Caches/slotline",
    },
    "win32": {
        "config": "AppData/Local/slotline",
        "state": "AppData/Local/slotline",
        "cache": "AppData/Local/slotline/Cache",
    },
}


def home() -> str:
    # The same as `expanduser`, which is slow for something asked a dozen times a render.
    quick = "" if sys.platform == "win32" else os.environ.get("HOME", "").rstrip("/")
    return quick or os.path.expanduser("~")


def folder(kind: str, platform: str = sys.platform) -> str:
    """Our `config`, `state` or `cache` folder, as it follows from the home folder alone."""
    return f"{home()}/{_FOLDERS.get(platform, _FOLDERS['linux'])[kind]}"


def cache_folder() -> str:
    """The cache's folder or, while that cannot be written, a spare one beside the stash."""
    spare = spare_cache_folder()
    return spare if os.access(spare, os.F_OK) else folder("cache")


def spare_cache_folder() -> str:
    return f"{folder('state')}/spare-cache"


def config_file() -> str:
    """The config that this shell's commands read and edit."""
    import platformdirs

    folder = platformdirs.user_config_dir("slotline", appauthor=False)
    return config_in_use(os.path.join(folder, "config.toml"))


def config_file_for_render(recorded: str | None) -> str:
    """The config that a harness draws. `recorded` is the one in force when its slot was taken."""
    moved = os.environ.get("XDG_CONFIG_HOME")
    if moved and os.path.exists(path := f"{moved}/slotline/config.toml"):
        return path
    return config_in_use(recorded or f"{folder('config')}/config.toml")


def config_in_use(path: str) -> str:
    """`path` or, if that is missing, the config that is in its other usual place."""
    other = other_config(path)
    return other if other and not os.path.exists(path) else path


def other_config(path: str) -> str | None:
    """A second config beside `path`. On macOS many people keep theirs in ~/.config, as on Linux."""
    if sys.platform != "darwin":
        return None
    usual = {f"{folder('config', platform)}/config.toml" for platform in ("darwin", "linux")}
    others = usual - {path} if path in usual else ()
    return next(filter(os.path.exists, others), None)


def tilde(path: str) -> str:
    """`path` with the home folder written as `~`."""
    base = home().rstrip(os.sep)
    start, rest = path[: len(base)], path[len(base) :]
    if base and rest[:1] in ("", "/", os.sep) and os.path.normcase(start) == os.path.normcase(base):
        return "~" + rest
    return path


def digest(text: str | bytes) -> str:
    """A short, stable file name for `text`. hashlib costs more than a whole render."""
    data = text if isinstance(text, bytes) else text.encode("utf-8", "backslashreplace")
    # The remainder by a large prime. Stash records are named by it, so it can never change.
    return f"{int.from_bytes(data) % 0xC96C5795D7870F75:016x}"


def upward(start: str, name: str) -> str | None:
    """The nearest folder, from `start` up, that holds `name`."""
    ceiling = os.environ.get("SLOTLINE_CEILING")  # For tests. Harnesses do not heed git's own.
    while not os.access(f"{start}/{name}", os.F_OK):
        parent = os.path.dirname(start)
        if parent in (start, ceiling):
            return None
        start = parent
    return start
