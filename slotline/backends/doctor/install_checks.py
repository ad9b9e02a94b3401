"""Findings about slotline's own install and folders."""

import os
import re
from importlib.util import cache_from_source

from slotline.backends.slots.commands import launcher
from slotline.backends.slots.finding import Finding
from slotline.render import main
from slotline.system import cache, files, paths
from slotline.system.errors import SlotlineError


def check() -> list[Finding]:
    return _check_configs() + _check_cache() + _check_launcher()


def _check_configs() -> list[Finding]:
    if not (ignored := paths.other_config(used := paths.config_file())):
        return []
    if os.path.samefile(used, ignored):  # One is a link to the other.
        return []
    message = f"{paths.tilde(ignored)} is ignored, since there is also {paths.tilde(used)}."
    return [Finding("other_config", message, "Keep one of them, then run `slotline heal`.")]


def _check_cache() -> list[Finding]:
    if not (cause := cache.why_unwritable()):
        return []
    what = f"The cache in {paths.tilde(paths.folder('cache'))} cannot be written"
    message, remedy = files.explain(what, cause)
    return [Finding("cache", message, f"{remedy} It is safe to delete.")]


def _check_launcher() -> list[Finding]:
    try:
        path = launcher.find()
    except SlotlineError:
        return []  # `on` says so, and each slot's own launcher is checked with the slot.
    findings = []
    remedy = f"{launcher.INSTALL}, or with pip 25.2 or later."
    if re.search(rb"^import re\r?$", cache.read_bytes(path) or b"", re.MULTILINE):
        message = f"{paths.tilde(path)} was made by an old pip, and imports `re` at every render."
        findings.append(Finding("slow_install", message, remedy))
    source = main.__file__
    # We have just imported it, so if there is no bytecode now there never will be.
    if not os.path.exists(cache_from_source(source)):
        message = (
            "slotline has no bytecode and cannot write any, so it is compiled again and again."
        )
        findings.append(Finding("slow_install", message, remedy))
    return findings
