"""Sessions that give every widget something to say. Each is made in the scratch home."""

import json
from datetime import UTC, datetime
from pathlib import Path

from tests.drawing import NOW
from tests.support import git, payload, write

_API_SECONDS = 10  # Of each reply.


def usual():
    """Work in progress in a fork, on a branch that has diverged from its upstream."""
    _repository()
    git("remote", "add", "upstream", "https://github.com/them/shop.git")
    git("commit", "--allow-empty", "-m", "theirs")
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    git("reset", "--hard", "HEAD~")
    for _ in range(2):
        git("commit", "--allow-empty", "-m", "ours")
    write("kept", "a\nx\ny\n")
    write("staged", "1\n2\n")
    git("add", "staged")
    write("untracked", "")
    return _session(Path.cwd() / "src/.hidden/deep", [*_reply(1, "review"), *_reply(2, "deploy")])


def fresh():
    """Nothing has changed or been spent, and the context and the quota are nearly full."""
    _repository()
    session = _session(Path.cwd(), _reply(1))
    session["cost"] |= {"total_cost_usd": 0.001, "total_duration_ms": 20_000}
    session["context_window"]["used_percentage"] = 95
    session["rate_limits"]["five_hour"]["used_percentage"] = 93
    return session | {"output_style": {"name": "default"}, "vim": {"mode": "INSERT"}}


def odd():
    """A worktree that the harness did not make, a subagent, a sandbox, and repeated rows."""
    _repository()
    git("remote", "add", "upstream", "https://github.com/them/shop.git")
    git("worktree", "add", "-b", "a-rather-long-branch", Path.home() / "elsewhere")
    write(Path.home() / ".claude/settings.json", {"sandbox": {"enabled": True}})
    compaction = {"type": "system", "subtype": "compact_boundary", "timestamp": _time(150)}
    compaction["compactMetadata"] = {"trigger": "auto", "preTokens": 9000, "postTokens": 1000}
    rows = [*_reply(1, "review"), compaction, *_reply(2, "deploy"), *_reply(3, "review")]
    session = _session(Path.home() / "elsewhere", [*rows, rows[-1]])
    agent = [row | {"isSidechain": True} for row in _reply(9)]
    _lines(Path(session["transcript_path"][:-6]) / "subagents/agent-a1.jsonl", agent)
    return session


def in_worktree():
    _repository()
    folder = Path.home() / "fix-login"
    git("worktree", "add", "-b", "worktree-fix-login", folder)
    worktree = {"name": folder.name, "path": str(folder), "branch": "worktree-fix-login"}
    return _session(folder, _reply(1)) | {"worktree": worktree | {"original_branch": "main"}}


def started():
    """Before the first reply, and outside a repository."""
    session = _session(Path.cwd(), [])
    del session["rate_limits"]
    session["cost"] = dict.fromkeys(session["cost"], 0)
    session["context_window"] = {"context_window_size": 200_000, "current_usage": None}
    return session


def _repository():
    git("init", "-b", "main")
    write("kept", "a\nb\n")
    git("add", "kept")
    git("commit", "-m", "first")
    git("remote", "add", "origin", "git@github.com:me/shop.git")
    git("update-ref", "refs/remotes/origin/main", "HEAD")
    git("branch", "--set-upstream-to", "origin/main")


def _session(folder, rows):
    folder.mkdir(parents=True, exist_ok=True)
    session = payload("claude-built-full", cwd=str(folder))
    del session["worktree"]
    session["workspace"] = {"current_dir": str(folder), "project_dir": str(folder)}
    session["model"]["display_name"] = "Opus 5.6 (1M context)"
    replies = {row["message"]["id"] for row in rows if row["type"] == "assistant"}
    session["cost"]["total_api_duration_ms"] = 1000 * _API_SECONDS * len(replies)
    title = {"type": "custom-title", "customTitle": session["session_name"]}
    _lines(session["transcript_path"], [title, *rows])
    # ccstatusline learns of skills from a log that its hooks write.
    blocks = [
        block for row in rows if row["type"] == "assistant" for block in row["message"]["content"]
    ]
    log = [{"skill": block["input"]["skill"], "session_id": "s"} for block in blocks]
    _lines(Path.home() / f".cache/ccstatusline/skills/skills-{session['session_id']}.jsonl", log)
    return session


def _reply(number, skill=None):
    usage = {"input_tokens": 700 * number, "output_tokens": 1234 * number}
    usage |= {"cache_creation_input_tokens": 27_000, "cache_read_input_tokens": 35_000 * number}
    call = {"type": "tool_use", "id": f"t{number}", "name": "Skill", "input": {"skill": skill}}
    message = {"id": f"m{number}", "stop_reason": "end_turn", "usage": usage}
    return [
        {"type": "user", "timestamp": _time(100 * number), "message": {"content": "go"}},
        {
            "type": "assistant",
            "timestamp": _time(100 * number + _API_SECONDS),
            "message": message | {"content": [call] if skill else []},
        },
    ]


def _time(seconds):
    return datetime.fromtimestamp(NOW - 1000 + seconds, UTC).strftime("%Y-%m-%dT%H:%M:%S.000Z")


def _lines(path, rows):
    write(path, "".join(json.dumps(row) + "\n" for row in rows))
