"""What the plugins make of their harnesses' captured states and events. Only Node is run.

`captures/` has opencode's state at a prompt, at a subagent's prompt and at the end, and pi's events.
"""

import json
import subprocess
from pathlib import Path

import pytest

from slotline.bridges import PLUGINS
from slotline.harnesses.activity_report import shaped
from slotline.transcript.reported import reported_activity
from tests.e2e import install
from tests.test_privacy import ARGUMENTS, MARKER, PROMPT

# The calls of a captured state are not divided by reply, so they all go in its last one.
OPENCODE = """
const find = (state, id) => [state, ...state.children].find((one) => one.id === id);
const shapes = {
  1: (state) => (id) => sessionOfVersion1({
    part: () => find(state, id).calls.map(({ tool, ...rest } ) => ({ type: "tool", tool, state: rest })),
    session: {
      get: () => undefined,
      messages: () => [{ id: "a", role: "assistant", ...find(state, id).reply }],
      status: () => find(state, id).status,
      permission: () => find(state, id).permissions,
      question: () => find(state, id).questions,
      todo: () => find(state, id).todos,
    },
  }, id),
  2: (state) => (id) => sessionOfVersion2({
    session: {
      get: () => find(state, id).session,
      message: { list: () => [{ id: "a", type: "assistant", ...find(state, id).reply, content: find(state, id).calls }] },
      status: () => find(state, id).status,
      permission: { list: () => find(state, id).permissions },
      form: { list: () => find(state, id).questions },
    },
  }, id),
};
const performance = { timeOrigin: given.process_started };
return activityOf(given.state.id, shapes[given.version](given.state));
"""
PI = """
const entries = [];
for (const event of given) {
  Date.now = () => 1000 * event.t;
  track(event);
  if (event.result) entries.push({ message: { ...event, ...event.result, role: "toolResult" } });
}
return activityOf(entries, given.at(-1).idle);
"""


def run(part, body, given):
    """What `body` returns, with that part of a plugin in scope."""
    install.require_installed()
    source = "".join(Path(PLUGINS, name).read_text() for name in ("activity.js", part))
    script = f"""
        function quietly(action) {{ try {{ return action(); }} catch {{}} }}
        console.log(JSON.stringify(((given) => {{ {source} {body} }})({json.dumps(given)})));"""
    done = subprocess.run([install.NODE], input=script, env={}, capture_output=True, text=True)
    assert not done.stderr
    return json.loads(done.stdout)


def captured(name):
    lines = (Path(__file__).parent / f"captures/{name}.jsonl").read_text("utf-8").splitlines()
    return [*map(json.loads, lines)]


def of_opencode(version, state, process_started=0):
    given = {"version": version, "state": state, "process_started": process_started}
    return run("opencode_activity.js", OPENCODE, given)


def told(sent):
    """The state, the running calls, each tool's counts, and the agents' states."""
    activity = reported_activity(shaped(sent["activity"]), 2e9, past=False)
    return (
        activity.state,
        [(call.name, call.target) for call in activity.calls],
        {one.name: (one.done, one.failed, one.stopped) for one in activity.tools},
        [one.status for one in activity.agents],
    )


ONCE = (1, 0, 0)
BOTH = {"todowrite": ONCE, "write": ONCE}


@pytest.mark.parametrize(
    ("version", "row", "state", "tools", "agents"),
    [
        (1, 0, "waiting", BOTH | {"bash": (3, 1, 0)}, []),
        (1, 1, "waiting", BOTH | {"bash": (4, 1, 2), "task": ONCE}, ["running", "done"]),
        (1, 2, "idle", BOTH | {"bash": (4, 1, 2), "task": (2, 0, 0), "question": ONCE}, ["done"] * 2),
        (2, 0, "waiting", {"shell": ONCE}, []),
        (2, 1, "waiting", {"shell": (2, 0, 2), "subagent": ONCE}, ["running", "done"]),
        (2, 2, "idle", {"shell": (2, 0, 2), "subagent": (2, 0, 0), "question": ONCE}, ["done"] * 2),
    ],
)  # fmt: skip
def test_opencodes_captured_states(version, row, state, tools, agents):
    sent = of_opencode(version, captured(f"opencode-{version}")[row]["state"])
    assert told(sent) == (state, [], tools, agents)
    titles = [todo["title"] for todo in sent["activity"].get("todos", [])]
    assert titles == (["Fix the greeting", "Run the tests"] if version == 1 else [])


