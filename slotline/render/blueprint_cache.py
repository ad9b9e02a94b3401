"""The cache of blueprints, which spares a render reading and checking the config."""

from __future__ import annotations

import os

from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.config.blueprint import Blueprint
    from slotline.config.folders import FolderTable

    # A blueprint, the stamps of the other files that it rests on, and until when it holds.
    Compiled = tuple[Blueprint, list[tuple[str, tuple[int, int, int] | None]], float]

_RETRY_S = 60


def load(
    harness_id: str,
    path: str,
    connector: str | None,
    now: float,
    tables: tuple[FolderTable, ...] = (),
    lines: tuple[str, ...] = (),
) -> Blueprint:
    """That of the harness's bar, or of those `lines`. With no harness's id, the shared bar's."""
    wanted = f"{__file__} {path} {connector} {tables} {lines}"
    name = f"blueprints/{harness_id}-{paths.digest(wanted)}"
    # The bytes themselves are the key: two edits can share a size and a clock tick.
    source = cache.read_bytes(path, paths.MOST_CONFIG_BYTES) or cache.stamp(path)

    def holds(compiled: Compiled) -> bool:
        _, stamps, until = compiled
        return now < until and all(cache.stamp(file) == stamp for file, stamp in stamps)

    return cache.remembered(
        name, source, lambda: _compile(harness_id, path, connector, now, tables, lines), holds
    )[0]


def _compile(
    harness_id: str,
    path: str,
    connector: str | None,
    now: float,
    tables: tuple[FolderTable, ...],
    lines: tuple[str, ...],
) -> Compiled:
    from slotline.config.blueprint import connector_placements, make_blueprint, placements_of
    from slotline.config.file import load_or_last_good

    config, error = load_or_last_good(path)
    here, harness = config.at(tables), harness_id or None
    named = connector_placements(connector) if connector else placements_of(here, harness, lines)
    blueprint = make_blueprint(here, harness, named or None)
    blueprint["troubled"] = blueprint["troubled"] or error is not None
    blueprint["options"] = config.options(harness, connector) if harness else {}
    blueprint["made_at"] = now
    stamps = [(file, cache.stamp(file)) for file in _our_code()]
    stamps += config.plugins.stamps if config.asked_plugins else []
    # A plugin that failed to load may only have been unlucky.
    unlucky = blueprint["troubled"] and config.asked_plugins and config.plugins.failures
    return blueprint, stamps, now + _RETRY_S if unlucky else float("inf")


def _our_code() -> list[str]:
    """What changes when our code does, since that can change what a config or a bar comes to."""
    package = os.path.dirname(os.path.dirname(__file__))
    if os.path.dirname(package).endswith("-packages"):  # An install is replaced whole.
        return [package]
    names = ("components", "looks", "config", "render", "render/row", "render/output", "text")
    folders = [f"{package}/{name}" for name in names]
    return [f"{folder}/{name}" for folder in folders for name in os.listdir(folder) if "." in name]
