"""Composing for another host, whose rows come ready-made."""

from __future__ import annotations

import time

from slotline.lines import ORIGINAL
from slotline.render import caps, slot_lookup
from slotline.render import compose as bar
from slotline.render.original import Original, deadline_after
from slotline.render.viewport import measure, nothing, patience
from slotline.session import payload as payloads
from slotline.session.sources import Sources

TYPE_CHECKING = False
if TYPE_CHECKING:
    from slotline.harnesses.base import Harness


def compose_for_host(harness: Harness, host: str, payload: bytes, rows: bytes) -> str:
    facts = harness.read_facts(payloads.parse(payload))
    sources = Sources(harness, facts, payload, time.time())
    slot = slot_lookup.find(harness, host, sources.project(), None, None)
    if slot.is_repeat:
        return ""
    room = measure(harness, slot.value, facts)
    shown = [] if slot.host_has_drawn else bar.ready_rows(host, rows, room)
    if found := slot.original():
        deadline = deadline_after(patience(harness, slot.value))
        output = Original(slot, found[0], payload, sources.key, deadline).output()
        shown += bar.ready_rows(ORIGINAL, output, room)
    caps.fit(shown, room, room.most_rows)
    return bar.Bar(shown, {}, {}).text or nothing(harness)
