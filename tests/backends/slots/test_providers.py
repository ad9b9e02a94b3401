"""The provider slot of Codex CLI: three edits to one file, made and undone as one."""

import json
import os
import shutil
import tomllib

import pytest

from slotline.formats.settings import read_settings
from tests.support import (
    LAUNCHER,
    ok,
    our_folder,
    script,
    settings_file,
    slotline,
    status_of,
    write,
)

FLAG = "tui_extensions_statusline"
OURS = {"server": "slotline", "tool": "bar"}
THEIRS = 'status_line_provider = { server = "acme", tool = "line" }'
CONFIGS = [
    "",
    'model = "m"',
    '# Mine.\n[tui]\nstatus_line = ["model", "git-branch"] # These.\n\n[features]\nother = true\n',
    '\ufeff[tui]\r\nstatus_line = []\r\n\r\n[mcp_servers.acme]\r\ncommand = "a"\r\n',
    "[features]\n\n[mcp_servers]\n\n[tui]\n",
    'tui.theme = "x"\nfeatures.other = false\nmcp_servers.acme.command = "a"\n',
    'tui = { theme = "x" }\nfeatures = {}\nmcp_servers = { acme = { command = "a" } }\n',
    '[tui.notifications]\non = true\n\n[[skills.config]]\npath = "p"\n',
    f"[tui]\n{THEIRS} # Theirs.\n[features]\n{FLAG} = true\n",
    "[tui.status_line_provider]\ntool = 'line' # Theirs.\nserver = 'acme'\n",
    '[tui]\nstatus_line_provider = "malformed"\n',
    '[features.agents]\nenabled = true\n\n[profiles.work]\nmodel = "m"\n',
    "[features.agents]\nenabled = true\n\n[features]\n",
]


@pytest.fixture
def config():
    return settings_file("codex")


def settings():
    return read_settings(str(settings_file("codex"))).value


def codes():
    (_, report) = json.loads(slotline("doctor", "--json").out)
    return [finding["code"] for finding in report["findings"]]


def edit(path, old, new):
    assert old in path.read_text()
    return write(path, path.read_text().replace(old, new))


@pytest.mark.parametrize("text", CONFIGS)
def test_three_edits_are_made_and_every_byte_comes_back(text, config):
    before = write(config, text).read_bytes()
    items = settings().get("tui", {}).get("status_line")
    ok("on", "codex")
    found = settings()
    assert (found["tui"]["status_line_provider"], found["features"][FLAG]) == (OURS, True)
    server = found["mcp_servers"]["slotline"]
    assert (server["command"], server["args"][:2]) == (str(LAUNCHER), ["serve", "codex"])
    assert found["tui"].get("status_line") == items
    assert "already on" in ok("on", "codex")
    ok("off", "codex")
    assert config.read_bytes() == before


def test_a_config_that_is_a_link_stays_one(config, home):
    target = write(home / "dotfiles/codex.toml", 'model = "m"\n')
    config.parent.mkdir()
    config.symlink_to(target)
    ok("on", "codex")
    assert config.is_symlink() and "slotline" in target.read_text()
    config.unlink()  # As a harness does that saves by replacing the file.
    shutil.copy(target, config)
    ok("off", "codex")
    assert config.read_text() == target.read_text() == 'model = "m"\n'


def test_a_read_only_config_is_refused_with_the_change_to_make(config):
    write(config, 'model = "m"\n').chmod(0o444)
    run = slotline("on", "codex")
    assert run.status == 1 and "read-only" in run.err and "+[mcp_servers.slotline]" in run.err


def test_it_is_taken_only_by_name(config, home):
    before = write(config, 'model = "m"\n').read_bytes()
    (home / ".claude").mkdir()
    assert "Codex CLI: experimental, so taken only by `slotline on codex`" in ok("on", "--all")
    assert config.read_bytes() == before
    ok("on", "codex")
    ok("off", "--all")
    assert config.read_bytes() == before


