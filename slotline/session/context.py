"""The Context: one session as components and connectors see it, the same on every harness."""

from __future__ import annotations

from slotline.session import register

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from slotline.harnesses.facts import Facts
    from slotline.session.details import PullRequest, Totals
    from slotline.session.limits import Limits
    from slotline.session.live import LiveSession
    from slotline.session.machine import Machine
    from slotline.session.memory import Use
    from slotline.session.sources import Sources
    from slotline.transcript.activity import Activity
    from slotline.usage.connectors import Usage
    from slotline.vcs.git.repository import Repository

# Keys that a payload may have, now or later, and that nobody is given.
_PRIVATE = ("env", "environment", "messages", "tool_input")
_PRIVATE_ENDINGS = ("prompt", "email")


class Model:
    def __init__(self, id: str | None, display_name: str | None) -> None:
        self.id = id
        self.display_name = display_name


class ContextUse:
    def __init__(self, use: Use) -> None:
        self.percent, self.tokens, self.size, self.size_is_limit, counted, point, is_known = use
        # The percentage of the way to a compaction, even where its point is only likely.
        self.nearness = min(100 * counted / point, 100) if point >= 1 else None
        self.compacts_at = int(point) if is_known and point >= 1 else None
        self.until_compaction = self.compacts_at and max(int(point - counted), 0)


class Cost:
    def __init__(self, facts: Facts) -> None:
        self.usd: float | None = facts.get("cost_usd")
        self.seconds: float | None = facts["duration_ms"] / 1e3 if "duration_ms" in facts else None
        self.api_seconds: float | None = facts["api_ms"] / 1e3 if "api_ms" in facts else None
        self.lines_added: int | None = facts.get("lines_added")
        self.lines_removed: int | None = facts.get("lines_removed")


class Context:
    """What is unknown is None. Whatever needs the disk is read when it is first asked for."""

    def __init__(self, sources: Sources, width: int | None = None) -> None:
        facts, get = sources.facts, sources.facts.get
        self.sources = sources
        self.now = sources.now
        self.width = width
        self.host = sources.harness.id
        self.host_title = sources.harness.title
        self.version: str | None = get("version")
        self.session_id: str | None = get("session_id")
        self.session_name: str | None = get("session_name")
        self.cwd = sources.cwd
        self.project_dir: str | None = get("project_dir")
        self.added_dirs: list[str] | None = get("added_dirs")
        self.model = Model(get("model_id"), get("model_name"))
        self.effort: str | None = get("effort")
        self.thinking: bool | None = get("thinking")
        self.fast: bool | None = get("fast")
        self.sandbox: bool | None = get("sandbox")
        self.output_style: str | None = get("output_style")
        self.vim_mode: str | None = get("vim")
        self.agent: str | None = get("agent")
        self.branch: str | None = get("branch")
        self.worktree: str | None = get("worktree")
        self.worktree_origin: str | None = get("worktree_origin")
        self.cost = Cost(facts)
        self.cache_hit_ratio: float | None = get("cache_hit")
        self.cache_expires_at: float | None = get("cache_expires")
        self.cache_miss_causes: list[str] | None = get("cache_miss_causes")
        self.connector: str | None = None  # The connector that is being drawn, if one is.
        self._use: ContextUse | None = None
        self._others: list[LiveSession] | None = sources.others

    @property
    def context(self) -> ContextUse:
        self._use = self._use or ContextUse(self.sources.context_use())
        return self._use

    @property
    def pull_request(self) -> PullRequest | None:
        from slotline.session.details import PullRequest

        return PullRequest(self.sources.facts) if "pr_number" in self.sources.facts else None

    @property
    def limits(self) -> Limits:
        from slotline.session.limits import Limits

        return Limits(self.sources.quotas(), self.now)

    @property
    def totals(self) -> Totals:
        from slotline.session.details import Totals

        return Totals(self.sources)

    @property
    def activity(self) -> Activity:
        return self.sources.activity()

    @property
    def permission_mode(self) -> str | None:
        mode: str | None = self.sources.facts.get("permission")
        if mode is None and "permission" in self.sources.harness.recorded:
            transcript = self.sources.transcript()
            return transcript.summary.permission if transcript and transcript.summary else None
        return mode

    @property
    def subagents(self) -> int | None:
        """How many are running."""
        number: int | None = self.sources.facts.get("subagents")
        if number is None and self.activity.state:
            return sum([agent.status == "running" for agent in self.activity.agents])
        return number

    @property
    def others(self) -> list[LiveSession]:
        """The person's other live sessions, those that wait first."""
        if self._others is None:
            self._others = self._find_others()
        return self._others

    def _find_others(self) -> list[LiveSession]:
        is_sample, own = self.sources.facts.get("made_up") == "busy", (self.host, self.session_id)
        every = () if is_sample else register.entries(self.now)
        entries = [one for one in every if (one["harness"], one["facts"]["session_id"]) != own]
        if not (entries or is_sample):
            return []
        from slotline.session import live

        return live.sample_sessions(self.now) if is_sample else live.sessions_of(entries, self.now)

    @property
    def machine(self) -> Machine:
        from slotline.session.machine import Machine

        return Machine()

    @property
    def git(self) -> Repository | None:
        return self.sources.repository()

    @property
    def usage(self) -> Usage:
        """The calls and tokens that this connector has recorded."""
        from slotline.usage.connectors import Usage, read_usage

        return read_usage(self.connector) if self.connector else Usage(0, 0)

    @property
    def raw(self) -> dict[str, Any]:
        """The harness's own payload, less anything private."""
        from slotline.system.quickjson import first_value

        try:
            payload = _public(first_value(self.sources.payload))
        except (ValueError, RecursionError):
            return {}
        return payload if isinstance(payload, dict) else {}


def _public(value: Any) -> Any:
    if isinstance(value, list):
        return [_public(item) for item in value]
    if not isinstance(value, dict):
        return value
    # A number under such a name is a count: Qwen Code's `tokens.prompt`, say.
    return {
        key: _public(item)
        for key, item in value.items()
        if not (key in _PRIVATE or key.lower().endswith(_PRIVATE_ENDINGS)) or isinstance(item, int)
    }
