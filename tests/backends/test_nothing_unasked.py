"""A preview or doctor runs nothing that the folder brings, and gives no command made-up figures."""

import contextlib
import json
import shutil

import pytest

from tests.support import bar, configure, eventually, give_line, ok, payload, script, slotline

pytestmark = pytest.mark.posix

LOOKS = (["preview"], ["doctor"])
# Only the first two can be told from the command. The others find the script by themselves.
ORIGINALS = [
    "sh .claude/statusline.sh",
    'sh "$CLAUDE_PROJECT_DIR/.claude/statusline.sh"',
    "true && sh .claude/statusline.sh",
    "~/wrapper.sh",
]


@pytest.fixture
def ran(home, project):
    """The file that the project's script makes when it is run."""
    script(project / ".claude/statusline.sh", f"touch {home}/ran; echo theirs")
    script(home / "wrapper.sh", "sh .claude/statusline.sh")
    return home / "ran"


@pytest.mark.parametrize("original", ORIGINALS)
@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_the_folders_script_runs_only_on_request(original, look, ran):
    give_line(original)
    ok("on", "claude")
    slotline(*look)
    assert not ran.exists()
    slotline(*look, "--run-project")
    assert ran.exists()


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_a_custom_command_is_not_run_on_the_folder_either(look, ran, home):
    command = f"sh .claude/statusline.sh; touch {home}/finished"
    configure(f'stack = ["me:x"]\nlines."me:x" = ["me:x"]\ncomponents."me:x".command = "{command}"')
    ok("on", "claude")
    slotline(*look)
    eventually((home / "finished").exists)
    assert not ran.exists()
    slotline(*look, "--run-project")
    eventually(ran.exists)


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_an_original_gets_the_variables_of_its_harness(look, home, project):
    give_line(f'echo "$CLAUDECODE $CLAUDE_PROJECT_DIR" >> {home}/given; echo mine')
    ok("on", "claude")
    ok(*look, "--run-project")
    assert set((home / "given").read_text().splitlines()) == {f"1 {project}"}


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_a_session_elsewhere_does_not_lend_its_trust_to_this_folder(look, ran, home):
    give_line("~/wrapper.sh")
    ok("on", "claude")
    (other := home / "other").mkdir()
    with contextlib.chdir(other):
        bar(payload(cwd=str(other), workspace={"current_dir": str(other)}))
    slotline(*look)
    shutil.rmtree(other)
    slotline(*look)
    assert not ran.exists()


def test_in_a_real_sessions_folder_it_runs_as_it_did_there(ran):
    give_line(ORIGINALS[0])
    ok("on", "claude")
    bar()
    assert ok("preview").endswith("theirs\n")


@pytest.mark.parametrize("look", [*LOOKS, ["doctor", "--run-project"]], ids=str)
def test_an_original_gets_no_made_up_figure(look, home):
    give_line(f"cat >> {home}/given; echo >> {home}/given; echo mine")
    ok("on", "claude")
    ok(*look)
    for given in map(json.loads, (home / "given").read_text().splitlines()):
        assert given.keys() <= {"session_id", "version", "model", "cwd", "workspace"}
