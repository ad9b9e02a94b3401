"""From a remote's address to its web host and path."""

import os

from slotline.system import paths
from slotline.vcs.git.discovery import read_text

# Hosts that serve SSH alone, beside a site of another name.
_SSH_ONLY = ("ssh.", "altssh.", "vs-ssh.")


def locate(output: bytes) -> tuple[str, str] | None:
    """The web host, or "", and the path. A user name or token in the address is left behind."""
    address, _, query = output.decode("utf-8", "replace").strip().partition("?")
    if "@" in query:  # The "?" may be in a password, whose start would pass for the host.
        return None
    address = address.rstrip("/").removesuffix(".git")
    scheme, is_url, rest = address.partition("://")
    if is_url:
        host, _, path = rest.rpartition("@")[2].partition("/")
    else:
        scheme, (host, _, path) = "ssh", address.rpartition("@")[2].rpartition(":")
    if len(host) < 2 or "/" in host:  # A folder, perhaps on a drive.
        return "", os.path.basename(path)
    if scheme in ("http", "https"):
        return host, path
    host = host.partition(":")[0]  # That port is not the site's.
    return "" if _is_alias(host.lower()) else host, path.lstrip("/")


def _is_alias(host: str) -> bool:
    """Whether only SSH knows the host by that name, as with `work` or `github.com-work`."""
    if "." not in host or not host.rpartition(".")[2].isalpha() or host.startswith(_SSH_ONLY):
        return True
    # Not `ssh -G`, which runs the commands in a config's `Match exec`.
    real = _host_name(host, f"{paths.home()}/.ssh/config") or host
    return real not in (host, "%h", *(prefix + host for prefix in _SSH_ONLY))


def _host_name(host: str, config: str, depth: int = 0) -> str | None:
    """The HostName that an SSH config gives `host`."""
    applies = True
    for line in read_text(config).splitlines():
        key, *values = line.replace("=", " ").replace('"', "").split() or [""]
        key = key.lower()
        if key in ("host", "match"):
            applies = key == "host" and any(_matches(host, one.lower()) for one in values)
        elif applies and key == "hostname" and values:
            return values[0].lower()
        elif applies and key == "include" and depth < 4:
            from glob import glob

            for pattern in map(os.path.expanduser, values):
                for file in sorted(glob(os.path.join(paths.home(), ".ssh", pattern))):
                    if found := _host_name(host, file, depth + 1):
                        return found
    return None


def _matches(host: str, pattern: str) -> bool:
    start, star, rest = pattern.partition("*")
    return host.startswith(start) and host.endswith(rest) if star else host == pattern
