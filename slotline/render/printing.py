"""`slotline print`: lines drawn outside any harness, as for tmux's status line."""

from __future__ import annotations

import os
import time

from slotline import system
from slotline.config import ORIGINAL, OTHERS
from slotline.harnesses.base import Harness
from slotline.render import blueprint_cache, slot_lookup
from slotline.render.main import draw
from slotline.render.viewport import PATIENCE_S, Viewport, colour_depth
from slotline.session import live, register
from slotline.session.sources import Sources
from slotline.stash.location import OUR_HOST
from slotline.system import paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.config.blueprint import Blueprint
    from slotline.render.rows import Row

FORMATS = ("ansi", "plain", "tmux")


class _NoHarness(Harness):
    """It sets no limit on the bar, and stands for the harness where there is no session."""

    id = title = default_folder = ""


_OUTSIDE = _NoHarness()


def run(arguments: list[str]) -> bool:
    """Print, if the arguments are in their usual form and nothing is wrong.

    tmux runs this every few seconds, so it cannot afford argparse. Otherwise the result is False,
    and the command proper either makes sense of them or says what is wrong.
    """
    lines: list[str] = []
    flags, words = {"--format": "ansi", "--pane": "", "--width": ""}, iter(arguments)
    for word in words:
        if word in flags:
            flags[word] = next(words, "") or "-"  # That is no flag's value.
        else:
            lines.append(word)
    format, pane, width = flags.values()
    is_usual = (
        format in FORMATS
        and (not pane or is_pane_id(pane))
        and (not width or (width.isdecimal() and len(width) < 7 and int(width) > 0))
        and not any(line.startswith("-") for line in lines)
    )
    if not is_usual:
        return False
    try:
        text = printed(tuple(lines), format, pane or None, int(width) if width else None)
        system.write_all(1, text.encode("utf-8", "replace"))
    except Exception:
        return False
    return True


def is_pane_id(text: str) -> bool:
    return text.startswith("%") and text[1:].isdecimal()


def printed(lines: tuple[str, ...], format: str, pane: str | None, width: int | None) -> str:
    """The rows of `lines` or, with none, those of our own in the session's bar."""
    now = time.time()
    sessions = live.sessions_of(register.entries(now), now)
    config = paths.config_file_for_render(None)
    if session := _chosen(sessions, pane):
        blueprint, sources = _for_session(session, config, lines, now)
    else:
        blueprint, sources = _for_no_session(config, lines, now)
    sources.others = sessions  # None of them is its own.
    blueprint["options"] = {}  # A slot's `max_lines` does not hold here.
    slot, outputs = slot_lookup.ActiveSlot(_OUTSIDE, OUR_HOST, "user", os.curdir), {ORIGINAL: b""}
    if session and ORIGINAL in lines:  # The person's old line is run only if it is named.
        slot, outputs = slot_lookup.find(sources.harness, OUR_HOST, sources.project(), "user"), {}
    viewport = _viewport(format, width, blueprint["colors"])
    bar = draw(blueprint, slot, sources, viewport, now + PATIENCE_S, outputs)
    return "".join([_encoded(row, format) + "\n" for row in bar.shown])


def _chosen(sessions: list[live.LiveSession], pane: str | None) -> live.LiveSession | None:
    """The newest, or the newest of those in that pane of our tmux server."""
    wanted = (os.environ.get("TMUX", "").rpartition(",")[0], pane)
    found = [one for one in sessions if not pane or one.entry["pane"] == wanted]
    return max(found, key=lambda one: one.entry["registered"], default=None)


def _for_session(
    session: live.LiveSession, config: str, lines: tuple[str, ...], now: float
) -> tuple[Blueprint, Sources]:
    blueprint = blueprint_cache.load(session.harness, config, None, now, (), lines)
    if blueprint["folders"]:
        from slotline.config.folders import applying, folder_of

        profiles = [session.entry["profile"]]
        if here := applying(blueprint["folders"], profiles, folder_of(session.facts)):
            blueprint = blueprint_cache.load(session.harness, config, None, now, here, lines)
    sources = session.sources(now)
    if blueprint["commands"] or blueprint["plugins"] or ORIGINAL in lines:
        import json

        payload = sources.harness.payload_of(session.facts)
        sources.payload = json.dumps(payload).encode()
    if "badge" in session.facts:  # It stands in for words that only the harness's own bar hides.
        sources.facts = {name: value for name, value in session.facts.items() if name != "badge"}
    return blueprint, sources


def _for_no_session(config: str, lines: tuple[str, ...], now: float) -> tuple[Blueprint, Sources]:
    """Only the components about other sessions are kept."""
    blueprint = blueprint_cache.load("", config, None, now, (), lines)
    blueprint["rows"] = [row for row in blueprint["rows"] if not row["plugin"]]
    blueprint["commands"], blueprint["asks_git"], blueprint["plugins"] = [], [], False
    for section in [one for row in blueprint["rows"] for side in row["sides"] for one in side]:
        section[:] = [one for one in section if one["use"].startswith(OTHERS)]
    return blueprint, Sources(_OUTSIDE, {}, b"{}", now, preview=True)


def _viewport(format: str, width: int | None, colors: str) -> Viewport:
    # tmux itself brings true colour down to what each terminal has.
    depth = "truecolor" if (format, colors) == ("tmux", "auto") else colour_depth(colors)
    if not width and os.isatty(1):
        width = os.get_terminal_size(1).columns or None
    return Viewport(_OUTSIDE, {}, width, None, None if format == "plain" else depth)


def _encoded(row: Row, format: str) -> str:
    if format == "tmux":
        from slotline.render.output import tmux

        return tmux.encode(row.spans)
    if format == "plain":
        from slotline.render.output import plain

        return plain.encode(row.spans)
    return row.text
