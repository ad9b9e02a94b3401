"""The render pipeline. `slotline render`, an SDK host and the preview all end in `draw`."""

from __future__ import annotations

import os
import time

from slotline import harnesses, system
from slotline.config import ORIGINAL
from slotline.render import blueprint_cache, slot_lookup
from slotline.render.viewport import empty_bar, measure, patience
from slotline.session import register
from slotline.session.memory import SessionMemory
from slotline.session.old_caches import remove_old_caches
from slotline.session.payload import MOST_BYTES, parse, read_payload
from slotline.session.sources import LEAST_WAIT_S, REHEARSAL, Sources
from slotline.stash.location import OUR_HOST
from slotline.system import cache, paths

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.config.blueprint import Blueprint
    from slotline.harnesses.base import Harness
    from slotline.render.compose import Bar
    from slotline.render.segments import Printed, Segments
    from slotline.render.slot_lookup import ActiveSlot
    from slotline.render.viewport import Viewport

# Given by `bridges/renderer`, which reads back the spans and `shows_work` as a literal.
SPANS_FLAG = "--spans"
# The bar of an SDK host: the rows that it has drawn, then the original's.
_HOST_ROWS = "host"
_HOST_BLUEPRINT: Any = {
    "rows": [{"line": _HOST_ROWS, "top": False}, {"line": ORIGINAL, "top": False}],
    **dict.fromkeys(("width", "plugins", "asks_git", "troubled")),
    "colors": "auto",
    "ambiguous_width": 1,
    "commands": [],
    "grounds": {},
    "options": {},
}


def run(arguments: list[str]) -> None:
    """`slotline render`: the command in the slot."""
    harness = None
    try:
        if not (harness := harnesses.named(arguments[0]) if arguments else None):
            return _print("! slotline: unknown harness; see `slotline harnesses`")
        text, errors = _render_config(harness, arguments[1:])
    except Exception:
        from slotline.render.rows import describe_exception

        text, errors = "! slotline doctor", {"render": describe_exception()}
    _print(text)
    errors = {name: _without_message(cause) for name, cause in errors.items()}
    if harness and REHEARSAL not in os.environ and errors != last_errors(harness.id):
        cache.store(f"errors/{harness.id}", errors)
    return None


def _render_config(harness: Harness, arguments: list[str]) -> Printed:
    now = time.time()
    remove_old_caches()
    data, payload = read_payload(min(1.0, patience(harness, {})))
    sources = Sources(harness, harness.read_facts(payload), data, now)
    scope = _argument(arguments, "--scope")
    scope = scope if scope in harness.scopes else "user"
    slot_id = _argument(arguments, "--slot")
    slot = slot_lookup.find(harness, OUR_HOST, sources.project(), scope, slot_id)
    config = paths.config_file_for_render(slot.config)
    connector = _argument(arguments, "--connector")
    blueprint = blueprint_cache.load(harness.id, config, connector, now)
    if blueprint["folders"]:
        from slotline.config.folders import applying, folder_of

        folder = folder_of(sources.facts) or sources.cwd
        if here := applying(blueprint["folders"], [harness.folder()], folder):
            blueprint = blueprint_cache.load(harness.id, config, connector, now, here)
    too_long = len(data) > MOST_BYTES
    blueprint["troubled"] |= too_long
    if REHEARSAL not in os.environ:
        register.note(sources)  # First, or the session before a /clear would be one of the others.
    as_spans = SPANS_FLAG in arguments
    # No original is run under a bridge.
    text, errors = _render(blueprint, slot, sources, {ORIGINAL: b""} if as_spans else {}, as_spans)
    if REHEARSAL not in os.environ:
        sources.memory.save(now)
        register.prune_cache(sources)
    return text, errors | ({"payload": "it is over 8 MiB, the limit"} if too_long else {})


def render_for_host(harness: Harness, host: str, data: bytes, rows: bytes) -> str:
    """What an SDK host prints, given the `rows` that it has drawn."""
    remove_old_caches()
    sources = Sources(harness, harness.read_facts(parse(data)), data, time.time())
    slot = slot_lookup.find(harness, host, sources.project())
    notes = not (REHEARSAL in os.environ or slot_lookup.visited())  # The outermost host does.
    if notes:
        register.note(sources)
    text, _ = _render(_HOST_BLUEPRINT, slot, sources, {_HOST_ROWS: rows})
    if notes:  # Read anew, since the original may have been slotline's own render.
        SessionMemory(harness, sources.facts).keep_facts()
        register.prune_cache(sources)
    return text


