"""The peers, each set up for the same bar: model, folder, branch and dirty mark, context, cost.

Each is started by its quickest route, and asked for nothing that the bar does not show.
"""

import json
from pathlib import Path
from typing import Any

from benchmarks import install, markers
from benchmarks.bench import Bench
from benchmarks.contender import Contender

SCRIPT = Path(__file__).with_name("bar.sh")


def everyone(bench: Bench, *, git: bool) -> dict[str, Contender]:
    if not bench.with_peers:
        return {}
    return {
        f"oh-my-posh {install.OH_MY_POSH_VERSION}": oh_my_posh(bench, git=git),
        f"CCometixLine {install.CCLINE_VERSION}": ccline(bench, git=git),
        "bash, jq and git" if git else "bash and jq": script(bench, git=git),
        f"ccstatusline {install.CCSTATUSLINE_VERSION}": ccstatusline(bench, git=git),
    }


def _shows(git: bool) -> list[str]:
    common = [*markers.UNCHANGING, markers.COST]
    return [*common, markers.DIRTY_BRANCH] if git else common


def oh_my_posh(bench: Bench, *, git: bool, segment_cache: bool = False) -> Contender:
    def segment(kind: str, template: str, **options: Any) -> dict[str, Any]:
        plain = {"style": "plain", "foreground": "cyan"}
        return {"type": kind, "template": template, "options": options, **plain}

    session = "{{ .Model.DisplayName }} | ctx {{ .TokenUsagePercent }}% | {{ .FormattedCost }}"
    segments = [segment("claude", session), segment("path", " | {{ .Path }}", style="folder")]
    if git:
        branch = " | {{ .HEAD }}{{ if or .Working.Changed .Staging.Changed }}*{{ end }}"
        segments.append(segment("git", branch, fetch_status=True))
        if segment_cache:
            segments[-1]["cache"] = {"duration": "2s", "strategy": "folder"}
    block = {"type": "prompt", "alignment": "left", "segments": segments}
    home = bench.home()
    config = home.write("bar.omp.json", json.dumps({"version": 4, "blocks": [block]}))
    argv = [str(install.OH_MY_POSH), "claude", "--config", str(config)]
    return Contender(argv, home.env, bench.session, _shows(git))


def ccline(bench: Bench, *, git: bool) -> Contender:
    config = 'theme = "default"\nstyle = { mode = "plain", separator = " | " }\n'
    for name in ("model", "directory", *(["git"] if git else []), "context_window", "cost"):
        config += f"""
            [[segments]]
            id = "{name}"
            enabled = true
            icon = {{ plain = "", nerd_font = "" }}
            colors = {{ text = {{ c16 = 14 }} }}
            styles = {{ text_bold = false }}
            options = {{}}
        """
    home = bench.home()
    home.write(".claude/ccline/config.toml", config)
    return Contender([str(install.CCLINE)], home.env, bench.session, _shows(git))


def script(bench: Bench, *, git: bool) -> Contender:
    install.program("jq")
    arguments = [] if git else ["--no-git"]
    return bench.other(install.program("bash"), str(SCRIPT), *arguments, shows=_shows(git))


def ccstatusline(bench: Bench, *, git: bool) -> Contender:
    branch = ["git-branch", "git-status"] if git else []
    kinds = ["model", "current-working-dir", *branch, "context-percentage", "session-cost"]
    items: list[dict[str, Any]] = [{"id": kind, "type": kind} for kind in kinds]
    items[1]["metadata"] = {"segments": "1"}
    config = {"version": 4, "lines": [items], "defaultSeparator": " | "}
    home = bench.home()
    home.write(".config/ccstatusline/settings.json", json.dumps(config))
    # Told the width, it need not run `ps` for each of its ancestors to find a terminal.
    env = home.env | {"CCSTATUSLINE_WIDTH": home.env["COLUMNS"]}
    argv = [install.program("node"), str(install.CCSTATUSLINE)]
    return Contender(argv, env, bench.session, _shows(git))
