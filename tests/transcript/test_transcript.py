"""The reader: only new bytes, in any pieces, of a file that may be damaged, and nothing private."""

import json
import random
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slotline import harnesses
from slotline.system import cache
from slotline.transcript import dialects, targets
from tests.support import configure, eventually, ok, render, write
from tests.transcript.sessions import NAMES, Session, told

SECRET = "hunter2"


def summary_of(session):
    return vars(session.context().sources.transcript().summary)


def forget():
    shutil.rmtree(cache.path("transcripts"), ignore_errors=True)


def all_that_is_cached():
    return b"".join(file.read_bytes() for file in Path(cache.path("")).rglob("*") if file.is_file())


def reply(id, *blocks, **usage):
    return {"type": "assistant", "message": {"id": id, "usage": usage, "content": blocks}}


def call(id, name, **given):
    return {"type": "tool_use", "id": id, "name": name, "input": given}


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=8)
@given(st.data())
def test_reading_in_any_pieces_gives_what_reading_whole_does(name, data):
    session = Session(name)
    whole = session.path.read_bytes()
    forget()
    expected = summary_of(session), told(session.context()), session.context().totals.input
    forget()
    session.path.write_bytes(b"")
    ends = [len(b"".join(session.lines[:rows])) for rows in range(1, len(session.lines))]
    places = st.integers(1, len(whole)) | st.sampled_from([*ends, *(end - 1 for end in ends)])
    for cut in [*sorted(data.draw(st.sets(places, max_size=25))), len(whole)]:
        with session.path.open("ab") as file:
            file.write(whole[file.tell() : cut])
        assert session.context().sources.transcript().summary
    assert (
        summary_of(session),
        told(session.context()),
        session.context().totals.input,
    ) == expected


@pytest.mark.parametrize("name", NAMES)
def test_unknown_and_broken_rows_cost_nothing(name):
    session = Session(name)
    expected = told(session.context())
    junk = b'not json\n\n[1]\n{"type":"new"}\n{"type":7}\n\xff\xfe\n{"type":"user","mess\n'
    write(session.path, b"\xef\xbb\xbf" + junk.join(session.lines).replace(b"\n", b"\r\n"))
    assert told(session.context()) == expected


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=15)
@given(st.integers())
def test_a_field_of_the_wrong_type_never_breaks_the_bar(name, seed):
    def spoilt(value):
        if generator.random() < 0.04:
            return generator.choice([None, [], {}, "", "x", -1, 1e300, True, [[]], {"id": {}}])
        if isinstance(value, dict):
            return {key: spoilt(item) for key, item in value.items()}
        return [*map(spoilt, value)] if isinstance(value, list) else value

    generator = random.Random(seed)
    session = Session(name, 0)
    session.append(
        *(spoilt(json.loads(line)) for line in session.lines[: generator.randrange(140)])
    )
    assert "doctor" not in "".join(
        session.rows('stack = ["activity", "subagents", "todos", "usage"]')
    )


@pytest.mark.parametrize("name", NAMES)
def test_a_bom_crlf_and_bytes_that_are_no_utf8_change_nothing(name):
    session = Session(name)
    expected = told(session.context()), session.context().totals.input
    damaged = session.path.read_bytes().replace(b"\n", b"\r\n").replace(b"job-", b"job\xff\xc3")
    session.path.write_bytes(b"\xef\xbb\xbf" + damaged)
    assert (told(session.context()), session.context().totals.input) == expected


def test_a_missing_file_is_unknown():
    session = Session("claude-tools")
    assert session.context().activity.state == "idle"
    session.path.unlink()
    ctx = session.context()
    assert (ctx.activity.state, ctx.totals.input, ctx.subagents, session.rows()) == (None,) * 3 + (
        [],
    )


@pytest.mark.parametrize("first", ["claude-stops", "claude-tools"], ids=["longer", "shorter"])
def test_a_file_that_is_written_anew_in_place_is_read_again(first):
    other = Session("claude-agents")
    expected = summary_of(other)
    session = Session(first)
    summary_of(session)
    write(session.path, other.path.read_bytes())
    assert summary_of(session) == expected


