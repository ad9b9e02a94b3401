"""Every screen and its empty, warning and error states, as a picture at 80x24 and at 200x50.

`pytest tests/screens/test_snapshots.py --snapshot-update` draws them again.
"""

import os
import re
import sys
from pathlib import Path

import pytest
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from slotline.backends.doctor import install_checks
from slotline.backends.doctor import report as doctor
from slotline.screens.doctor import page as doctor_screen
from slotline.screens.menus.components import component_menu
from slotline.system import cache
from tests.screens.driver import LARGE, NOW, SMALL, opened
from tests.session.running import TMUX, Claude
from tests.support import bar, configure, give_line, ok, settings_file, write
from tests.usage.support import a_month_of_work

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the pictures show Linux's folders")

MINE = """
top = "me:where"
stack = ["session", { line = "limits", style = "rounded" }, { line = "git", hidden = true }]
components."context/percent" = { warn = 40 }

[lines."me:where"]
left = [["user-host"], ["dir", "git/branch"]]
right = ["context/percent", "session/cost"]
"""

DARK_AND_LIGHT = pytest.mark.parametrize("terminal", ["#101010", "#ffffff"], ids=["dark", "light"])


class Svg(SingleFileSnapshotExtension):
    file_extension = "svg"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def pictured(snapshot, home, monkeypatch):
    def examine(*arguments):
        """With one timing that never changes, in place of the real ones."""
        reports = doctor.examine(*arguments)
        for report in reports:
            report.facts[:] = [fact for fact in report.facts if not fact[0].startswith("time of")]
            if report.seconds.get("the command"):
                report.facts.append(("time of the command", "14 ms"))
        return reports

    monkeypatch.setattr(doctor_screen, "examine", examine)
    monkeypatch.setattr(install_checks, "check", list)  # It is about this machine's own install.

    async def pictured(*keys, terminal=None, menu=None, then=None):
        async with opened(SMALL, every_frame=True) as app:
            if terminal:
                app.app.tell_background(terminal)
                await app.settle()
            if menu:
                await app.page.pick(menu(app.app.store))
            await app.press(*keys)
            if then:
                await app.press(then)
            for size in (SMALL, LARGE):
                if size != SMALL:
                    await app.resize(size)
                assert str(home.parent) not in app.text
                svg = app.app.export_screenshot(title="slotline", simplify=True)
                name = "{}x{}".format(*size)
                # The ids are a hash of the picture, so one changed cell would change every line.
                svg = re.sub(r"terminal-\d+", "t", svg)
                assert svg == snapshot(name=name, extension_class=Svg)

    return pictured


async def test_first_launch(three, home, pictured):
    (home / ".codex").mkdir()
    await pictured()


async def test_all_on_with_a_real_session(three, pictured):
    ok("on", "--all")
    configure('stack = ["session", "context"]\n')
    bar()
    for session in Path(cache.path("sessions")).iterdir():
        os.utime(session, (NOW - 5, NOW - 5))
    await pictured()


async def test_light(three, pictured):
    configure('stack = ["session"]\ntheme = "light"\n')
    await pictured("a")


async def test_first_launch_in_a_light_terminal(three, pictured):
    await pictured(terminal="#fdf6e3")


async def test_dark_theme_in_a_light_terminal(three, pictured):
    configure('stack = ["session"]\ntheme = "nord"\n')
    await pictured(terminal="#fdf6e3")


@DARK_AND_LIGHT
async def test_diff(three, pictured, terminal):
    await pictured("D", terminal=terminal)


@DARK_AND_LIGHT
async def test_glyph_question(three, pictured, terminal):
    await pictured("P", "r", "enter", terminal=terminal)


@DARK_AND_LIGHT
async def test_presets_without_glyphs(three, pictured, terminal):
    # A list that opened before the preset is saved would keep the height that the preview had.
    await pictured("P", "r", "enter", "n", then="P", terminal=terminal)


@DARK_AND_LIGHT
async def test_common_components(three, pictured, terminal):
    await pictured(terminal=terminal, menu=lambda store: component_menu(store, lambda: "Add", str))


async def test_no_harness(home, pictured):
    write(home / ".gemini/settings.json", {})
    await pictured()


