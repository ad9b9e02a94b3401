"""The groups of measurements, by the names that `--only` takes."""

from collections.abc import Callable

from benchmarks.bench import Bench
from benchmarks.groups import (
    app,
    bar,
    codex_rollout,
    codex_server,
    commands,
    compose,
    idle,
    live_sessions,
    memory,
    plugins,
    session,
    slow_git,
    transcript,
    usage,
)
from benchmarks.report import Section

GROUPS: dict[str, Callable[[Bench], list[Section]]] = {
    "replay": session.replay,
    "changed-tree": session.changed_tree,
    "idle": idle.measure,
    "cached": bar.cached,
    "uncached": bar.uncached,
    "git-off": bar.git_off,
    "rows": compose.rows,
    "original": compose.original,
    "transcript": transcript.measure,
    "activity": transcript.activity,
    "richest": transcript.richest_preset,
    "plugins": plugins.measure,
    "large-repo": slow_git.large_repository,
    "hanging-git": slow_git.hanging,
    "memory": memory.measure,
    "codex-rollout": codex_rollout.measure,
    "codex-server": codex_server.measure,
    "sessions": live_sessions.measure,
    "usage": usage.measure,
    "status": commands.status,
    "settings": commands.settings,
    "first-frame": app.first_frame,
    "flip": app.flip,
    "editor": app.editor,
}
WITH_PEERS = {"replay", "cached", "uncached", "git-off"}