def _render(
    blueprint: Blueprint,
    slot: ActiveSlot,
    sources: Sources,
    outputs: dict[str, bytes],
    as_spans: bool = False,
) -> Printed:
    """What to print to the harness that has started us, and what went wrong in making it."""
    if slot.is_repeat:
        return "", {}
    if slot.host_has_drawn:
        rows = [row for row in blueprint["rows"] if row["line"] == ORIGINAL]
        blueprint = {**blueprint, "rows": rows, "troubled": False, "asks_git": [], "commands": []}
    harness = slot.harness
    viewport = measure(harness, slot.value, sources.facts, blueprint["colors"], blueprint["width"])
    deadline = sources.now + patience(harness, slot.value)
    sources.patience = min(sources.patience, max(deadline - time.time(), LEAST_WAIT_S))
    sources.slot_value = slot.value

    def lay_out(segments: Segments) -> Printed:
        bar = draw(blueprint, slot, sources, viewport, deadline, outputs, segments)
        if as_spans:
            return repr(([row.spans for row in bar.shown], sources.shows_work())), bar.errors
        return bar.text or empty_bar(harness), bar.errors

    # These put more into a bar than its built-in components give.
    has_more = blueprint["plugins"] or blueprint["commands"] or "badge" in sources.facts
    has_more = has_more or _HOST_ROWS in outputs
    if sources.moved_at() or has_more or _original(blueprint, slot, outputs):
        return lay_out({})
    _start_git(blueprint, sources)
    from slotline.render.segments import last_bar_or

    return last_bar_or(lay_out, blueprint, sources, viewport, "spans" if as_spans else "text")


def draw(
    blueprint: Blueprint,
    slot: ActiveSlot,
    sources: Sources,
    viewport: Viewport,
    deadline: float,
    outputs: dict[str, bytes],
    segments: Segments | None = None,
) -> Bar:
    """The bar. Other programs are waited for until `deadline`.

    `outputs` is what other programs have printed, by line. An original not in it is run.
    `segments` is what the components have given, if they have been called already.
    """
    original = None
    if found := _original(blueprint, slot, outputs):
        from slotline.render.original import Original, deadline_after

        # A payload that was slow in coming must not leave the original no time at all.
        least = patience(slot.harness, slot.value) / 3
        deadline = deadline_after(max(deadline - time.time(), least))
        original = Original(slot, found[0], sources, deadline)
    # All at once, so that one that hangs leaves the others their time.
    for one in blueprint["commands"]:
        if command := one["arguments"].get("command"):  # A preview may have put a text there.
            from slotline.session.custom_command import started

            started(sources, command, one["arguments"]["every"])
    _start_git(blueprint, sources)

    # Only now, so that they load while the original and git are running.
    from slotline.render.compose import compose
    from slotline.session.context import Context

    def output_of(line: str) -> bytes:
        if not (original and line == ORIGINAL):
            return outputs.get(line, b"")
        from slotline.text import ansi  # noqa: F401  (It loads while the original finishes.)

        return original.output()

    context = Context(sources, viewport.width)
    foreign = {ORIGINAL, *outputs}
    return compose(blueprint, context, viewport, deadline, foreign, output_of, segments or {})


def _original(
    blueprint: Blueprint, slot: ActiveSlot, outputs: dict[str, bytes]
) -> tuple[str, str] | None:
    """The slot's original, if it is to be run."""
    placed = any(row["line"] == ORIGINAL for row in blueprint["rows"])
    return slot.original() if placed and ORIGINAL not in outputs else None


def _start_git(blueprint: Blueprint, sources: Sources) -> None:
    if blueprint["asks_git"] and (repository := sources.repository()):
        repository.prepare(blueprint["asks_git"])


def last_errors(harness_id: str) -> dict[str, str]:
    """What went wrong in the harness's latest render, by component."""
    errors: dict[str, str] = cache.load(f"errors/{harness_id}") or {}
    return errors


def _without_message(cause: str) -> str:
    """An exception's kind and place. Its message may quote anything, so that is not kept."""
    kind, has_message, rest = cause.partition(": ")
    return f"{kind} ({rest.rpartition(' (')[2]}" if has_message else cause


def _argument(arguments: list[str], flag: str) -> str | None:
    """A flag's value. Unknown arguments are ignored: a newer slotline may have written them."""
    for argument, following in zip(arguments, [*arguments[1:], None], strict=False):
        if argument == flag:
            return following
        if argument.startswith(f"{flag}="):
            return argument.partition("=")[2]
    return None


def _print(text: str) -> None:
    # Bytes, since sys.stdout would use the locale's code page.
    system.write_all(1, (text + "\n").encode("utf-8", "replace") if text else b"")