async def test_slot_warnings(three, project, pictured):
    ok("on", "--all")
    give_line("npx -y ccstatusline@latest")
    give_line("echo theirs", "qwen-code", project / ".qwen" / "settings.json")
    give_line("~/.local/bin/slotline render droid", "droid", padding=3, maxRows=3)
    await pictured()


async def test_broken_settings(three, pictured):
    write(settings_file(), '{\n  "model": "opus"\n  "statusLine": {}\n}\n')
    await pictured("a")


async def test_broken_config(three, pictured):
    configure('stack = ["session"\nstyle = "plain"\n')
    await pictured()


async def test_narrow_preview_with_rows_left_out(three, pictured):
    configure('stack = ["session", "git", "machine"]\n')
    await pictured("down", *"[[sss")


async def test_busy_scenario(three, pictured):
    configure('stack = ["session", "activity", "subagents", "todos"]\n')
    await pictured("s")


async def test_palette(three, pictured):
    await pictured(":")


async def test_palette_search(three, pictured):
    await pictured(*":git")


async def test_palette_without_a_match(three, pictured):
    await pictured(*":[/]zz")


async def test_lines_toggle(three, pictured):
    await pictured("a", *":lines toggle", "enter", *["down"] * 5, "enter")


async def test_theme_on_trial(three, pictured):
    await pictured(*":theme", "enter", *["down"] * 3)


async def test_editor_with_a_refused_change(three, pictured):
    configure(MINE).chmod(0o444)
    await pictured("e", "h")


async def test_components(three, pictured):
    await pictured("e", "a", *"context")


async def test_presets(three, pictured):
    await pictured("P", "down", "down", "down")


async def test_looks(three, pictured):
    ok("preset", "rainbow")
    await pictured("e", "l")


async def test_own_theme(three, pictured):
    ok("preset", "rainbow")
    await pictured("e", "l", *"own theme", "enter")


async def test_icon_on_trial(three, pictured):
    await pictured("e", "enter", *"icon", "enter", "down", "down")


async def test_project_stack(three, pictured):
    await pictured("W", "e")


async def test_options(three, pictured):
    configure('stack = ["session"]\noptions = { refresh_interval = 5 }\n')
    await pictured("e", "o")


async def test_doctor(three, pictured):
    ok("on", "claude")
    await pictured("d", "down")


async def test_doctor_with_no_harness(pictured):
    await pictured("d")


async def test_doctor_with_warnings_and_errors(three, pictured):
    give_line("echo mine")
    ok("on", "claude")
    give_line("~/gone/slotline render claude", padding=2)
    write(settings_file("droid"), "[]")
    await pictured("d")


async def test_shared_file_question(three, project, pictured):
    give_line("echo team", path=project / ".claude" / "settings.json")
    await pictured("down", "space")


async def test_discard_question(three, pictured):
    ok("on", "claude")
    give_line("echo newcomer")
    await pictured("x")


async def test_import_report(three, home, pictured):
    give_line("npx -y ccstatusline@latest")
    widgets = [{"id": kind, "type": kind} for kind in ("model", "git-branch", "free-memory")]
    write(home / ".config" / "ccstatusline" / "settings.json", {"version": 3, "lines": [widgets]})
    await pictured("i", "enter")


async def test_help(three, pictured):
    await pictured("?")


async def test_history(three, pictured):
    ok("on", "claude")
    ok("off", "claude")
    give_line("npx -y claude-powerline")
    ok("on", "claude")
    await pictured("o", "H")


async def test_sessions(three, process, pictured):
    in_tmux = {"TMUX": TMUX, "TMUX_PANE": "%3"}
    Claude(process(), "project", "busy", NOW - 45)
    Claude(process(), "site", "idle", NOW - 4000)
    Claude(process(), "billing", "waiting", NOW - 130, **in_tmux)
    await pictured("4")


@DARK_AND_LIGHT
async def test_usage_with_nothing_yet(three, pictured, terminal):
    await pictured("5", terminal=terminal)


@DARK_AND_LIGHT
async def test_usage(three, pictured, terminal):
    a_month_of_work(NOW)
    await pictured("5", terminal=terminal)


async def test_usage_of_90_days_in_tokens(three, pictured):
    a_month_of_work(NOW)
    await pictured("5", "right", "t")
