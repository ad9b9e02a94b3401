"""No prompt, tool argument, password or variable is shown, or written to any file."""

import json
import shutil
from pathlib import Path

import pytest

from slotline import harnesses
from slotline.config.edits import presets
from slotline.render import main
from slotline.session.old_caches import remove_old_caches
from slotline.system import cache, paths
from slotline.transcript import targets
from slotline.vcs.git.remote import locate
from tests.sdk.support import connector, findings
from tests.support import (
    LAUNCHER,
    PAYLOADS,
    bar,
    configure,
    eventually,
    give_line,
    is_ours,
    ok,
    our_folder,
    payload,
    plain,
    render,
    run_line,
)
from tests.transcript.sessions import NAMES, Session

MARKER = "hunter2"
PROMPT = f'{MARKER} is my "password",\nand so is {MARKER}'
URL = f"https://bob:P@{MARKER}#1@example.com/{MARKER}"
# A cache as an earlier release wrote it, for sessions whose prompt and password were the marker.
OLD_CACHE = Path(__file__).parent / "session/cache-format-1"

# Where each harness that keeps a transcript has a prompt in it, and how it records a tool's call.
PROMPT_ROWS = {
    "claude": {"type": "user", "message": {"content": PROMPT}},
    "qwen-code": {"type": "user", "message": {"parts": [{"text": PROMPT}]}},
    "copilot-cli": {"type": "user.message", "data": {"content": PROMPT}},
    "kimi-code": {"type": "turn.prompt", "input": [{"text": PROMPT}]},
    "grok": {"params": {"update": {"sessionUpdate": "user_message_chunk", "content": PROMPT}}},
    "codex": {"type": "response_item", "payload": {"type": "message", "content": PROMPT}},
}
CALL_ROWS = {
    "claude": lambda id, name, given: {
        "type": "assistant",
        "message": {"content": [{"type": "tool_use", "id": id, "name": name, "input": given}]},
    },
    "qwen-code": lambda id, name, given: {
        "type": "assistant",
        "message": {"parts": [{"functionCall": {"id": id, "name": name, "args": given}}]},
    },
    "copilot-cli": lambda id, name, given: {
        "type": "tool.execution_start",
        "data": {"toolCallId": id, "toolName": name, "arguments": given},
    },
    "kimi-code": lambda id, name, given: {
        "type": "context.append_loop_event",
        "event": {"type": "tool.call", "toolCallId": id, "name": name, "args": given},
    },
    "grok": lambda id, name, given: {
        "params": {
            "update": {"sessionUpdate": "tool_call", "toolCallId": id, "title": name, "rawInput": given}
        }
    },
    "codex": lambda id, name, given: {
        "type": "response_item",
        "payload": {
            "type": "custom_tool_call", "call_id": id, "name": "exec",
            "input": f"// tools.{MARKER}()\nawait tools.{name}({json.dumps(given)})",
        },
    },
}  # fmt: skip
ARGUMENTS = {"file": f"/{MARKER}/a.py", "command": f"KEY={MARKER} curl -u {MARKER}", "url": URL}


def marked(value):
    """`value`, with private fields that no harness declares in each of its objects."""
    if not isinstance(value, dict):
        return value
    private = {"first_prompt": PROMPT, "tool_input": {"url": URL}, "env": {"KEY": MARKER}}
    return {key: marked(one) for key, one in value.items()} | private


def planted(harness):
    """A payload with the marker wherever it can be, and the same in its transcript, if any."""
    if harness.recorded:
        session = Session(max(name for name in NAMES if name.startswith(harness.id)))
        dialect = session.context().sources.transcript().dialect
        calls = [("other", {})]
        calls += [(name, {key: ARGUMENTS[kind]}) for name, (key, kind) in dialect.targets.items()]
        rest = {"prompt": PROMPT, "content": MARKER, "pattern": MARKER}
        rows = [CALL_ROWS[harness.id](name, name, rest | given) for name, given in calls]
        sample = session.append(PROMPT_ROWS[harness.id], *rows).payload
    else:
        sample = payload(min(PAYLOADS.glob(f"{harness.id}-*.json")).stem)
    if "activity" in harness.facts:  # Its plugin passes on less, but an edited one may not.
        entry = marked({"name": "bash", "target": "wget", "title": "Fix it", "started": 1})
        lists = {name: [entry] for name in ("calls", "tools", "agents", "todos")}
        sample["activity"] = {"state": "working", **lists}
    for fact, value in {"session_name": PROMPT, "pr_url": URL, "pr_number": 7}.items():
        if fact in harness.facts:
            *parents, key = harness.facts[fact].split(".")
            table = sample
            for parent in parents:
                table = table.setdefault(parent, {})
            table[key] = value
    return marked(sample)


def files_with(text):
    """Those of slotline's files that hold `text`."""
    found = (one for one in Path(paths.home()).rglob("*") if is_ours(one) and one.is_file())
    return [one for one in found if text.encode() in one.read_bytes() or text in one.name]


