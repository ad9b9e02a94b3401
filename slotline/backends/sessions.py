"""The live sessions in full, for the command and the screen, and the way to each one's pane."""

import os
import subprocess
from collections.abc import Iterable
from typing import Any, NamedTuple

from slotline import harnesses
from slotline.session import live, register
from slotline.session.context import Context
from slotline.system import tmux
from slotline.system.errors import SlotlineError
from slotline.text import figures

COLUMNS = ("Project", "Branch", "Harness", "State", "For", "Tool", "Context", "Cost", "Pane")
NONE = "No session is live. One is listed once it has drawn slotline's bar."
_BRANCH_S = 10  # Finding the branches is half the work of a survey, and they seldom change.


class SessionReport(NamedTuple):
    session: live.LiveSession
    now: float
    branch: str | None
    model: str | None
    context_percent: float | None
    cost_usd: float | None
    tool: str | None

    def as_json(self) -> dict[str, Any]:
        session = self.session
        return {
            "harness": session.harness,
            "session_id": session.session_id,
            "state": session.state,
            "since": None if session.since is None else round(session.since),
            "folder": session.folder,
            "project": session.project,
            "branch": self.branch,
            "model": self.model,
            "context_percent": self.context_percent,
            "cost_usd": self.cost_usd,
            "tool": self.tool,
            "pane": session.pane,
        }

    def cells(self) -> tuple[str, ...]:
        """A text for each of `COLUMNS`."""
        session, percent, cost = self.session, self.context_percent, self.cost_usd
        return (
            session.name,
            self.branch or "",
            harnesses.get(session.harness).title,
            session.state,
            "" if session.since is None else figures.span(max(self.now - session.since, 0)),
            self.tool or "",
            "" if percent is None else figures.percent(percent),
            "" if cost is None else f"${cost:.2f}",
            session.pane or "",
        )


def survey(now: float, earlier: Iterable[SessionReport] = ()) -> list[SessionReport]:
    """Those that wait come first. Recent `earlier` reports spare it looking for their branches."""
    recent = [one for one in earlier if one.now // _BRANCH_S == now // _BRANCH_S]
    branches = {(one.session.session_id, one.session.folder): one.branch for one in recent}
    reports = []
    for session in live.sessions_of(register.entries(now), now):
        ctx, place = Context(session.sources(now)), (session.session_id, session.folder)
        branch = branches[place] if place in branches else _branch(session, ctx)
        reports.append(_report(session, ctx, branch))
    return reports


def _branch(session: live.LiveSession, ctx: Context) -> str | None:
    repository = ctx.git if session.folder else None  # Or it would be that of our own folder.
    return repository.branch if repository else ctx.branch


def _report(session: live.LiveSession, ctx: Context, branch: str | None) -> SessionReport:
    calls = ctx.activity.calls if session.state in ("working", "unknown") else []
    percent = ctx.context.percent
    return SessionReport(
        session,
        ctx.now,
        branch,
        model=ctx.model.display_name or ctx.model.id,
        context_percent=None if percent is None else round(percent, 2),
        cost_usd=ctx.cost.usd,
        tool=calls[0].name if calls else None,
    )


def pane_of(session: live.LiveSession) -> tmux.Pane:
    """The session's pane, if that is still there."""
    if not (pane := session.entry["pane"]):
        raise SlotlineError(f"No tmux pane is known for {session.name}.")
    if pane not in tmux.panes(pane[0]):
        raise SlotlineError(f"tmux no longer has the pane of {session.name}, or does not answer.")
    return pane


def is_in_our_tmux(pane: tmux.Pane) -> bool:
    return os.environ.get("TMUX", "").rpartition(",")[0] == pane[0]


def go_to(pane: tmux.Pane) -> None:
    """From outside its server this attaches our terminal, and returns when the person detaches."""
    environment = dict(os.environ)
    if not (inside := is_in_our_tmux(pane)):
        environment.pop("TMUX", None)  # Or tmux would refuse to be nested.
    argv = tmux.command(pane[0], "switch-client" if inside else "attach-session", "-t", pane[1])
    done = subprocess.run(argv, env=environment, stderr=subprocess.PIPE, errors="replace")
    if done.returncode:
        raise SlotlineError(f"tmux could not go to pane {pane[1]}: {done.stderr.strip()}")
