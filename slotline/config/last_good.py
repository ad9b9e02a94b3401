"""The config that last parsed, which stays in force while the file is broken."""

from slotline.config.config import Config
from slotline.config.file import ConfigFile, parse
from slotline.system import cache, paths
from slotline.system.errors import SlotlineError


def load_or_last_good(path: str) -> tuple[Config, SlotlineError | None]:
    """The config in force, and why that is not the file's if it is not."""
    # The text is kept rather than its meaning, so that it outlives an upgrade.
    copy = cache.path(f"last-good-{paths.digest(path)}.toml")
    try:
        data = ConfigFile(path).read()
        config = parse(data, path)
    except SlotlineError as error:
        try:
            return parse(cache.read_bytes(copy), path).forget_text(), error
        except SlotlineError:
            return parse(None, path), error
    if data is None:
        cache.remove(copy)
    elif data != cache.read_bytes(copy):
        cache.write_bytes(copy, data)
    return config, None
