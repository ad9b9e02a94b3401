"""Finding the tmux pane of the Codex CLI that polls our server, whose title alone tells a dialog.

Codex gives a server no variable of tmux's. Without its daemon, the server's parent is the screen,
and has the pane's terminal. The daemon has none, and serves every screen: there a pane counts only
if its title has the thread's name and project, and no other pane's has.
"""

import os
import re
import time
from functools import cached_property
from typing import Any

from slotline.harnesses.base import Harness
from slotline.harnesses.facts import Facts
from slotline.system import processes, tmux

_PROGRAMS = ("codex", "node")  # The second is npm's launcher. A title outlives a killed Codex.
_PS = "ps eww -o tty= -o ucomm= -o command= -p"
# What that prints of Codex. Its variables follow its arguments, and no more of either is kept.
_PARENT = re.compile(r"\s*(?P<terminal>\S+)\s+codex\b.* TMUX=(?P<server>/.*?,\d+),-?\d+\b", re.S)
_PS_PATIENCE_S = 2
_CUT = "..."  # What ends a part of the title that has been shortened.
_IDLE_S = 30  # Outside a turn, tmux is asked this seldom.


class PaneFinder:
    def __init__(self, harness: Harness) -> None:
        self._harness = harness
        self._found: dict[str, Any] = {}
        self._asked_at = 0.0
        self._asked_for: object = None

    def find(self, facts: Facts, is_busy: bool) -> dict[str, Any]:
        """The pane, and the state in its title and since when, as far as they are known."""
        thread, now = (facts.get("session_id"), facts.get("session_name")), time.time()
        may_change = is_busy or self._found.get("state") or thread != self._asked_for
        if self._parent and (may_change or now - self._asked_at > _IDLE_S):
            found = self._ask(*self._parent, facts)
            if state := found.get("state"):
                found["since"] = self._found["since"] if state == self._found.get("state") else now
            self._found, self._asked_at, self._asked_for = found, now, thread
        return self._found

    @cached_property
    def _parent(self) -> tuple[str, str] | None:
        """The tmux server that Codex was started in, and its terminal's device."""
        argv = [*_PS.split(), str(os.getppid())]
        found = _PARENT.match(processes.output_of(argv, _PS_PATIENCE_S))
        return (found["server"], f"/dev/{found['terminal']}") if found else None

    def _ask(self, server: str, device: str, facts: Facts) -> dict[str, Any]:
        panes = tmux.panes(server, "pane_tty", "pane_current_command", "pane_title")
        ours = [
            (pane, self._harness.read_title(title)[0])
            for pane, (terminal, program, title) in panes.items()
            if terminal == device
            or ("?" in device and program in _PROGRAMS and self._is_of_thread(title, facts))
        ]
        if len(ours) != 1:
            return {}
        (server, pane), state = ours[0]
        return {"tmux": server, "pane": pane, "state": state}

    def _is_of_thread(self, title: str, facts: Facts) -> bool:
        name, _, project = self._harness.read_title(title)[1].rpartition(" | ")
        folders = facts.get("cwd", "").split(os.sep)
        is_named = name and _stands_for(name, facts.get("session_name", ""))
        return bool(is_named and any(_stands_for(project, folder) for folder in folders))


def _stands_for(shown: str, whole: str) -> bool:
    return shown == whole or (shown.endswith(_CUT) and whole.startswith(shown.removesuffix(_CUT)))