def test_another_provider_is_stashed(config):
    write(config, f"[tui]\n{THEIRS}\n")
    assert status_of("codex")["owner"] == "provider"
    assert 'the provider "acme"' in ok("on", "codex")
    assert status_of("codex")["stashed"] == {"server": "acme", "tool": "line"}


def test_what_codex_has_saved_in_the_meantime_is_kept(config):
    ok("on", "codex")
    edit(config, f"{FLAG} = true", f"{FLAG} = true\nother = true")
    write(config, config.read_text() + "\n[tui]\nscreen_reader_detection_done = true\n")
    ok("off", "codex")
    assert settings() == {
        "features": {"other": True},
        "tui": {"screen_reader_detection_done": True},
    }


def test_an_explicit_false_is_the_persons_switch(config):
    before = write(config, f"[features]\n{FLAG} = false\n").read_bytes()
    assert f"features.{FLAG}: false" in slotline("on", "codex").err
    ok("heal")
    assert settings()["features"] == {FLAG: False}
    assert codes() == ["switched_off"]
    ok("off", "codex")
    assert config.read_bytes() == before


@pytest.mark.parametrize("trust", ["trusted", "untrusted"])
@pytest.mark.parametrize("key", [f"features.{FLAG}", "mcp_servers.slotline.enabled"])
def test_doctor_names_a_trusted_projects_switch(config, key, trust):
    write(config, f"[projects.{json.dumps(os.getcwd())}]\ntrust_level = '{trust}'\n")
    theirs = write(os.path.abspath(".codex/config.toml"), f"{key} = false\n")
    ok("on", "codex")
    said = " ".join(slotline("doctor").out.split())
    assert (f"{key}: false in ~/project/.codex/config.toml" in said) == (trust == "trusted")
    ok("off", "--all")
    assert theirs.read_text() == f"{key} = false\n"


def test_a_flag_that_was_switched_off_since_stays_so(config):
    ok("on", "codex")
    edit(config, f"{FLAG} = true", f"{FLAG} = false")
    ok("off", "codex")
    assert settings() == {"features": {FLAG: False}}


@pytest.mark.parametrize("table", ["[features]", "[mcp_servers.slotline]"])
def test_heal_puts_back_a_part_that_has_gone(table, config):
    before = write(config, 'model = "m"\n').read_bytes()
    ok("on", "codex")
    whole = settings()
    tables = config.read_text().rstrip().split("\n\n")
    write(config, "\n\n".join(one for one in tables if not one.startswith(table)) + "\n")
    assert "drift" in codes()
    ok("heal")
    assert (settings(), codes()) == (whole, [])
    ok("off", "codex")
    assert config.read_bytes() == before


def test_once_another_provider_is_chosen_off_takes_only_our_server(config):
    ok("on", "codex")
    edit(config, 'server = "slotline"', 'server = "acme"')
    assert "left alone" in ok("heal")
    assert "left alone" in ok("off", "--all")
    provider = {"server": "acme", "tool": "bar"}
    assert settings() == {"tui": {"status_line_provider": provider}, "features": {FLAG: True}}


@pytest.mark.parametrize("on_again", [False, True])
def test_once_the_provider_is_removed_off_takes_the_rest(on_again, config):
    before = write(config, 'model = "m"\n').read_bytes()
    ok("on", "codex")
    edit(config, '\n[tui.status_line_provider]\nserver = "slotline"\ntool = "bar"\n', "")
    assert not status_of("codex")["on"]
    if on_again:
        ok("on", "codex")
    ok("off", "codex")
    assert config.read_bytes() == before


def test_a_stashed_provider_can_be_restored_over_a_newcomer(config):
    write(config, f"[tui]\n{THEIRS}\n")
    ok("on", "codex")
    edit(config, 'server = "slotline"', 'server = "newcomer"')
    assert "taken" in codes()
    ok("stash", "restore", "codex")
    assert settings()["tui"] == tomllib.loads(THEIRS)
    assert "slotline" not in config.read_text()
    assert 'the provider "newcomer"' in ok("stash", "list")


