"""`slotline serve`: the MCP server that Codex CLI starts, and asks for the bar every second.

It runs `slotline render` when the session or the config has changed, or the bar has grown old.
It does so at every poll while the bar shows an agent at work, since Codex does not announce a tool.
Any other poll is answered from memory. It ends when Codex closes its stdin. Under Codex's daemon
that is long after the screen has gone, so the polls are its session's heartbeat in the register.
"""

import json
import os
import sys
import threading
import time
from itertools import pairwise
from typing import Any

from slotline import __version__, harnesses
from slotline.bridges.codex_pane import PaneFinder
from slotline.bridges.renderer import render_spans
from slotline.harnesses.base import Harness
from slotline.harnesses.bridge_kinds import REFRESH_FLAG, ProviderSlot
from slotline.harnesses.facts import Facts
from slotline.harnesses.known.codex import thread_start
from slotline.render import slot_lookup
from slotline.render.output import codex_tree
from slotline.session import register
from slotline.stash.location import OUR_HOST
from slotline.system import cache, paths
from slotline.system.quickjson import dig

STATE = "com.openai/codex-statusline-state"
_URI = "ui://slotline/bar"
# For git and clocks, unless an interval is set: this often, and seldom once the session is idle.
_REFRESH_S = 10
_IDLE_S = 60
_HEARTBEAT_S = 5  # With no poll for longer, the screen has gone. One render may take 4 s.
# A dialog shows only in the pane's title. Were that read only at each poll, a bar that refreshes
# every 2 s could name the session more than 3 s late.
TITLE_S = 0.5
# Far more than any session's state, and little enough to be parsed in 100 MB whatever it holds.
MOST_REQUEST_BYTES = 2 << 20
_TOO_LONG = f"A request may have {MOST_REQUEST_BYTES >> 20} MiB at most"
# Newest first. 2025-03-26 is left out, since it alone has batches.
_PROTOCOLS = ("2025-11-25", "2025-06-18", "2024-11-05")


class Bar:
    """The tree for a session's state. `arguments` are those of `render`."""

    def __init__(self, harness: Harness, arguments: list[str]) -> None:
        self._harness, self._arguments = harness, arguments
        given = (word.removeprefix(REFRESH_FLAG) for word in arguments if REFRESH_FLAG in word)
        self._refresh_s = next((int(one) for one in given if one.isdecimal()), None)
        slot_id = dict(pairwise(arguments)).get("--slot")
        slot = slot_lookup.find(harness, OUR_HOST, os.curdir, "user", slot_id)
        self._config = paths.config_file_for_render(slot.config)
        # Codex says nothing of its terminal, and takes any colour. Nor does it name its folder.
        self._variables = {
            "COLORTERM": "truecolor",
            "TERM": "xterm-256color",
            harness.folder_variable: os.path.dirname(slot.path or harness.user_file()),
        }
        # What the tree was made from: Codex's state, its pane, and the config's stamp.
        self._state: Any = None
        self._pane: dict[str, Any] = {}
        self._stamp: object = "none yet"
        self._made_at = self._changed_at = 0.0
        self._tree = "null"
        self._shows_work = False
        self._process = {"pid": os.getpid(), "started": int(time.time())}
        self._process["heartbeat_s"] = _HEARTBEAT_S
        self._panes = PaneFinder(harness)

    @property
    def may_ask_soon(self) -> bool:
        return self._pane.get("state") == "working"

    def tree(self, state: Any) -> str:
        facts = self._harness.read_facts(state)
        register.beat(self._harness.id, os.getpid())
        pane = self._panes.find(facts, self._shows_work or facts.get("in_turn", False))
        made_from, now = (state, pane, cache.stamp(self._config)), time.monotonic()
        if changed := made_from != (self._state, self._pane, self._stamp) or self._shows_work:
            self._changed_at = now
        usual = _REFRESH_S if now - self._changed_at < _IDLE_S else _IDLE_S
        # Polls come a second apart, give or take, and one that is a little early counts.
        if changed or now - self._made_at > (self._refresh_s or usual) - 0.5:
            self._state, self._pane, self._stamp = made_from
            self._render(facts)
            self._made_at = now
        return self._tree

    def read_title(self) -> None:
        """Between two polls. A render tells the register if the title has changed."""
        facts = self._harness.read_facts(self._state)
        if (pane := self._panes.find(facts, is_busy=True)) != self._pane:
            self._pane = pane
            self._render(facts)

    def _render(self, facts: Facts) -> None:
        state, start = self._state, thread_start(facts.get("session_id", ""))
        server = self._process | self._pane
        server["thread_age_ms"] = start and 1000 * (time.time() - start)
        payload = state | {"server": server} if isinstance(state, dict) else state
        rows, self._shows_work = render_spans(
            self._arguments, payload, os.environ | self._variables, self._harness.time_limit
        )
        self._tree = codex_tree.encode(rows, facts.get("version", ""))


