"""One host: install, uninstall, heal, doctor, compose and user_original."""

import json

import pytest

from slotline import harnesses
from slotline.sdk import Host, Options, SlotlineError, StatusLineDecl
from tests.sdk.support import changed, host
from tests.support import (
    bar,
    give_line,
    payload,
    plain,
    script,
    settings_file,
    slot_value,
    status_of,
    write,
)

pytestmark = pytest.mark.posix

EVERY = [harness.id for harness in harnesses.every() if harness.slot.takes_commands]


def edit(old, new):
    path = settings_file()
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def marks(tool):
    return [finding.mark for finding in tool.doctor()]


@pytest.mark.parametrize("harness", EVERY)
def test_a_host_works_on_every_harness(harness):
    path = give_line("echo mine", harness)
    before, tool = path.read_bytes(), host("tool", harness)

    assert changed(tool.install()) == [harness]
    assert slot_value(harness)["command"].endswith(f"host.py tool {harness}")
    assert changed(tool.install()) == changed(tool.self_heal()) == []
    assert [one for one in tool.doctor() if one.mark != "switched off"] == []
    assert tool.user_original(harness) == StatusLineDecl("echo mine")
    # A harness with one row has the two share it.
    assert "  ".join(plain(tool.compose(harness, "{}", "row"))) == "row  mine"

    assert changed(tool.uninstall()) == [harness]
    assert path.read_bytes() == before
    assert tool.user_original(harness) is None


def test_only_the_declared_command_is_written_and_no_script(home):
    tool = Host("tool", StatusLineDecl("tool line -c ${SLOTLINE_CLIENT}", padding=2), ["claude"])
    tool.install()
    assert slot_value() == {"type": "command", "command": "tool line -c claude", "padding": 2}
    made = {path for path in home.rglob("*") if path.is_file() and path.name != "lock"}
    [record] = made - {settings_file()}
    assert json.loads(record.read_text())["chain"][0]["host"] == "tool"
    tool.uninstall()
    assert not settings_file().parent.exists()
    assert not record.exists()


def test_without_a_list_it_serves_the_detected_harnesses(home):
    (home / ".claude").mkdir()
    (home / ".factory").mkdir()
    tool = Host("tool", StatusLineDecl("echo ${SLOTLINE_CLIENT}"))
    assert changed(tool.install()) == ["claude", "droid"]


def test_uninstall_covers_a_harness_that_is_no_longer_declared():
    host("tool", "claude", "droid").install()
    assert changed(host("tool", "claude").uninstall()) == ["claude", "droid"]
    assert not settings_file("droid").exists()


def test_one_refusal_does_not_stop_the_rest():
    write(settings_file(), "{ broken")
    tool = host("tool", "claude", "droid")
    refused, served = tool.install()
    assert (refused.ok, served.ok) == (False, True)
    assert "~/.claude/settings.json" in refused.message
    assert settings_file().read_text() == "{ broken"
    assert marks(tool) == ["broken"]


def test_a_project_slot_composes_with_the_user_line(project):
    give_line("echo mine")
    tool, path = host("tool"), project / ".claude/settings.local.json"
    assert changed(tool.install(scope="local", project=project)) == ["claude"]
    assert bar(path=path) == ["tool on claude", "mine"]
    assert tool.doctor(scope="local", project=project) == []
    tool.install()
    assert bar(path=path) == ["tool on claude", "mine"]
    tool.uninstall(scope="local", project=project)
    assert not path.exists()


@pytest.mark.parametrize(
    ("command", "declared", "warned"),
    [
        ("echo row", ["claude", "droid"], True),
        ("echo ${SLOTLINE_CLIENT}", ["claude", "droid"], False),
        ("echo row", ["claude"], False),
        ("echo row", ["claude", "codex"], False),  # Codex runs no command.
    ],
)
def test_doctor_wants_the_token_from_two_harnesses_on(command, declared, warned):
    tool = Host("tool", StatusLineDecl(command), declared)
    tool.install()
    found = tool.doctor()
    assert [(one.level, one.mark) for one in found] == [("warning", "no token")] * warned
    assert all(
        "cannot tell which" in str(one) and "${SLOTLINE_CLIENT}" in str(one) for one in found
    )


def test_doctor_tells_of_a_host_that_is_not_installed_or_whose_program_is_gone(home):
    tool = Host("tool", StatusLineDecl(f"{home}/gone line"), ["claude"])
    assert marks(tool) == ["off"]
    assert changed(tool.self_heal()) == []
    tool.install()
    assert marks(tool) == ["dead launcher"]