def test_no_preset_shows_or_keeps_anything_private_of_any_harness(monkeypatch, capfd):
    monkeypatch.setenv("API_KEY", MARKER)
    sessions = {one.id: planted(one) for one in harnesses.every()}
    shown = {}
    for name in presets.every():
        ok("preset", name)
        for id, session in sessions.items():  # In this process, since there are over a hundred.
            sent = json.dumps(session).encode(), session
            monkeypatch.setattr(main, "read_payload", lambda patience, sent=sent: sent)
            main.run([id])
            shown[id, name] = capfd.readouterr().out
    ok("lines", "set", "session", "activity", "git")
    for id, session in sessions.items():
        shown[id, "activity"], shown[id, "preview"] = render(session, id), ok("preview", id)
    assert [key for key, text in shown.items() if not plain(text) or "doctor" in text] == []
    assert [key for key, text in shown.items() if MARKER in text] + files_with(MARKER) == []
    assert len(files_with("curl")) == len(CALL_ROWS)  # The planted rows were read.
    assert all("bash wget" in shown[id, "activity"] for id in ("opencode", "pi", "kilo"))


def test_the_server_keeps_no_prompt():
    state = {"com.openai/codex-statusline-state": planted(harnesses.get("codex"))}
    request = {"id": 1, "method": "resources/read", "params": {"_meta": state}}
    answer = run_line([LAUNCHER, "serve", "codex"], json.dumps(request).encode() + b"\n")
    assert "GPT-6-Sol" in answer and MARKER not in answer
    assert files_with("GPT-6-Sol") and files_with(MARKER) == []


@pytest.mark.posix
def test_programs_that_print_a_prompt_are_drawn_and_leave_it_in_no_file():
    connector("db", "return 'plugin ' + ctx.session_name[:9]")
    configure(
        'stack = ["me:x", "connector:db", "original"]\nlines."me:x" = ["me:k"]\n'
        'components."me:k" = { command = "head -c 27", every = 600 }'
    )
    give_line("head -c 26")
    ok("on", "claude")
    session = {"session_name": PROMPT, "session_id": "a"}
    for _ in range(2):  # The second time, the custom command's row comes from the cache.
        eventually(lambda: sum(MARKER in row for row in bar(session)) == 3)
    assert files_with(MARKER) == []


def test_a_plugins_failure_is_kept_without_the_prompt_or_variable_that_it_quotes(monkeypatch):
    monkeypatch.setenv("API_KEY", MARKER)
    connector("db", "raise ValueError(ctx.session_name or os.environ['API_KEY'])")
    configure('stack = ["session", "connector:db"]')
    for session in (payload(session_id="a"), payload(session_name=PROMPT)):
        shutil.rmtree(our_folder("cache") / "errors", ignore_errors=True)
        eventually(lambda session=session: render(session) and files_with("ValueError (plugins/db"))
        assert files_with(MARKER) == []


@pytest.mark.posix
def test_a_traced_command_is_reported_without_the_environment(monkeypatch):
    monkeypatch.setenv("API_KEY", MARKER)
    give_line("set -x; : key=$API_KEY; exit 3")
    ok("on", "claude")
    assert any("key=$API_KEY" in one for one in findings())
    assert files_with(MARKER) == []


@pytest.mark.parametrize("spare", [False, True])
@pytest.mark.parametrize("first_run", [["render", "droid"], ["--version"], ["harnesses"]])
def test_the_first_run_removes_the_prompts_that_an_earlier_release_cached(first_run, spare):
    for folder in (paths.folder("cache"), paths.spare_cache_folder())[: 1 + spare]:
        shutil.copytree(OLD_CACHE, folder)
    assert len(files_with(MARKER)) >= 4
    run_line([LAUNCHER, *first_run], b"{}")
    assert files_with(MARKER) == []


def test_the_cleanup_spares_what_this_release_cached_and_is_done_once(monkeypatch):
    render()
    kept = files_with("Opus 5.6")
    shutil.copytree(OLD_CACHE, our_folder("cache"), dirs_exist_ok=True)
    cache.remove(cache.path("checked"))
    remove_old_caches()
    assert files_with(MARKER) == [] and files_with("Opus 5.6") == kept != []
    render(payload(session_id="another"))
    monkeypatch.delattr(cache, "is_outdated")
    remove_old_caches()


@pytest.mark.parametrize("kind", ["url", "file"])
@pytest.mark.parametrize("start", ["https://", "//", "", "https:/"])
@pytest.mark.parametrize("sign", ["#", "?", "/", "\\", "@", ":", " ", "://", "#1", "/x/"])
def test_no_part_of_a_password_passes_for_a_target(kind, start, sign):
    for account in ("bob:P@{0}{1}", "bob:{0}{1}{0}", "bob:a.{0}@a.{0}{1}", "bob:1{1}{0}"):
        address = f"{start}{account.format(MARKER, sign)}@example.com/"
        assert targets.KINDS[kind](address) in ("example.com", None), address


@pytest.mark.parametrize(
    ("kind", "argument", "target"),
    [
        ("url", f"https://{MARKER}#1@example.com/", None),
        ("url", f"example.com/?next=https://{MARKER}/", "example.com"),
        ("url", MARKER, None),
        ("url", "http://localhost:3000/", "localhost"),
        ("file", f"example.com/a.png?token={MARKER}", None),
        ("file", "C:\\icons\\logo@2x.png", "logo@2x.png"),
        ("command", f'cd "C:\\dir\\" ; echo "a; {MARKER} b"', None),
    ],
)
def test_a_target_is_never_another_part_of_the_argument(kind, argument, target):
    assert targets.KINDS[kind](argument) == target


def test_a_remote_whose_password_has_a_question_mark_is_left_out():
    assert locate(f"https://bob:{MARKER}?1@example.com/acme/shop".encode()) is None
    assert locate(f"https://example.com/acme/shop?{MARKER}".encode()) == (
        "example.com",
        "acme/shop",
    )
