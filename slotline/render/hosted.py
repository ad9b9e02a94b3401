"""Composing for another host, whose rows come ready-made."""

from __future__ import annotations

import time

from slotline.harnesses.facts import read_facts
from slotline.lines import ORIGINAL
from slotline.render import caps
from slotline.render import compose as bar
from slotline.render import slot_lookup as seats
from slotline.render import viewport as frame
from slotline.render.original import Original, deadline_after
from slotline.session import payload as payloads
from slotline.session.sources import Sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness


def compose_for_host(harness: Harness, host: str, payload: bytes, rows: bytes) -> str:
    facts = read_facts(harness, payloads.parse(payload))
    sources = Sources(harness, facts, payload, time.time())
    seat = seats.find(harness, host, sources.project(), None, None)
    if seat.is_repeat:
        return ""
    room = frame.measure(harness, seat.slot, facts)
    shown = [] if seat.host_has_drawn else bar.ready_rows(host, rows, room)
    if found := seat.original():
        deadline = deadline_after(frame.patience(harness, seat.slot))
        output = Original(seat, found[0], payload, sources.key, deadline).output()
        shown += bar.ready_rows(ORIGINAL, output, room)
    caps.fit(shown, room, room.most_rows)
    return bar.Bar(shown, {}, {}).text or frame.nothing(harness)
