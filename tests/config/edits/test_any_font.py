"""`lines style plain` and the app's `p` leave no glyph that needs a patched font."""

import pytest

from slotline.config.edits import presets
from slotline.looks.styles import needs_font
from tests.backends.importers.support import POWERLINE
from tests.screens.driver import opened
from tests.support import config_file, configure, ok

PATCHED = [
    ("import", "ccstatusline", POWERLINE),
    ("lines", "top", "session", "--style", "rounded"),
    ("preset", "pills", "--project", "."),
    *(("preset", name) for name, one in presets.every().items() if "Nerd" in one.font),
]


@pytest.mark.parametrize("command", PATCHED, ids=lambda command: " ".join(command[:2]))
def test_the_plain_style_leaves_no_special_glyph(command):
    ok(*command)
    assert needs_font(ok("preview", "claude"))
    ok("lines", "style", "plain")
    assert not needs_font(ok("preview", "claude"))


@pytest.mark.parametrize("command", PATCHED[:3], ids=lambda command: command[0])
async def test_p_leaves_no_special_glyph_and_p_again_gives_all_back(command):
    ok(*command)
    before = config_file().read_bytes()
    async with opened() as app:
        assert needs_font("".join(app.bar))
        await app.press("p")
        assert app.bar and not needs_font("".join(app.bar))
        await app.press("p")
    assert config_file().read_bytes() == before


async def test_p_on_a_bar_that_was_plain_already_brings_arrows():
    configure('style = "plain"\nstack = ["session"]\n')
    async with opened() as app:
        await app.press("p")
        assert "\ue0b0" in app.bar[0]


def test_what_a_new_style_does_not_reach_is_named():
    configure("""
        icons = "nerd"
        stack = ["session", { line = "git", style = "block" }]
        components.model.icon = "\\uf2db"
    """)
    assert ok("lines", "style", "plain").splitlines()[1:] == [
        "With a style of their own (--line): git",
        "The icons are off. `slotline icons nerd` brings them back.",
        "The options of model still have a Nerd Font's glyph.",
    ]


def test_the_icon_set_is_listed_and_chosen_from_a_shell():
    assert ok("icons", "Unicode") == "The icon set is unicode\n"
    assert "◆ Sample Model" in ok("preview", "claude")
    assert [row.split()[0] for row in ok("icons").splitlines() if "in use" in row] == ["unicode"]
