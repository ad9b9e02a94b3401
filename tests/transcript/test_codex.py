"""The true states of Codex CLI's captures, and the scripts that a model may write."""

import json
import time

import pytest

from tests.transcript.sessions import Session, running, told

SHELL = "exec_command"
IDLE = {"state": "idle", "calls": []}
PLAN = [("Fix the greeting", "doing"), ("Run the tests", "pending")]
TEAM = {"job_short": "done", "job_wait": "stopped", "job_error": "failed", "job_ask": "done"}


def at(name, rows=None, state=None, **others):
    """`others` has the ends of the other threads' ids, and how many rows each has written."""
    session = Session(f"codex-{name}", rows)
    if state:
        session.payload["thread"]["agent"]["state"] = state
    for end, kept in others.items():
        (file,) = session.path.parent.glob(f"*{end[1:]}.jsonl")
        file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[:kept]))
    return session


def looking_at(session, end):
    (file,) = session.path.parent.glob(f"*{end}.jsonl")
    session.payload["thread"]["id"] = file.stem[-36:]
    return session


def response(**payload):
    return {"type": "response_item", "payload": payload}


def after(script, output=None):
    session = at("tools", 2, "working")
    session.append(response(type="custom_tool_call", call_id="c", name="exec", input=script))
    if output:
        session.append(response(type="custom_tool_call_output", call_id="c", output=output))
    return session.context()


# fmt: off
TRUTH = [
    ("tools", None, None, {
        **IDLE, "todos": PLAN, "done": {SHELL: 4, "apply_patch": 1, "update_plan": 1},
        "failed": {SHELL: 1}, "stopped": {SHELL: 2},
    }),
    ("tools", 28, "working", {"calls": [("apply_patch", "notes.txt")]}),
    # It is at an approval dialog, which looks like a running call.
    ("tools", 49, "working", {"state": "working", "calls": [(SHELL, "touch")]}),
    ("tools", 76, "working", {"state": "working", "calls": [(SHELL, "timeout")]}),
    ("tools", 91, "working", {"state": "working", "calls": [(SHELL, "tail")]}),
    ("tools", 94, "ready", IDLE),
    ("direct", None, None, {
        "state": "working", "calls": [(SHELL, "touch")], "todos": PLAN,
        "done": {SHELL: 2, "update_plan": 1}, "failed": {SHELL: 1},
    }),
    ("direct", 24, "working", {"calls": [("apply_patch", "notes.txt")]}),
    ("agents", None, None, {
        **IDLE, "todos": [], "agents": TEAM, "done": {"spawn_agent": 4, "interrupt_agent": 1},
    }),
    ("compaction", None, None, {**IDLE, "done": {SHELL: 1}, "stopped": {SHELL: 1}}),
    ("compaction", 28, "ready", IDLE),
    ("compaction", 59, "ready", IDLE),
    ("compaction", 66, "working", {"state": "working", "calls": [(SHELL, "tail")]}),
    ("compaction", 66, "ready", IDLE),
    ("fork", None, None, {**IDLE, "done": {SHELL: 1}, "agents": {}}),
]
# fmt: on


@pytest.mark.parametrize(("name", "rows", "state", "truth"), TRUTH)
def test_a_capture_tells_its_true_state(name, rows, state, truth):
    found = told(at(name, rows, state).context())
    assert {key: found[key] for key in truth} == truth


def test_nothing_is_shown_before_there_is_a_rollout():
    session = at("tools")
    session.path.unlink()
    assert session.rows() == []


def test_compactions_are_counted():
    counts = [at("compaction", rows).context().totals.compactions for rows in (28, 47, None)]
    assert counts == [0, 1, 2]


def test_agents_work_on_after_the_turn_and_one_fails_in_its_own_file_alone(monkeypatch):
    session = at("agents", 37, _658c76=15)
    monkeypatch.setattr(time, "time", lambda: session.now)
    ctx = session.context()
    assert running(ctx) == ["working", "job_wait"]
    assert {one.description: (one.status, one.tokens) for one in ctx.activity.agents} == {
        "job_short": ("done", 100_900),
        "job_wait": ("running", 50_450),
        "job_error": ("failed", None),
    }
    assert running(at("agents", 72, _9c8868=15).context()) == ["working", "job_ask"]


@pytest.mark.parametrize("rows", [26, 37])
def test_no_agent_or_call_outlives_a_kill_and_a_resume(rows):
    session = at("agents", rows, _658c76=15)
    session.payload["server"] = {"started": session.now}
    assert running(session.context()) == []
    session.append(json.loads(session.lines[38]))
    session.payload["thread"]["agent"]["state"] = "working"
    assert running(session.context()) == ["working"]


def test_an_agent_that_is_looked_at_shows_only_its_own_work():
    for name, end in (("agents", "0741cf"), ("fork", "5a81ce")):
        found = told(looking_at(at(name), end).context())
        assert (found["state"], found["done"], found["stopped"]) == ("idle", {SHELL: 1}, {})
    parent = told(looking_at(at("fork"), "7b70f4").context())
    assert (parent["done"][SHELL], parent["agents"]) == (2, {"job_short": "done"})


def test_a_server_that_starts_in_the_middle_of_a_turn_shows_its_tool():
    session = at("tools", 91, "working")
    session.payload["server"] = {"started": session.now}
    assert running(session.context()) == ["working", SHELL]


def test_a_question_waits_until_it_is_answered():
    session = at("tools", 2, "working")
    session.append(response(type="function_call", call_id="c", name="request_user_input"))
    assert session.context().activity.state == "waiting"
    session.append(response(type="function_call_output", call_id="c", output="Red"))
    assert running(session.context()) == ["working"]


@pytest.mark.parametrize(
    ("script", "call"),
    [
        ("await tools.exec_command({ workdir: 'a', cmd : 'make \\'x\\'' })", (SHELL, "make")),
        ("/* it's */ tools.exec_command({\n  cmd: `git log`})", (SHELL, "git")),
        ('tools.exec_command({cmd: "KEY=\\"a secret\\" curl"})', (SHELL, "curl")),
        ("tools.exec_command({cmd: `${secret} x`})", (SHELL, None)),
        ("tools.exec_command({cmd, justification: 'secret'})", (SHELL, None)),
        ("tools.exec_command({cmd: 'secret", (SHELL, None)),
        ("tools.mcp__notes__run({cmd: 'secret'})", ("mcp__notes__run", None)),
        ("x.match(/'/); 'tools.secret()'", ("exec", None)),
        (
            "const p = `*** Begin Patch\n*** Update File: a/b.js\n+tools.secret(\\`\\\\`;"
            "tools.apply_patch(p)",
            ("apply_patch", "b.js"),
        ),
    ],
)
def test_a_script_gives_a_tool_and_a_target_and_never_another_part_of_itself(script, call):
    assert told(after(script))["calls"] == [call]


@pytest.mark.parametrize(
    ("step", "output", "todos"),
    [
        ("'Café \"A\"'", "Script completed", [('Café "A"', "done")]),
        ("'A'", "Script failed", []),
        ("'A'", None, []),
        ("title", "Script completed", []),
    ],
)
def test_a_plan_counts_if_it_is_spelt_out_and_its_script_has_completed(step, output, todos):
    script = f"await tools.update_plan({{plan: [{{step: {step}, status: 'completed'}}]}})"
    assert told(after(script, output))["todos"] == todos