# The last has an empty header after a table below it, which only the stash knows to keep.
@pytest.mark.parametrize("healed", [False, True])
@pytest.mark.parametrize("text", CONFIGS[1:-1])
def test_with_no_stash_off_gives_back_the_provider_and_takes_the_flag_that_we_set(
    text, healed, config
):
    before = write(config, text).read_bytes().decode()
    ok("on", "codex")
    shutil.rmtree(our_folder("state"))
    if healed:
        assert "nothing to heal" in ok("heal")
    ok("off", "--all")
    assert config.read_bytes().decode() == before.replace("'line'", '"line"').replace(
        "'acme'", '"acme"'
    )


def test_with_no_stash_the_persons_flag_stays_and_off_says_so(config):
    before = write(config, f"[features]\n{FLAG} = true\n").read_bytes()
    ok("on", "codex")
    shutil.rmtree(our_folder("state"))
    assert f"features.{FLAG} stays" in ok("off", "--all")
    assert config.read_bytes() == before


def test_the_flag_stays_for_a_provider_that_was_chosen_between_two_ons(config):
    ok("on", "codex")
    edit(config, 'server = "slotline"', 'server = "acme"')
    ok("on", "codex")
    ok("off", "codex")
    assert settings()["features"] == {FLAG: True}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[mcp_servers.slotline]\ncommand = "mine"\n', "that slotline did not write"),
        ("features = 3\n", '"features" is not an object'),
        ("[tui\n", "line 1"),
    ],
)
def test_a_config_that_cannot_take_it_is_refused_with_the_cause(text, cause, config):
    write(config, text)
    run = slotline("on", "codex")
    assert run.status == 1 and "config.toml" in run.err and cause in run.err
    assert config.read_text() == text


@pytest.mark.parametrize(
    ("answer", "found"),
    [
        (f"echo '{FLAG}  experimental  false'", []),
        ("echo 'other  stable  true'", ["no_feature"]),
        ("exit 2", ["no_feature"]),
        ("exit 127", []),
    ],
)
def test_doctor_says_when_this_codex_has_no_such_feature(answer, found, home):
    script(home / "bin/codex", f'test "$*" = "features list" && touch "$CODEX_HOME/used"\n{answer}')
    ok("on", "codex")
    assert codes() == found
    assert not (home / ".codex/used").exists()


def test_a_header_that_was_added_for_the_flag_stays_if_it_has_other_keys_since(config):
    write(config, "[features.agents]\nenabled = true\n")
    ok("on", "codex")
    edit(config, f"{FLAG} = true", f"{FLAG} = true\nother = true")
    ok("off", "codex")
    assert settings() == {"features": {"agents": {"enabled": True}, "other": True}}


@pytest.mark.parametrize(("then", "now"), [("", f"{FLAG} = true\n"), (f"{FLAG} = true\n", "")])
def test_an_earlier_provider_comes_back_without_changing_whose_the_flag_is(then, now, config):
    write(config, f"[tui]\n{THEIRS}\n[features]\n{then}")
    ok("on", "codex")
    ok("off", "codex")
    write(config, f"[features]\n{now}")
    ok("on", "codex")
    (line,) = json.loads(ok("stash", "list", "--json"))
    ok("stash", "restore", "--id", line["id"])
    ok("off", "codex")
    assert settings() == {"tui": tomllib.loads(THEIRS), "features": tomllib.loads(now)}


def test_a_newcomer_is_named_and_nothing_is_said_to_compose_with_it(config):
    ok("on", "codex")
    edit(config, 'server = "slotline"', 'server = "acme"')
    assert 'taken by the provider "acme". `on` takes the slot again' in ok("status")
