"""`slotline render`: the command in the slot."""

from __future__ import annotations

import os
import time

from slotline import cache, harnesses, system
from slotline import paths as places
from slotline.harnesses.facts import read_facts
from slotline.lines import ORIGINAL
from slotline.render import blueprint_cache as blueprints
from slotline.render import slot_lookup as seats
from slotline.render import viewport as frame
from slotline.session.payload import MOST_BYTES, read_payload
from slotline.session.sources import Sources
from slotline.stash.location import OUR_HOST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness

# Set by `doctor`, whose sample session must not be remembered as a real one.
REHEARSAL = "SLOTLINE_REHEARSAL"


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
    data, payload = read_payload(min(1.0, frame.patience(harness, {})))
    facts = read_facts(harness, payload)
    sources = Sources(harness, facts, data, now)

    scope = _argument(arguments, "--scope")
    scope = scope if scope in harness.scopes else "user"
    seat = seats.find(harness, OUR_HOST, sources.project(), scope, _argument(arguments, "--slot"))
    if seat.is_repeat:
        return "", {}

    connector = _argument(arguments, "--connector")
    config = places.config_file_for_render(seat.record.get("config"))
    plan = blueprints.load(harness.id, config, connector, now)
    if seat.host_has_drawn:
        plan["rows"] = [row for row in plan["rows"] if row["line"] == ORIGINAL]
        plan["troubled"] = plan["asks_git"] = False

    patience, original = frame.patience(harness, seat.slot), None
    deadline = now + patience
    if any(row["line"] == ORIGINAL for row in plan["rows"]) and (found := seat.original()):
        from slotline.render.original import Original, deadline_after

        deadline = deadline_after(max(deadline - time.time(), patience / 3))
        original = Original(seat, found[0], data, sources.key, deadline).output

    if plan["asks_git"] and (repository := sources.repository()):
        repository.ask_status()

    # Only now, so that they load while the original and git are running.
    from slotline.render.compose import compose
    from slotline.session.context import Context

    errors = {"payload": "it is over 8 MiB, the limit"} if len(data) > MOST_BYTES else {}
    plan["troubled"] = plan["troubled"] or bool(errors)
    room = frame.measure(harness, seat.slot, facts, plan["colors"], plan["width"])
    bar = compose(plan, Context(sources, now, room.width), room, original, deadline)
    if REHEARSAL not in os.environ:
        sources.session.save(now)
    return bar.text or frame.nothing(harness), errors | bar.errors


def last_errors(harness_id: str) -> dict[str, str]:
    """What went wrong in the harness's latest render, by component."""
    errors: dict[str, str] = cache.load(f"errors/{harness_id}") or {}
    return errors


def _record(harness: Harness, errors: dict[str, str]) -> None:
    if REHEARSAL not in os.environ and errors != last_errors(harness.id):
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
