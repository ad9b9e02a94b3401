"""`on` changes only the slot, and `off` gives every byte back, however the file was saved."""

import csv
import json
import os
import stat
from pathlib import Path

import pytest

from slotline import harnesses
from slotline.formats.settings import parse_settings
from slotline.stash.our_command import our_words
from slotline.system.quickjson import dig
from tests.support import (
    IS_ROOT,
    bar,
    give_line,
    ok,
    our_folder,
    settings_file,
    slot_value,
    slotline,
    status_of,
    write,
)

pytestmark = pytest.mark.posix

SLOT = '{"type": "command", "command": "echo old"}'
PRETTY = json.dumps({"a": 1, "statusLine": json.loads(SLOT), "z": [1, {"b": 2}]}, indent=2) + "\n"
JSON_SHAPES = {
    "empty file": "",
    "white space": " \n",
    "comments alone": "// nothing yet",
    "braces": "{}",
    "spaced braces": "{ }\n",
    "tall braces": "{\n}\n",
    "pretty": PRETTY,
    "BOM": "\ufeff" + PRETTY,
    "CRLF": PRETTY.replace("\n", "\r\n"),
    "CRLF, no slot": '{\r\n  "hooks": [{"type": "command", "command": "x"}]\r\n}\r\n',
    "mixed line ends": '{\r\n  "a": 1,\n  "b": 2\r\n}',
    "tabs": PRETTY.replace("  ", "\t"),
    "four spaces": PRETTY.replace("  ", "    ").rstrip(),
    "minified": '{"a":1,"b":{"c":[]}}',
    "only key": f'{{"statusLine": {SLOT}}}',
    "sorted keys": '{"statusLine":{"command":"ccline","padding":3,"refreshInterval":10,"type":"command"}}',
    "escapes": '{\n  "statusLine" : {\n    "command" : "~\\/a\\u0022\\ud83d.sh",\n    "type" : "command"\n  }\n}',
    "escaped key": f'{{"status\\u004cine": {SLOT}}}',
    "other scripts": '{"言語": "日本語 🎉", "statusLine": {"type": "command", "command": "echo 🎉"}}',
    "duplicate keys": f'{{"a": 1, "a": 2, "statusLine": null, "statusLine": {SLOT}}}',
    "trailing commas": '{\n  "a": [1, 2,],\n  "b": {"c": 1,},\n}\n',
    "comments": '// head {\n{\n  "a": "/* no */", // "command": }\n  /* tail */\n} // end\n',
    "comment at the end of the last key": '{"a": 1 // why \n}',
    "only comments inside": '{\n  "ui": {\n    // later\n  }\n}\n',
    "comment in the slot": '{"statusLine": { // mine\n "command": "x", /* y */ "type": "command",}}',
    "null": '{"statusLine": null, "ui": {"statusLine": null}}',
    "bare switch": '{"statusLine": true}',
    "blank": '{"statusLine": {"type": "", "command": "", "enabled": true}}',
    "empty slot": '{"statusLine": { }, "ui": {"statusLine": {}}}',
    "empty parent": '{"ui": {}, "$version": 4}',
    "parent": '{\n  "ui": {\n    "theme": "x"\n  },\n  "$version": 4\n}',
    "preset": '{"ui": {"statusLine": {"type": "preset", "items": ["git-branch"]}}}',
    "odd numbers": '{"a": 1.50, "b": 1e999, "c": -0, "d": ' + "9" * 5000 + "}",
}
TOML_SHAPES = {
    "empty file": "",
    "comments alone": "# [status_line]\n# command = 'x'\n",
    "no final newline": 'theme = "dark"',
    "CRLF": '[a]\r\nb = 1\r\n\r\n[ui]\r\ntheme = "x"\r\n',
    "BOM": "\ufeff[a]\nb = 1\n",
    "table": "[status_line] # mine\n  command = 'old'  # why\n\n[ui.status_line]\ntype='builtin'\nitems = [\n 'cwd', # c\n]\n[z]\n",
    "empty table": "[status_line]\n[ui.status_line]",
    "dotted": 'status_line.items = ["git"]\nx = 1\nui.status_line.padding = 2\nui.theme = "x"\nui.status_line.command = "a"\n',
    "dotted in a table": '[ui]\nstatus_line.type = "disabled"\ntheme = "x"\n',
    "inline": 'status_line = {command="a"}\n[ui]\nstatus_line = { type = "disabled" } # off\n',
    "empty inline": "status_line = { }\nui = {}\n",
    "inline parent": 'ui = { theme = "x" }\n',
    "nested inline": 'ui = { status_line = { command = "a" }, theme = "x" }\n',
    "not a table": 'status_line = "off"\n[ui]\nstatus_line = false\n',
    "tables out of order": "[[a]]\nx=1\n[ui]\nt=1\n[[a]]\nx=2\n[ui.other]\nd = 1979-05-27 07:32:00\nn = nan\n",
    "look-alikes": 'a = """\n[status_line]\ncommand = "no"\\""""\nb = \'\'\'#\'\'\'\'\n"x.y" = [[1], {z = "]"}]\n',
    "quoted keys": '["status_line"]\n\'command\' = """\nold"""\n[ "ui" . status_line ]\ncommand = "b"\n',
}


