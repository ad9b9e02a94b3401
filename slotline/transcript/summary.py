"""All that is kept of a transcript, in one shape for every harness, and the events that change it.

Every field is plain data of a bounded size. None holds a prompt, or a tool's arguments or output.
"""

from __future__ import annotations

from slotline.text import cells

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, Literal

    from slotline.transcript.seen import Seen

    Ending = Literal["done", "failed", "stopped"]

_LONGEST_TEXT = 200
_MOST_ENTRIES = 200
# Running calls, running agents and todos are counted, so only a runaway file may reach their bound.
_MOST_COUNTED = 10_000
# Rows can be written this far out of order.
_DISORDER_S = 5
_ENDED_AGENTS_KEPT = 10
# A reply is written as a row per content block, and other replies' rows may come between them.
_OPEN_REPLIES = 16
_TODO_STATES = {"in_progress": "doing", "completed": "done", "done": "done"}


def text(value: object) -> str | None:
    """`value` as it may be kept: text, of a bounded length, that no terminal would act on."""
    return cells.clean(value[:_LONGEST_TEXT]).strip() or None if isinstance(value, str) else None


def count(value: object) -> int:
    return value if type(value) is int and 0 < value < 1e15 else 0


class Summary:
    __slots__ = ("__dict__", "seen")  # What is in `vars` is cached, and `seen` has its own file.

    def __init__(self) -> None:
        self.seen: Seen | None = None
        self.at = 0.0  # The time of the row that is being read,
        self.latest = 0.0  # that of the newest,
        self.first = 0.0  # and that of the first.
        self.tokens = [0, 0, 0, 0]  # Input, output, and of the input: read from cache, written.
        self.last_reply = 0  # Its input and output.
        self.replies: dict[str, list[int]] = {}  # The tokens of those that may get another row.
        self.is_fork = False  # If so, the harness's totals include its parent's, and these do not.
        self.model: str | None = None
        self.compactions = 0
        self.compacted = False  # Whether a compaction is newer than the newest reply.
        self.permission: str | None = None
        self.in_turn: bool | None = None
        self.since = 0.0  # When that last changed.
        self.questions: dict[str, float] = {}  # Those that the person has yet to answer, and when.
        self.calls: dict[str, dict[str, Any]] = {}  # Those that have not ended.
        self.tools: dict[str, dict[str, int]] = {}  # How many calls of each had each ending.
        self.agents: dict[str, dict[str, Any]] = {}
        self.todos: dict[str, list[str]] = {}  # Each one's title and state.
        self.todos_changed = 0.0
        self.skill: str | None = None  # That of this turn.
        self.skills: dict[str, None] = {}
        self.notes: dict[str, Any] = {}  # What a dialect has to remember between rows.

    def move_to(self, time: float | None) -> None:
        """A row that states no time happened when the one before it did."""
        self.at = time or self.at
        self.latest = max(self.latest, self.at)
        self.first = self.first or self.at

    # Replies

    def add_tokens(self, input: int, output: int, cached: int = 0, written: int = 0) -> None:
        for index, added in enumerate((input, output, cached, written)):
            self.tokens[index] += added
        self.last_reply = input + output

    def add_reply(self, id: str | None, tokens: list[int], seen: Seen) -> None:
        """Each row of a reply states its tokens so far, so the largest count stands."""
        if id is None:
            self.add_tokens(*tokens)
        elif id in self.replies or seen.is_new(f"reply {id}"):
            earlier = self.replies.get(id, [0, 0, 0, 0])
            tokens = [*map(max, tokens, earlier)]
            self.add_tokens(*map(int.__sub__, tokens, earlier))
            self.last_reply = tokens[0] + tokens[1]
            _put(self.replies, id, tokens, _OPEN_REPLIES)

    # Turns

    def begin_turn(self) -> None:
        """The agent is at work. A row from before the last change is a repeated one."""
        if not self.in_turn and self.at >= self.since:
            self.in_turn, self.since = True, self.at

    def new_turn(self) -> None:
        """A prompt. What the turn before has left open will never end."""
        self.end_turn()
        self.begin_turn()

    def end_turn(self) -> None:
        """Whatever does not run in the background ends with it."""
        is_new = self.seen and self.seen.is_new(f"turn {self.at}")
        if is_new and self.at < self.latest - _DISORDER_S:  # No repeat, so the clock has gone back.
            self.since, self.latest = min(self.since, self.at), self.at
        if self.at < self.since:
            return
        if self.in_turn is not False:
            self.in_turn, self.since = False, self.at
        self.skill, self.questions = None, {}
        self._stop(background=False)

    def end_process(self) -> None:
        """The harness has exited, or has been started again."""
        self.end_turn()
        self._stop(background=True)

    def _stop(self, background: bool) -> None:
        for id in [id for id, call in self.calls.items() if call["background"] is background]:
            self.end_call(id, "stopped")
        self.stop_agents(background)

    def ask(self, id: str) -> None:
        _put(self.questions, id, self.at)

    # Tools

    def start_call(self, id: str, name: str, target: str | None, queued: bool = False) -> None:
        self.begin_turn()
        call = {"name": text(name) or "?", "target": target, "started": self.at}
        _put(self.calls, id, call | {"queued": queued, "background": False}, _MOST_COUNTED)

    def end_call(self, id: str, ending: Ending, goes_on_as: str | None = None) -> None:
        """`goes_on_as` is the id under which it runs on in the background."""
        self.questions.pop(id, None)
        call = self.calls.pop(id, None)
        if call and not call["background"]:
            endings = self.tools.get(call["name"], {})
            _put(self.tools, call["name"], endings | {ending: endings.get(ending, 0) + 1})
        if call and goes_on_as:
            self.calls[goes_on_as] = call | {"queued": False, "background": True}

    def use_skill(self, name: object) -> None:
        if skill := text(name):
            self.skill = skill
            self.skills.pop(skill, None)  # So that the latest is last.
            _put(self.skills, skill, None)

    # Subagents

    def start_agent(
        self, id: str, type: object, description: object, model: object, background: bool
    ) -> None:
        named = {"type": text(type), "description": text(description), "model": text(model)}
        state = {"started": self.at, "ended": None, "ending": None, "tokens": 0}
        _put(self.agents, id, named | state | {"background": background}, _MOST_COUNTED)

    def end_agent(self, id: str, ending: Ending, tokens: object = None) -> None:
        """The first word of its end stands, since harnesses repeat it. A presumed end gives way."""
        agent = self.agents.get(id)
        if not agent or (agent["ending"] and (ending == "stopped" or not agent.get("presumed"))):
            return
        tokens = count(tokens) or agent["tokens"]
        agent.update(ended=self.at, ending=ending, tokens=tokens, presumed=False)
        self.agents[id] = self.agents.pop(id)
        ended = [id for id, one in self.agents.items() if one["ending"]]
        for old in ended[:-_ENDED_AGENTS_KEPT]:
            del self.agents[old]

    def stop_agents(self, background: bool) -> None:
        for id in [id for id, agent in self.agents.items() if agent["background"] is background]:
            self.end_agent(id, "stopped")

    # Todos

    def set_todos(self, todos: Iterable[tuple[object, object]]) -> None:
        """The whole list, as each one's title and status."""
        listed, self.todos = [*todos], {}
        for number, (title, status) in enumerate(listed):
            self.set_todo(str(number), title, status)

    def set_todo(self, id: str, title: object, status: object) -> None:
        """A title or status that is not given stays as it is."""
        old_title, old_state = self.todos.get(id, ("", "pending"))
        state = _TODO_STATES.get(str(status), "pending") if status else old_state
        _put(self.todos, id, [text(title) or old_title, state], _MOST_COUNTED)
        if status in ("deleted", "cancelled"):
            del self.todos[id]
        self.todos_changed = self.at


def _put(entries: dict[str, Any], key: str, value: object, most: int = _MOST_ENTRIES) -> None:
    """Past `most` entries, the oldest goes."""
    if not isinstance(key, str):
        raise TypeError("an id is text")
    entries[key] = value
    if len(entries) > most:
        del entries[next(iter(entries))]