def test_rows_that_are_repeated_much_later_count_once():
    session = Session("claude-tools")
    session.append(*(reply(f"m{number}", input_tokens=10) for number in range(100)))
    session.append({"type": "system", "subtype": "compact_boundary", "uuid": "one"})
    session.append({"type": "system", "subtype": "turn_duration"})
    before, rows = session.context(), session.path.read_bytes()
    expected = told(before), before.totals.input, 1
    write(session.path, rows * 2)
    after = session.context()
    assert (told(after), after.totals.input, after.totals.compactions) == expected


def test_a_cache_that_has_lost_its_ids_starts_over():
    session = Session("claude-tools")
    expected = session.context().totals.input
    next(Path(cache.path("transcripts")).glob("*.seen")).unlink()
    write(session.path, session.path.read_bytes() * 2)
    assert session.context().totals.input == expected


def test_a_reply_that_a_subagent_has_inherited_counts_once():
    session = Session("claude-tools", 0).append(reply("shared", input_tokens=100))
    rows = (reply("shared", input_tokens=100), reply("own", input_tokens=7))
    agent = session.path.with_suffix("") / "subagents/workflow/agent-1.jsonl"
    write(agent, "".join(json.dumps(row | {"isSidechain": True}) + "\n" for row in rows))
    assert session.context().totals.input == 107


def test_activity_follows_its_agents_files_and_looks_at_no_others(monkeypatch):
    session = Session("claude-streaming")
    (file,) = session.path.with_suffix("").glob("subagents/*.jsonl")
    (before,) = session.context().activity.agents
    row = reply("later", input_tokens=7)
    row["message"]["model"] = "another-model"
    write(file, file.read_text() + json.dumps(row) + "\n")
    monkeypatch.setattr("os.walk", None)
    (after,) = session.context().activity.agents
    assert before.model != after.model == "another-model"


def test_a_subagents_long_backlog_is_left_to_the_background():
    session = Session("claude-tools", 0).append(reply("main", input_tokens=100))
    rows = [{"padding": "x" * 100_000}] * 40 + [reply("own", input_tokens=7)]
    agent = session.path.with_suffix("") / "subagents/agent-1.jsonl"
    write(agent, "".join(json.dumps(row) + "\n" for row in rows))
    assert session.context().totals.input is None
    assert eventually(lambda: session.context().totals.input) == 107


def test_many_small_files_of_subagents_are_left_to_the_background():
    session = Session("claude-tools", 0).append(reply("main", input_tokens=7))
    for number in range(250):
        row = json.dumps(reply(f"r{number}", input_tokens=1))
        write(session.path.with_suffix("") / f"subagents/agent-{number}.jsonl", f"{row}\n")
    assert session.context().totals.input is None
    assert eventually(lambda: session.context().totals.input) == 257


def test_what_is_kept_does_not_grow_with_the_session():
    session, sizes = Session("claude-tools", 0).append(reply("first")), []
    for start in (1000, 2000):
        for number in range(start, start + 300):
            calls = call(f"a{number}", "Agent"), call(f"t{number}", f"tool{number}")
            session.append(
                reply(f"m{number}", *calls), {"type": "user", "message": {"content": "go"}}
            )
        summary_of(session)
        sizes.append(len(json.dumps(summary_of(session))))
    assert sizes[1] - sizes[0] < 10


def test_no_argument_or_prompt_reaches_the_bar_or_the_cache():
    calls = {
        "Bash": {"command": f"KEY={SECRET} curl -u {SECRET}", "description": SECRET},
        "Grep": {"pattern": SECRET, "path": SECRET},
        "Write": {"file_path": f"/{SECRET}/a.py", "content": SECRET},
        "WebFetch": {"url": f"https://u:{SECRET}@example.com/{SECRET}", "prompt": SECRET},
        "Agent": {"description": "Look", "prompt": SECRET},
        "Skill": {"skill": "tidy", "args": SECRET},
        "mcp__db__run": {"command": SECRET, "file_path": SECRET, "url": SECRET},
    }
    session = Session("claude-tools", 0).append(
        {"type": "user", "message": {"content": SECRET}},
        reply("m", *(call(name, name, **given) for name, given in calls.items())),
    )
    found = [target for _, target in told(session.context())["calls"]]
    assert found == ["curl", None, "a.py", "example.com", None, None, None]
    kept = all_that_is_cached()
    assert b"example.com" in kept and SECRET.encode() not in kept


