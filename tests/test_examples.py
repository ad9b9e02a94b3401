"""The lines in examples/. The SDK's examples are tested with the SDK."""

import shutil

import pytest

from tests.conftest import REAL_PATH
from tests.support import ROOT, eventually, ok, payload, plain, render, script


@pytest.mark.parametrize(
    ("answer", "row"),
    [
        ("pass\\npending\\nskipping\\nfail\\npass\\n", "checks 1 failed 1 running 2 passed"),
        ("cancel\\n", "checks 1 cancelled"),
        (None, None),
    ],
)
def test_a_pull_request_s_checks_come_from_the_person_s_own_gh(answer, row, home, project):
    reply = f"printf '{answer}'; exit 8" if answer else "echo no pull requests found >&2; exit 1"
    script(home / "bin/gh", f'echo "$PWD $*" >> ~/asked; {reply}')
    (home / "bin/awk").symlink_to(shutil.which("awk", path=REAL_PATH))
    ok("lines", "add", ROOT / "examples/pr-checks.toml", "--allow-commands")
    ok("lines", "set", "pr-checks")
    ok("lines", "style", "minimal")
    session = payload(cwd=str(project), workspace={"current_dir": str(project)})

    def is_drawn():
        rows = [one.strip() for one in plain(render(session)) if one.strip()]
        return rows == ([row] if row else []) and (home / "asked").exists()

    eventually(is_drawn)
    assert is_drawn()
    assert (home / "asked").read_text() == f"{project} pr checks --json bucket --jq .[].bucket\n"
