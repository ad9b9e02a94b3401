"""Each capture's true state, at its end and at earlier points."""

import pytest

from tests.transcript.sessions import Session, told

IDLE = {"state": "idle", "calls": []}
SLOW = ("Bash", "sh")
TWO_AGENTS = {"Survey the code": "done", "Check the build": "done"}
TWO_TODOS = [("Fix the greeting", "done"), ("Run the tests", "doing")]
FOUR = ("Survey the code", "Check the build", "Doomed review", "Endless watch")
TASKS = ("Read the code", "Fix the greeting", "Run the tests")

# fmt: off
TRUTH = [
    ("claude-tools", None, {
        **IDLE, "mode": "default", "agents": {}, "skills": ["tidy"],
        "done": {
            "ToolSearch": 1, "TaskCreate": 4, "TaskUpdate": 6, "Read": 2, "Edit": 1, "Bash": 2,
            "Skill": 1, "mcp__notes__lookup": 1,
        },
        "failed": {"Bash": 1, "Read": 1},
        "todos": [*zip(TASKS, ("done", "done", "doing"), strict=True)],
    }),
    ("claude-tools", 86, {
        "state": "working", "calls": [SLOW],
        "todos": [*zip(TASKS, ("done", "doing", "pending"), strict=True)],
    }),
    ("claude-tools", 128, {"state": "idle", "calls": [SLOW]}),
    ("claude-agents", None, {
        **IDLE, "mode": "default", "todos": [], "failed": {},
        "done": {"Agent": 4, "ToolSearch": 1, "TaskStop": 1},
        "agents": dict(zip(FOUR, ("done", "done", "failed", "stopped"), strict=True)),
    }),
    ("claude-agents", 46, {"state": "working", "agents": dict.fromkeys(FOUR, "running")}),
    ("claude-agents", 70, {
        "agents": dict(zip(FOUR, ("done", "done", "failed", "running"), strict=True)),
    }),
    ("claude-foreground", None, {
        **IDLE, "mode": "default", "failed": {}, "agents": TWO_AGENTS,
        "done": {"ToolSearch": 1, "TodoWrite": 2, "Agent": 2, "Bash": 1},
        "todos": [("Survey", "done"), ("Report", "doing")],
    }),
    ("claude-foreground", 44, {"state": "working", "agents": {"Survey the code": "running"}}),
    ("claude-foreground", 61, {"calls": [SLOW], "agents": TWO_AGENTS}),
    ("claude-stops", None, {
        **IDLE, "mode": "acceptEdits", "todos": [], "done": {"Agent": 1}, "failed": {},
        "stopped": {"Bash": 4}, "agents": {"Orphaned watch": "stopped"},
    }),
    ("claude-stops", 28, {"state": "working", "calls": [SLOW]}),
    ("claude-stops", 43, {"calls": []}),
    ("claude-stops", 46, {**IDLE, "mode": "default"}),
    ("claude-stops", 83, {**IDLE, "agents": {"Orphaned watch": "stopped"}}),
    ("claude-streaming", None, {
        "calls": [], "mode": "default", "todos": [], "agents": {"Watch": "running"},
        "done": {"Bash": 2, "Read": 1, "Agent": 1},
    }),
    ("claude-streaming", 25, {"state": "working", "calls": [SLOW]}),
    ("claude-streaming", 60, IDLE),
    ("qwen-code", None, {
        **IDLE, "todos": TWO_TODOS, "agents": TWO_AGENTS, "skills": ["tidy"],
        "done": {
            "todo_write": 2, "read_file": 1, "edit": 1, "run_shell_command": 1, "agent": 2,
            "skill": 1, "tool_search": 1, "mcp__notes__lookup": 1,
        },
        "failed": {"run_shell_command": 1}, "stopped": {"run_shell_command": 1},
    }),
    ("qwen-code", 19, {"state": "working", "calls": [("run_shell_command", "sh")]}),
    ("copilot-cli", None, {
        **IDLE, "todos": TWO_TODOS, "agents": TWO_AGENTS,
        "done": {"sql": 2, "view": 1, "edit": 1, "bash": 1, "task": 2, "read_agent": 1},
        "failed": {"bash": 1}, "stopped": {"bash": 1},
    }),
    ("copilot-cli", 26, {"state": "working", "calls": [("bash", "sh")]}),
    ("grok", None, {
        **IDLE, "todos": TWO_TODOS, "agents": TWO_AGENTS,
        "done": {
            "todo_write": 2, "read_file": 1, "search_replace": 1, "run_terminal_command": 1,
            "spawn_subagent": 2,
        },
        "failed": {"run_terminal_command": 1}, "stopped": {"run_terminal_command": 1},
    }),
    ("grok", 12, {"state": "working", "calls": [("run_terminal_command", "sh")]}),
    ("kimi-code", None, {
        **IDLE, "todos": TWO_TODOS, "agents": TWO_AGENTS,
        "done": {"TodoList": 2, "Read": 1, "Edit": 1, "Bash": 1, "Agent": 2},
        "failed": {"Bash": 1}, "stopped": {"Bash": 1},
    }),
    ("kimi-code", 39, {"state": "working", "calls": [SLOW]}),
]
# fmt: on