@pytest.mark.parametrize("name", NAMES)
def test_nothing_private_of_a_capture_is_kept(name):
    session = Session(name, 0)
    for rows in range(1, len(session.lines), 3):
        kept = json.dumps(summary_of(session.play(rows)))
        assert [one for one in ("job-", "slow.sh", "/home/user", "hello") if one in kept] == []


@pytest.mark.parametrize("name", ["copilot-cli", "grok"])
def test_a_session_that_is_named_by_its_prompt_is_drawn_and_not_cached(name):
    configure('stack = ["me:x"]\nlines."me:x" = ["session/name"]')
    assert SECRET in render(Session(name).payload | {"session_name": SECRET}, name)
    assert SECRET.encode() not in all_that_is_cached()
    assert "(session name)" in ok("preview", name)


def test_no_file_that_holds_a_key_is_opened(home):
    claude = Session("claude-stops", 28).process_says(pid=7, status="busy")
    qwen = Session("qwen-code", 54)
    keys = [
        write(home / name, "{}") for name in (".claude/sessions/7.key", ".qwen/sessions/7.json")
    ]
    opened, listening = [], [True]
    sys.addaudithook(lambda event, args: listening and event == "open" and opened.append(args[0]))
    claude.rows(), qwen.rows()
    listening.clear()
    paths = {Path(path) for path in opened if isinstance(path, str)}
    assert home / ".claude/sessions/7.json" in paths and paths.isdisjoint(keys)


@pytest.mark.parametrize(
    ("command", "program"),
    [
        ("/usr/bin/python3.11 -c 'x'", "python3.11"),
        (f'A=1 TOKEN="a {SECRET}" npm test', "npm"),
        (f"TOKEN=a\\ {SECRET} npm test", "npm"),
        (f"cd /{SECRET} && make all", "make"),
        ('"C:\\Program Files\\Git\\git.exe" log', "git.exe"),
        (f"ls|grep {SECRET}", "ls"),
        (f"cat<<EOF\n{SECRET}\nEOF", "cat"),
        (f"TOKEN=$(echo {SECRET}) curl", None),
        (f"TOKEN=`echo {SECRET}` curl", None),
        (f"TOKEN=$'a\\' {SECRET} ' curl", None),
        (f'TOKEN="$(echo " {SECRET} ")" curl', None),
        (f"A=(one {SECRET}) curl", None),
        (f"A+={SECRET}/{SECRET} curl", None),
        (f'$env:KEY="a/{SECRET}"; curl', None),
        (f"https://example.com/{SECRET}", None),
        (f"# {SECRET}\nls", None),
        (f"cd src # first; {SECRET}\nls", None),
        (f'"{SECRET}" | docker login --password-stdin', None),
        (f"'a/{SECRET}' > key.txt", None),
        (f"cd '{SECRET}' && git commit -m '#1'", "git"),
        (f"<{SECRET} cat", None),
        (f'TOKEN="never closed {SECRET}', None),
        ("", None),
    ],
)
def test_a_commands_target_is_its_program_or_nothing(command, program):
    assert targets.program(command) == program


@pytest.mark.parametrize(
    ("url", "host"),
    [
        (f"https://me:{SECRET}@example.com:8080/{SECRET}?{SECRET}", "example.com"),
        (f"example.com?key={SECRET}", "example.com"),
        ("https://example.com/@someone", "example.com"),
        (f"https://{SECRET}:12/34@example.com", None),
        (f"find me {SECRET}", None),
    ],
)
def test_a_urls_target_is_its_host_or_nothing(url, host):
    assert targets.host(url) == host


@given(st.datetimes(datetime(1971, 1, 1), datetime(2200, 1, 1), timezones=st.just(UTC)))
def test_times_are_read_as_datetime_reads_them(moment):
    written = moment.isoformat(timespec="microseconds").replace("+00:00", "Z")
    assert dialects.time_in(written) == pytest.approx(moment.timestamp(), abs=1e-3)


def test_each_harness_that_records_anything_has_a_dialect_and_a_capture():
    recording = {one for one in harnesses.every() if one.recorded}
    assert recording == {Session(name).harness for name in NAMES}
