"""A made-up session's activity, for a preview before there is a real one."""

from slotline.transcript.activity import Activity, summarised
from slotline.transcript.dialects import Process
from slotline.transcript.summary import Summary

_TODOS = ("Read the parser", "Split the tokenizer", "Run the tests", "Update the docs")
# Each one's type, description, model, age in seconds, and tokens.
_AGENTS = (
    ("Explore", "Find the callers", "Small Model", 48, 16_200),
    ("reviewer", "Check the diff", "Sample Model", 21, 9_400),
    ("Explore", "List the fixtures", "Small Model", 9, 3_100),
    ("tester", "Try odd input", "Sample Model", 4, 1_200),
)


def sample_activity(scenario: str, now: float) -> Activity:
    """A turn in full swing. A "busy" one has more of everything, and a failure."""
    if scenario == "new session":
        return Activity()
    summary, busy = Summary(), scenario == "busy"
    summary.move_to(now - 95)
    summary.begin_turn()
    summary.use_skill("refactor")
    summary.set_todos(zip(_TODOS, ("done", "done", "in_progress", "pending"), strict=True))
    summary.tools = {"Read": {"done": 12}, "Edit": {"done": 4}, "Bash": {"done": 3}}
    if busy:
        summary.tools |= {
            "Bash": {"done": 7, "failed": 1},
            "Grep": {"done": 5},
            "Write": {"done": 1},
        }
    for kind, description, model, age, tokens in _AGENTS[: None if busy else 1]:
        summary.move_to(now - age)
        summary.start_agent(description, kind, description, model, background=True)
        summary.agents[description]["tokens"] = tokens
    summary.move_to(now - 12)
    summary.start_call("call", "Bash", "pytest")
    return summarised(summary, [*summary.agents.values()], Process(), 0, now)