@pytest.mark.parametrize(("name", "rows", "truth"), TRUTH)
def test_the_true_state(name, rows, truth):
    found = told(Session(name, rows).context())
    assert {key: found[key] for key in truth} == truth


# Each thread's input, cached and output tokens, from the mock API's own log.
TOKENS = {
    "claude-tools": [(208005, 192500, 665)],
    "claude-agents": [
        (156513, 146500, 473),
        (42819, 39500, 139),
        (31218, 29000, 98),
        (13605, 12500, 45),
    ],
    "claude-foreground": [(98742, 91000, 322), (40815, 37500, 135), (32721, 30500, 101)],
    "claude-stops": [(83634, 77000, 274), (15609, 14500, 49)],
    "claude-streaming": [(67023, 61500, 223), (16110, 15000, 50)],
    "qwen-code": [(214017, 198500, 677), (33723, 31500, 103), (37731, 35500, 111)],
    "copilot-cli": [(161178, 149000, 518), (30717, 28500, 97), (34725, 32500, 105)],
    "kimi-code": [(161679, 149500, 519), (30717, 28500, 97), (34224, 32000, 104)],
}


@pytest.mark.parametrize("name", TOKENS)
def test_totals_include_subagents(name):
    totals = Session(name).context().totals
    assert [totals.input, totals.cached, totals.output] == [
        *map(sum, zip(*TOKENS[name], strict=True))
    ]


@pytest.mark.parametrize(
    ("name", "description", "kind", "model", "tokens"),
    [
        ("claude-agents", "Survey the code", "Explore", "claude-haiku-5-5", 15658),
        ("claude-agents", "Check the build", "general-purpose", "claude-opus-5-6", 18168),
        ("claude-agents", "Doomed review", "general-purpose", "claude-opus-5-6", None),
        ("claude-agents", "Endless watch", "general-purpose", "claude-opus-5-6", 13650),
        ("claude-foreground", "Survey the code", "Explore", "claude-haiku-5-5", 14152),
        ("claude-foreground", "Check the build", "general-purpose", "claude-opus-5-6", 16662),
        ("claude-streaming", "Watch", "general-purpose", "claude-opus-5-6", 16160),
        ("qwen-code", "Check the build", "general-purpose", "qwen3-coder-plus", 37842),
        ("copilot-cli", "Check the build", "general-purpose", "mock-model", 34830),
        ("grok", "Check the build", "general-purpose", "mock", 19674),
        ("kimi-code", "Check the build", "coder", None, 17666),
    ],
)
def test_an_agents_tokens_are_its_harnesss_own_figure(name, description, kind, model, tokens):
    agents = Session(name).context().activity.agents
    agent = next(one for one in agents if one.description == description)
    assert (agent.type, agent.model, agent.tokens) == (kind, model, tokens)


def test_claude_code_waits_at_a_permission_prompt():
    session = Session("claude-stops", 43).process_says("session-state-prompt.json")
    assert session.rows() == ["waiting for you 0s"]


def test_a_skill_is_in_use_until_its_turn_ends():
    skills = [Session("claude-tools", rows).context().activity.skill for rows in (96, 97, 124, 128)]
    assert skills == [None, "tidy", "tidy", None]


def test_grok_is_followed_before_it_names_its_transcript(home):
    session = Session("grok", 12)
    session.payload["cwd"] = session.payload["workspace"]["current_dir"] = "/home/user/project"
    del session.payload["transcript_path"]
    assert told(session.context())["calls"] == [("run_terminal_command", "sh")]