def test_a_call_that_a_killed_opencode_left_does_not_run_in_the_next_turn():
    state = captured("opencode-1")[1]["state"]["children"][1] | {"permissions": []}
    assert told(of_opencode(1, state))[:2] == ("working", [("bash", "touch")])
    assert told(of_opencode(1, state, process_started=2e12))[:2] == ("working", [])


def test_a_subagent_that_outlives_its_call_keeps_opencode_working():
    state = captured("opencode-2")[2]["state"]
    state["children"][0]["status"] = "running"
    assert told(of_opencode(2, state))[::3] == ("working", ["running", "done"])


def test_a_damaged_call_of_opencodes_is_skipped():
    state = captured("opencode-2")[0]["state"]
    state["calls"] += [None, {"type": "tool"}, {"type": "tool", "name": "x", "time": {"ran": 1}}]
    assert told(of_opencode(2, state)) == ("waiting", [], {"shell": ONCE}, [])


@pytest.mark.parametrize(
    ("rows", "state", "calls", "counts"),
    [
        (1, "idle", [], None),
        (2, "working", [], None),
        (6, "working", [], None),  # It is not idle until it has settled.
        (7, "idle", [], None),
        (9, "working", [("bash", "timeout")], None),
        (11, "working", [], ONCE),
        (12, "waiting", [], ONCE),
        (14, "working", [], (1, 0, 1)),  # Refused,
        (18, "idle", [], (1, 0, 2)),  # and interrupted.
        (21, "idle", [], (1, 0, 2)),
    ],
)
def test_pis_captured_events(rows, state, calls, counts):
    sent = run("pi_activity.js", PI, captured("pi")[:rows])
    assert told(sent) == (state, calls, {"bash": counts} if counts else {}, [])


def test_no_prompt_argument_or_output_is_passed_on():
    given = {"command": ARGUMENTS["command"], "path": ARGUMENTS["file"], "url": ARGUMENTS["url"]}
    given |= {"prompt": PROMPT, "content": MARKER}
    names = ("bash", "read", "webfetch", "subagent", "other")
    output = {"content": [{"text": MARKER}], "error": MARKER, "metadata": {"output": MARKER}}
    state = captured("opencode-2")[0]["state"] | {"permissions": []}
    state["calls"] = [
        {"type": "tool", "name": name, "time": {"ran": 1}, "state": {"status": status, "input": given, **output}}
        for name in names
        for status in ("running", "error")
    ]  # fmt: skip
    start = {"t": 1, "type": "tool_execution_start", "args": given, "result": output}
    events = [start | {"toolCallId": name, "toolName": name} for name in names]
    for sent in (of_opencode(2, state), run("pi_activity.js", PI, events)):
        assert told(sent)[1][:3] == [("bash", "curl"), ("read", "a.py"), ("webfetch", None)]
        assert MARKER not in json.dumps(sent)


def test_a_target_is_never_another_part_of_the_argument():
    cases = [
        ("bash", 'cd "my app" && CI=1 ./bin/pytest -x', "pytest"),
        ("bash", "cd $(pwd) && ls", None),
        ("bash", f'KEY="a {MARKER} b" curl', None),
        ("bash", f"KEY=a\\ {MARKER} curl", None),
        ("bash", f"KEY=a/{MARKER}", None),
        ("bash", f'"{MARKER}" | docker login', None),
        ("bash", f"# {MARKER}\nls", None),
        ("bash", 7, None),
        ("read", "C:\\icons\\logo@2x.png", "logo@2x.png"),
        ("read", f"example.com/a.png?token={MARKER}", None),
        ("read", f"bob:1/{MARKER}@example.com", None),
        ("webfetch", f"https://example.com:8443/{MARKER}", "example.com"),
        ("webfetch", f"https://{MARKER}#1@example.com/", None),
        ("webfetch", f"https://bob:{MARKER}@example.com/", None),
    ]
    body = "return given.map(([name, it]) => targetOf(name, { command: it, path: it, url: it }));"
    assert run("pi_activity.js", body, cases) == [target for *_, target in cases]