def outside_the_slot(data, harness):
    value = parse_settings(data, harness.settings_name).value
    parent = dig(value, harness.slot.key[:-1])
    if parent is not None:
        parent.pop(harness.slot.key[-1], None)
    return json.dumps({key: item for key, item in value.items() if item != {}}, default=str)


def is_subsequence(short, long):
    rest = iter(long)
    return all(item in rest for item in short)


def assert_round_trip(harness_id, before):
    harness, path = harnesses.get(harness_id), write(settings_file(harness_id), before)
    old = parse_settings(before, harness.settings_name)
    ok("on", harness_id)
    during = path.read_bytes()
    assert our_words(harness.slot.command_in(slot_value(harness_id)))
    assert outside_the_slot(during, harness) == outside_the_slot(before, harness)
    if (source := old.source(harness.slot.key)) is not None:
        text = before.decode()
        spans = [
            (text[:at], text[at + len(source) :])
            for at in range(len(text))
            if text.startswith(source, at)
        ]
        assert any(
            during.decode().startswith(head) and during.decode().endswith(tail)
            for head, tail in spans
        )
    elif not old.has(harness.slot.key):
        assert is_subsequence(before.replace(b"{ }", b"{}"), during)
    assert during.startswith(b"\xef\xbb\xbf") == before.startswith(b"\xef\xbb\xbf")
    if before.count(b"\r\n") == before.count(b"\n") > 0:
        assert during.count(b"\r\n") == during.count(b"\n")
    ok("on", harness_id)
    assert path.read_bytes() == during
    ok("off", harness_id)
    assert path.read_bytes() == before


@pytest.mark.parametrize("harness", ["claude", "qwen-code", "antigravity-cli", "droid"])
@pytest.mark.parametrize("shape", JSON_SHAPES)
def test_json(harness, shape):
    assert_round_trip(harness, JSON_SHAPES[shape].encode())


@pytest.mark.parametrize("harness", ["kimi-code", "grok"])
@pytest.mark.parametrize("shape", TOML_SHAPES)
def test_toml(harness, shape):
    assert_round_trip(harness, TOML_SHAPES[shape].encode())


