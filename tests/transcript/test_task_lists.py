"""Claude Code's tasks, which subagents and other sessions change too."""

import os

import pytest

from tests.support import write
from tests.transcript.sessions import Session
from tests.transcript.test_transcript import call, reply
from tests.transcript.test_work_that_goes_on import returned

TODOS = 'stack = ["todos"]'
ID = "de97da48-5fe2-48fe-98f5-c6944b6e4092"
EMPTY_REMINDER = {"type": "attachment", "attachment": {"type": "task_reminder", "content": []}}


@pytest.fixture
def session():
    """Its transcript has made three tasks, and finished none."""
    return Session("claude-background", 19)


def files(session, name, *statuses, age=0):
    folder = f"{session.harness.folder()}/tasks/{name}"
    write(f"{folder}/.lock", "")
    for id, status in enumerate(statuses, 1):
        write(f"{folder}/{id}.json", {"subject": f"Task {id}", "status": status})
    os.utime(folder, (session.now - age,) * 2)
    return folder


def finish(session, *ids):
    for id in ids:
        changed = {"taskId": id, "statusChange": {"to": "completed"}}
        session.append(*returned(f"u{id}", "TaskUpdate", changed))


def test_a_shared_list_is_counted_whole(session, monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_TASK_LIST_ID", "my list/é.1_a")
    finish(session, "1", "2", "3")
    files(session, "my-list---1_a", "completed", "in_progress", "pending", "pending")
    assert session.rows(TODOS) == ["Task 2 1/4"]


@pytest.mark.parametrize("name", [ID, "session-de97da48"], ids=["its own", "a team's"])
def test_tasks_that_a_subagent_finishes_are_done_with_no_new_row(session, name):
    files(session, name, "pending", "pending", "pending")
    assert session.rows(TODOS) == ["todos 0/3"]
    files(session, name, "completed", "completed", "pending")
    assert session.rows(TODOS) == ["todos 2/3"]


def test_a_damaged_or_half_written_task_is_skipped(session):
    folder = files(session, ID, "completed", "pending")
    write(f"{folder}/3.json", '{"subject": "Cut')
    write(f"{folder}/2.json.tmp.1", {"status": "pending"})
    os.utime(folder, (session.now,) * 2)
    assert session.rows(TODOS) == ["todos 1/2"]


def test_a_list_whose_files_are_gone_is_shown_only_if_it_was_just_finished(session):
    files(session, ID)
    assert session.rows(TODOS) == []
    finish(session, "1", "2", "3")
    assert session.rows(TODOS) == ["all done 3/3"]


@pytest.mark.parametrize("rows", [returned("l", "TaskList", {"tasks": []}), [EMPTY_REMINDER]])
def test_a_list_that_claude_says_is_empty_takes_no_row(session, rows):
    files(session, ID, "pending", age=60)
    assert session.rows(TODOS) == ["todos 0/1"]
    assert session.append(*rows).rows(TODOS) == []


def test_hundreds_of_todos_are_all_counted(session):
    statuses = ["completed"] * 20 + ["pending"] * 230
    todos = [{"content": "One", "status": status} for status in statuses]
    session.append(reply("m", call("w", "TodoWrite", todos=todos)))
    assert session.rows(TODOS) == ["todos 20/250"]
    files(session, ID, *statuses, "completed")
    assert session.rows(TODOS) == ["todos 21/251"]