def serve(arguments: list[str]) -> int:
    harness = harnesses.find(arguments[0]) if arguments else None
    if harness is None or not isinstance(harness.slot, ProviderSlot):
        print("slotline serve: name a harness that takes a provider.", file=sys.stderr)
        return 2
    bar = Bar(harness, arguments)
    while line := _next_line(bar):
        if len(line.removesuffix(b"\n")) > MOST_REQUEST_BYTES:
            _answer(None, _error(-32600, _TOO_LONG))  # Its id is not known, since it is not parsed.
            while line and not line.endswith(b"\n"):
                line = sys.stdin.buffer.readline(MOST_REQUEST_BYTES)
        elif line.strip():
            _take(harness, bar, line)
    return 0


def _next_line(bar: Bar) -> bytes:
    timer = threading.Timer(TITLE_S, bar.read_title)
    if bar.may_ask_soon:
        timer.start()
    line = sys.stdin.buffer.readline(MOST_REQUEST_BYTES + 1)
    if timer.is_alive():
        timer.cancel()
        timer.join()  # So that no two threads use the bar at once.
    return line


def _take(harness: Harness, bar: Bar, line: bytes) -> None:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        _answer(None, _error(-32700, "Parse error"))
        return
    match message:
        case {"id": str() | int() as id, "method": str(method)}:
            result = _result(harness, bar, method, message.get("params"))
            _answer(id, result if "error" in result else {"result": result})
        case {"method": str()} if "id" not in message:
            pass  # A notification.
        case _:  # No response can come, since we ask nothing.
            _answer(dig(message, ("id",)), _error(-32600, "Invalid Request"))


def _answer(request_id: Any, answer: dict[str, Any]) -> None:
    print(json.dumps({"jsonrpc": "2.0", "id": request_id, **answer}), flush=True)


def _error(code: int, message: str) -> dict[str, Any]:
    return {"error": {"code": code, "message": message}}


def _result(harness: Harness, bar: Bar, method: str, params: Any) -> dict[str, Any]:
    match method:
        case "resources/read" if dig(params, ("uri",)) not in (_URI, None):
            return _error(-32002, "Resource not found")
        case "resources/read":
            text = bar.tree(dig(params, ("_meta", STATE)))
            return {"contents": [{"uri": _URI, "mimeType": "application/json", "text": text}]}
        case "initialize":
            asked = dig(params, ("protocolVersion",))
            return {
                "protocolVersion": asked if asked in _PROTOCOLS else _PROTOCOLS[0],
                "capabilities": {"tools": {}, "resources": {}},
                "serverInfo": {"name": OUR_HOST, "version": __version__},
            }
        case "tools/list":
            meta = {
                "openai/ui": {"entrypoints": [{"type": "statusline", "resourceUri": _URI}]},
                "ui": {"visibility": ["app"]},  # This keeps it out of the model's prompt.
            }
            name, schema = harness.slot.required["tool"], {"type": "object"}
            return {
                "tools": [{"name": name, "title": OUR_HOST, "inputSchema": schema, "_meta": meta}]
            }
        case "tools/call" if dig(params, ("name",)) != harness.slot.required["tool"]:
            return _error(-32602, "Unknown tool")
        case "tools/call":
            return {"content": [{"type": "text", "text": f"The bar is the resource {_URI}."}]}
        case "resources/list":  # The model can ask for these two.
            return {"resources": []}
        case "resources/templates/list":
            return {"resourceTemplates": []}
        case "ping":
            return {}
    return _error(-32601, "Method not found")