def real_settings():
    """Other people's files, which are not ours to ship. Their commands are never run."""
    folder = os.environ.get("SLOTLINE_REAL_SETTINGS")
    if not folder:
        skip = pytest.mark.skip(reason="SLOTLINE_REAL_SETTINGS names no folder")
        return [pytest.param(None, None, marks=skip)]
    with open(Path(folder) / "index.tsv", encoding="utf-8") as index:
        rows = list(csv.DictReader(index, delimiter="\t"))
    assert rows
    ids = {"qwen": "qwen-code", "antigravity": "antigravity-cli", "copilot": "copilot-cli"}
    return [
        pytest.param(
            ids.get(row["harness"], row["harness"]), Path(folder) / row["file"], id=row["file"]
        )
        for row in rows
    ]


@pytest.mark.parametrize(("harness", "file"), real_settings())
def test_real_settings(harness, file):
    assert_round_trip(harness, file.read_bytes())
    names = {"hud": "claude-hud", "powerline": "claude-powerline", "ohmyposh": "oh-my-posh"}
    names |= {"powershell": "script", "empty": "none", "blank": "none"}
    word = file.name.split("-")[2]
    assert status_of(harness)["owner"] == names.get(word, word)


def test_a_new_slot_is_laid_out_like_its_neighbours():
    path = write(settings_file(), '{\n\t"a": 1 // one\n}\n')
    ok("on", "claude")
    command = json.dumps(slot_value()["command"])
    assert path.read_text() == (
        f'{{\n\t"a": 1, // one\n\t"statusLine": {{\n\t\t"type": "command",\n\t\t"command": {command}\n\t}}\n}}\n'
    )


@pytest.mark.parametrize("shape", ["pretty", "comments", "trailing commas", "CRLF, no slot"])
def test_an_edit_elsewhere_is_kept_and_nothing_else_differs(shape):
    def edited(text):
        return text.replace('"a"', '"edited"').replace('"hooks"', '"edited"')

    path = write(settings_file(), JSON_SHAPES[shape])
    ok("on", "claude")
    write(path, edited(path.read_bytes().decode()))
    ok("off", "claude")
    assert path.read_bytes().decode() == edited(JSON_SHAPES[shape])


def test_a_file_that_we_made_stays_once_it_holds_more():
    ok("on", "qwen-code")
    path = settings_file("qwen-code")
    settings = json.loads(path.read_text())
    settings["ui"]["autoModeAcknowledged"] = True
    write(path, settings | {"$version": 4})
    ok("off", "qwen-code")
    assert json.loads(path.read_text()) == {"ui": {"autoModeAcknowledged": True}, "$version": 4}


def test_a_comment_written_in_our_slot_is_kept():
    path = give_line("echo old", "droid")
    ok("on", "droid")
    write(path, path.read_text().replace('"type"', '// note to self\n    "type"'))
    ok("off", "droid")
    assert "// note to self" in path.read_text()
    assert slot_value("droid") == {"type": "command", "command": "echo old"}


def test_links_and_mode_survive(home):
    target = write(home / "dotfiles/claude.json", PRETTY)
    target.chmod(0o640)
    (store := home / "store").mkdir()
    (store / "link").symlink_to(target)
    store.chmod(0o555)
    settings_file().parent.mkdir()
    settings_file().symlink_to("../store/link")
    ok("on", "claude")
    assert "render claude" in target.read_text()
    assert stat.S_IMODE(target.stat().st_mode) == 0o640
    ok("off", "claude")
    assert (target.read_text(), os.readlink(settings_file())) == (PRETTY, "../store/link")
    assert sorted(path.name for path in target.parent.iterdir()) == ["claude.json"]


def test_a_dangling_link_dangles_again(home):
    settings_file().parent.mkdir()
    settings_file().symlink_to(home / "dotfiles/claude.json")
    ok("on", "claude")
    ok("off", "claude")
    assert settings_file().is_symlink() and not (home / "dotfiles").exists()


@pytest.mark.skipif(not IS_ROOT, reason="only root can give a file away")
def test_the_owner_is_kept():
    path = give_line("echo old")
    os.chown(path, 1234, 4321)
    ok("on", "claude")
    assert (path.stat().st_uid, path.stat().st_gid) == (1234, 4321)


