"""`slotline render`: the command in the slot."""

from __future__ import annotations

import os
import time

from slotline import cache, harnesses, paths, system
from slotline.lines import ORIGINAL
from slotline.render import blueprint_cache, slot_lookup
from slotline.render.viewport import measure, nothing, patience
from slotline.session.payload import MOST_BYTES, read_payload
from slotline.session.sources import Sources
from slotline.stash.location import OUR_HOST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness

# Set by `doctor`, whose sample session must not be remembered as a real one.
DOCTOR_RUN = "SLOTLINE_REHEARSAL"


def run(arguments: list[str]) -> None:
    harness = harnesses.find(arguments[0]) if arguments else None
    if harness is None:
        _print("! slotline: unknown harness; see `slotline harnesses`")
        return
    try:
        text, errors = render(harness, arguments[1:])
    except Exception:
        from slotline.render.rows import describe_exception

        text, errors = "! slotline doctor", {"render": describe_exception()}
    _print(text)
    _record(harness, errors)


def render(harness: Harness, arguments: list[str]) -> tuple[str, dict[str, str]]:
    """The bar, and what went wrong in making it."""
    now = time.time()
    data, payload = read_payload(min(1.0, patience(harness, {})))
    facts = harness.read_facts(payload)
    sources = Sources(harness, facts, data, now)

    scope = _argument(arguments, "--scope")
    scope = scope if scope in harness.scopes else "user"
    slot = slot_lookup.find(
        harness, OUR_HOST, sources.project(), scope, _argument(arguments, "--slot")
    )
    if slot.is_repeat:
        return "", {}

    connector = _argument(arguments, "--connector")
    config = paths.config_file_for_render(slot.record.get("config"))
    blueprint = blueprint_cache.load(harness.id, config, connector, now)
    if slot.host_has_drawn:
        blueprint["rows"] = [row for row in blueprint["rows"] if row["line"] == ORIGINAL]
        blueprint["troubled"] = blueprint["asks_git"] = False

    seconds, original = patience(harness, slot.value), None
    deadline = now + seconds
    if any(row["line"] == ORIGINAL for row in blueprint["rows"]) and (found := slot.original()):
        from slotline.render.original import Original, deadline_after

        deadline = deadline_after(max(deadline - time.time(), seconds / 3))
        original = Original(slot, found[0], data, sources.key, deadline).output

    if blueprint["asks_git"] and (repository := sources.repository()):
        repository.ask_status()

    # Only now, so that they load while the original and git are running.
    from slotline.render.compose import compose
    from slotline.session.context import Context

    errors = {"payload": "it is over 8 MiB, the limit"} if len(data) > MOST_BYTES else {}
    blueprint["troubled"] = blueprint["troubled"] or bool(errors)
    room = measure(harness, slot.value, facts, blueprint["colors"], blueprint["width"])
    bar = compose(blueprint, Context(sources, now, room.width), room, original, deadline)
    if DOCTOR_RUN not in os.environ:
        sources.memory.save(now)
    return bar.text or nothing(harness), errors | bar.errors


def last_errors(harness_id: str) -> dict[str, str]:
    """What went wrong in the harness's latest render, by component."""
    errors: dict[str, str] = cache.load(f"errors/{harness_id}") or {}
    return errors


def _record(harness: Harness, errors: dict[str, str]) -> None:
    if DOCTOR_RUN not in os.environ and errors != last_errors(harness.id):
        cache.store(f"errors/{harness.id}", errors)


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
