"""A call has returned and its work goes on: it runs until it ends, and then stays ended."""

import pytest

from tests.transcript.sessions import Session, running, told
from tests.transcript.test_transcript import call, reply

PROMPT = {"type": "user", "message": {"content": "Go on"}}
TURN_OVER = {"type": "system", "subtype": "turn_duration"}


def returned(id, name, details):
    result = {"content": [{"type": "tool_result", "tool_use_id": id}]}
    return reply(id, call(id, name)), {"type": "user", "message": result, "toolUseResult": details}


def notice(task, body):
    content = f"<task-notification><task-id>{task}</task-id>{body}</task-notification>"
    return {"type": "queue-operation", "operation": "enqueue", "content": content}


@pytest.mark.parametrize(
    ("first", "end", "shown"),
    [
        pytest.param(22, 25, "Do two tasks", id="a resumed agent"),
        pytest.param(34, 42, "Monitor", id="a monitor"),
        pytest.param(51, 54, "review", id="a workflow"),
        pytest.param(62, 65, "tidy", id="a forked skill"),
        pytest.param(72, 74, "Help out", id="a teammate"),
        pytest.param(78, 84, "Help out", id="a teammate with more work"),
    ],
)
def test_it_runs_from_its_result_to_the_word_of_its_end(first, end, shown):
    session = Session("claude-background", 0)
    for rows in range(first, end):
        assert shown in running(session.play(rows).context())
    ctx = session.play(end).context()
    assert shown not in running(ctx) and set(told(ctx)["agents"].values()) == {"done"}


def test_a_teammate_and_a_forked_skill_have_their_tokens_with_no_search_at_each_render(monkeypatch):
    session = Session("claude-background", 73)
    session.rows()
    monkeypatch.setattr("os.walk", None)
    tokens = {one.description: one.tokens for one in session.context().activity.agents}
    assert (tokens["Help out"], tokens["tidy"]) == (50450, 50450)


def test_a_forked_skill_that_was_waited_for_is_over():
    rows = returned("s", "Skill", {"status": "forked", "agentId": "a1", "commandName": "tidy"})
    assert running(Session("claude-background", 20).append(*rows, TURN_OVER).context()) == []


@pytest.mark.parametrize(("rows", "shown"), [(53, "review"), (73, "Help out")])
def test_claudes_count_of_agents_leaves_out_workflows_and_teammates(rows, shown):
    assert shown in running(Session("claude-background", rows).append(TURN_OVER).context())


def test_a_monitors_output_cannot_end_it():
    event = notice("bmaadrynn", "<event><status>failed</status></event>")
    assert running(Session("claude-background", 36).append(event).context()) == ["Monitor"]


@pytest.mark.parametrize("said", ["I am no idle_notification", '{"type":"task_completed"}'])
def test_a_teammates_other_messages_do_not_end_it(said):
    content = f'<teammate-message teammate_id="helper">\n{said}\n</teammate-message>'
    session = Session("claude-background", 73)
    assert "Help out" in running(
        session.append(PROMPT | {"message": {"content": content}}).context()
    )


def test_an_agent_that_is_no_longer_listed_can_be_resumed():
    rows = returned("m", "SendMessage", {"resumedAgentId": "old"})
    session = Session("claude-background", 20).append(*rows)
    assert session.context().subagents == 1
    assert session.append(notice("old", "<status>completed</status>")).context().subagents == 0


@pytest.mark.parametrize(("name", "rows"), [("claude-tools", 128), ("claude-agents", 46)])
def test_work_with_no_notice_stays_ended_at_the_next_prompt(name, rows):
    session = Session(name, rows)
    assert set(running(session.context())) - {"working"}
    assert running(session.process_says(status="idle").context()) == []
    session.append(PROMPT).process_says(status="busy")
    assert running(session.context()) == ["working"]


def test_a_notice_that_comes_after_claude_is_idle_still_tells_how_it_ended():
    session = Session("claude-agents", 46).process_says(status="idle")
    assert set(told(session.context())["agents"].values()) == {"stopped"}
    assert told(session.play(70).context())["agents"]["Doomed review"] == "failed"


def test_a_preview_ends_nothing_for_the_bar():
    session = Session("claude-tools", 128)
    session.now += 4000
    assert running(session.context(preview=True)) == []
    assert running(session.process_says(status="shell").context()) == ["Bash"]


def test_hundreds_of_running_agents_and_commands_are_all_counted():
    session = Session("claude-tools", 0).append(PROMPT)
    for n in range(500):
        session.append(
            *returned(f"a{n}", "Agent", {"status": "async_launched", "agentId": f"agent{n}"}),
            *returned(f"b{n}", "Bash", {"backgroundTaskId": f"shell{n}"}),
        )
    activity, agents = session.rows(columns=300)
    assert "Bash in background +499" in activity and agents.endswith("+497")