def test_a_harness_that_replaced_the_link_gets_both_files_back(home):
    before = '{"ui": {"statusLine": {"type": "command", "command": "echo old"}}}'
    target, path = write(home / "dotfiles/qwen.json", before), settings_file("qwen-code")
    path.parent.mkdir()
    path.symlink_to(target)
    ok("on", "qwen-code")
    rewritten = json.loads(path.read_text()) | {"$version": 4}
    path.unlink()
    write(path, rewritten)
    ok("off", "qwen-code")
    assert json.loads(path.read_text()) == json.loads(before) | {"$version": 4}
    assert target.read_text() == before


@pytest.mark.parametrize("locale", ["C", "POSIX", "zh_CN.GBK", "en_US.CP1252"])
def test_text_is_utf8_in_an_odd_home_and_any_locale(home, monkeypatch, locale):
    import subprocess

    from tests.support import LAUNCHER

    odd = home / "Zoë's $HOME 家"
    (odd / ".local/bin").mkdir(parents=True)
    (odd / ".local/bin/slotline").symlink_to(LAUNCHER)
    monkeypatch.setenv("HOME", str(odd))
    monkeypatch.setenv("LC_ALL", locale)
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    before = JSON_SHAPES["other scripts"].encode()
    path = write(settings_file(), before)
    subprocess.run([LAUNCHER, "on", "claude"], check=True, capture_output=True)
    assert slot_value()["command"] == "~/.local/bin/slotline render claude || eval 'echo 🎉'"
    assert bar()[-1] == "🎉"
    subprocess.run([LAUNCHER, "off", "claude"], check=True, capture_output=True)
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("harness", "content", "cause"),
    [
        ("claude", '{\n  "a": 1,\n  "b": ', "line 3, column 8"),
        ("claude", '{\n  "a": "it\\\'s"\n}', "line 2, column 11: invalid \\escape"),
        ("claude", '{"a": NaN}', "line 1, column 7: the value NaN is not JSON"),
        ("claude", "{} /* open", "line 1, column 4"),
        ("claude", "\n[1, 2]", "line 2, column 1: the settings are not a JSON object"),
        ("claude", "{}".encode("utf-16"), "UTF-16"),
        ("claude", "{}".encode("utf-16-le"), "UTF-16"),
        ("claude", '{\n"a": "é"}'.encode("cp1252"), "line 2, column 7: byte 0xe9 is not UTF-8"),
        ("claude", '{"a":' * 201 + "1" + "}" * 201, "nested more than 200"),
        ("claude", "[" * 100_000, "nested more than 200"),
        ("claude", b" " * (16 << 20) + b"{}", "larger than 16 MiB"),
        ("qwen-code", '{"ui": null}', '"ui" is not an object'),
        ("grok", "a = 1\n[ui\n", "line 2, column 4"),
        ("grok", "a = " + "[" * 5000, "nested"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_and_the_others_are_served(harness, content, cause, home):
    path = write(settings_file(harness), content)
    before = path.read_bytes()
    run = slotline("on", harness, "droid")
    assert run.status == 1
    assert f"~/{path.relative_to(home)}" in run.err and cause in run.err
    assert path.read_bytes() == before
    assert status_of("droid")["on"]
    assert len(list((our_folder("state") / "stash").iterdir())) == 1


def test_nesting_up_to_the_limit_is_fine():
    assert_round_trip("claude", ('{"a":' * 200 + "1" + "}" * 200).encode())


def test_a_read_only_file_is_refused_with_the_snippet_to_paste():
    path = give_line("echo old")
    path.chmod(0o444)
    run = slotline("on", "claude")
    assert run.status == 1
    assert "~/.claude/settings.json is read-only" in run.err
    assert "render claude || eval 'echo old'" in run.err
    assert slot_value()["command"] == "echo old"
    assert not (our_folder("state") / "stash").exists()