def test_edited_padding_is_drift_and_is_healed():
    give_line("echo mine")
    tool = host("tool", padding=1)
    tool.install()
    installed = settings_file().read_bytes()
    edit('"padding": 1', '"padding": 5')
    assert marks(tool) == ["drift"]
    assert changed(tool.self_heal()) == ["claude"]
    assert settings_file().read_bytes() == installed
    assert marks(tool) == []


def test_a_replaced_command_is_the_persons_and_is_left():
    give_line("echo mine")
    tool = host("tool", padding=1)
    tool.install()
    theirs = give_line("echo newer", padding=5).read_bytes()
    assert marks(tool) == ["taken"]
    tool.self_heal()
    tool.uninstall()
    assert settings_file().read_bytes() == theirs
    assert status_of()["stashed"]["command"] == "echo mine"


@pytest.mark.parametrize("update", ["install", "self_heal", None])
def test_a_new_release_with_another_command_never_stashes_the_old_one(update):
    before = give_line("echo mine").read_bytes()
    host("tool").install()
    newer = host("tool", extra=" --v2")
    assert marks(newer) == ["drift"]
    if update:
        assert changed(getattr(newer, update)()) == ["claude"]
        assert slot_value()["command"].endswith(" --v2")
        assert bar() == ["tool on claude", "mine"]
    newer.uninstall()
    assert settings_file().read_bytes() == before


def test_user_original_has_the_padding_and_is_none_for_an_empty_slot():
    give_line("echo mine", padding=3)
    tool = host("tool", "claude", "droid")
    tool.install()
    assert tool.user_original("claude") == StatusLineDecl("echo mine", padding=3)
    assert tool.user_original("droid") is None


@pytest.mark.parametrize("session", ['{"a": "é"}', '{"a": "é"}'.encode()])
def test_the_original_gets_the_same_bytes(session):
    give_line("cat")
    tool = host("tool")
    tool.install()
    assert tool.compose("claude", session, ["one", "two"]) == 'one\ntwo\n{"a": "é"}'


def test_compose_takes_a_parsed_session_or_a_broken_one():
    give_line("cat")
    tool = host("tool")
    tool.install()
    assert tool.compose("claude", {"a": 1}, "row") == 'row\n{"a": 1}'
    assert tool.compose("claude", "not json", "row") == "row\nnot json"


def test_a_failing_original_and_stray_escapes_never_spoil_the_rows(home):
    give_line(str(script(home / "line", "exit 3")))
    tool = host("tool")
    tool.install()
    assert tool.compose("claude", payload(), "\x1b[2J\x1b[31mred") == "\x1b[31mred\x1b[0m"


def test_compose_keeps_within_the_harness_caps():
    give_line("echo mine", "droid")
    tool = host("tool", "droid")
    tool.install()
    rows = plain(tool.compose("droid", "{}", ["x" * 500, "2", "3", "4"]))
    assert rows == ["x" * 115 + "…", "2", "mine"]


def test_an_unknown_harness_is_named_before_anything_is_written():
    with pytest.raises(SlotlineError, match='did you mean "droid"'):
        host("tool", "claude", "driod").install()
    assert not settings_file().exists()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: Host("slotline", StatusLineDecl("x")), "is taken"),
        (lambda: Host("my tool", StatusLineDecl("x")), "letters, digits"),
        (lambda: Host("", StatusLineDecl("x")), "letters, digits"),
        (lambda: Host("tool", "x"), "StatusLineDecl"),
        (lambda: Host("tool", StatusLineDecl("x"), "claude"), "a list"),
        (lambda: StatusLineDecl(" "), "command line"),
        (lambda: StatusLineDecl("x", padding=-1), "padding"),
        (lambda: Options(max_lines=0), "max_lines"),
        (lambda: Options(respect_user_colors="yes"), "True or False"),
    ],
)
def test_a_wrong_declaration_is_refused_at_once(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("codex", "Codex CLI runs no command"),
        ("opencode", "opencode runs no command"),
        ("pi", "pi runs no command"),
        ("gemini", "Gemini CLI has no status-line slot"),
    ],
)
def test_a_harness_that_no_host_can_serve_is_warned_of_and_fails_nothing(name, reason, caplog):
    tool = Host("tool", StatusLineDecl("echo row"), ["claude", name])
    assert [(one.harness, one.ok) for one in tool.install()] == [("claude", True)]
    assert tool.doctor() == []
    tool.self_heal()
    tool.uninstall()
    assert [reason in message for message in caplog.messages] == [True, True]
