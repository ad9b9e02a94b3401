"""Completion, through the script that bash is given."""

import os
import subprocess

import pytest

from slotline.config.keys import LINE
from tests.support import LAUNCHER, configure, ok, write

_PRESS_TAB = """
eval "$(slotline completions bash)"
read -r -a registered < <(complete -p slotline)
COMP_LINE=$1 COMP_POINT=${#1} COMP_TYPE=9
export COMP_WORDBREAKS=' '
"${registered[-2]}" slotline
printf '%s\\n' "${COMPREPLY[@]}"
"""


def offered(line):
    environment = os.environ | {"PATH": f"{os.environ['PATH']}:{LAUNCHER.parent}"}
    argv = ["bash", "-c", _PRESS_TAB, "bash", line]
    return subprocess.run(argv, env=environment, capture_output=True, text=True).stdout.split()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("slotline con", ["config"]),
        ("slotline on qw", ["qwen-code"]),
        ("slotline lines on me", ["me:work"]),
        ("slotline lines create me:a --left dir,mod", ["dir,model"]),
        ("slotline config set ic", ["icons"]),
        ("slotline config set components.git/branch.bo", ["components.git/branch.bold"]),
        ("slotline config get lines.me", [f"lines.me:work.{key}" for key in LINE]),
        ("slotline config set components.model.bold t", ["true"]),
        ("slotline config set nothing.here t", []),
        ("slotline components git/bra", ["git/branch"]),
        ("slotline lines insert me:work clock --after d", ["dir"]),
        ("slotline lines remove work ", ["dir"]),
        ("slotline preset ex", ["export"]),
        ("slotline preset te", ["team.toml"]),
        ("slotline theme mi", ["mine"]),
        ("slotline preview --payload se", ["session.json"]),
    ],
)
def test_tab_offers_commands_files_and_ones_own_names(line, expected):
    configure('[lines]\n"me:work" = ["dir"]\n[themes.mine]\nbase = "nord"\n')
    write("session.json", {})
    write("team.toml", "")
    assert offered(line) == expected


def test_each_shell_gets_its_own_script():
    assert ok("completions", "ZSH").startswith("#compdef slotline")
    assert "complete --command slotline" in ok("completions", "fish")
