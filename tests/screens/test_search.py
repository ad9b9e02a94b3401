"""Finding a component, a key or a colour in one's own words."""

import pytest

from slotline import components
from slotline.backends.changes import catalogue
from slotline.config.config import Config
from slotline.looks.colour_names import EVERYDAY_COLOURS
from slotline.screens.menus.components import component_menu
from slotline.screens.pages import PAGES
from slotline.screens.picker import values
from slotline.screens.picker.offer import matches
from tests.screens.driver import opened
from tests.support import configure, ok, run_line, slot_value

pytestmark = pytest.mark.usefixtures("three")

WITH_COPIES = """
stack = ["preset:hud"]
lines."preset:hud" = ["preset:hud/branch", "preset:hud/reset", "me:branch"]

[components]
"preset:hud/branch" = { use = "git/branch", prefix = "git:(" }
"preset:hud/reset" = { use = "limits/five-hour-reset", label = "" }
"me:branch" = { use = "git/branch", bold = true }
"me:preset" = { text = "x" }
"""


async def listing(app):
    """Open the list of components, and return the names that it will have added."""
    added = []
    await app.page.pick(component_menu(app.app.store, lambda: "Add", added.append))
    await app.settle()
    return added


def best(app, typed):
    added = []
    matches(component_menu(app.app.store, str, added.append)(typed))[0][0].run()
    return added[0]


async def test_a_component_is_found_in_everyday_words_and_by_its_id():
    wanted = {
        "pull request": "git/pr",
        "pr": "git/pr",
        "folder": "dir",
        "5h": "limits/five-hour",
        "usage limit": "limits/five-hour",
        "week cost": "session/cost-week",
        "cost week": "session/cost-week",
        "burn": "limits/pace",
        "Cost": "session/cost",
        "ctx": "context/percent",
        "br": "git/branch",
        "brnch": "git/branch",
    } | {name: name for name in components.every()}
    async with opened() as app:
        assert {typed: best(app, typed) for typed in wanted} == wanted
        added = await listing(app)
        await app.press(*"pull req", "enter", *"fol", "enter")
    assert added == ["git/pr", "dir"]


async def test_the_common_ones_come_first_each_with_a_value_and_no_backticks():
    async with opened() as app:
        await listing(app)
        assert {"Model", "Folder", "Branch", "Context used", "Cost"} <= {*app.choices[:14]}
        assert len(app.choices) == len(components.every())  # No two have one title.
        assert "#128 approved" in app.row_with("Pull request")
        for row in app.page.picker.listing.rows:
            _, _, value, description = (cell.plain for cell in row.cells)
            assert value.strip() and "`" not in description, row.key


async def test_a_preset_s_copies_are_not_listed_and_reset_is_no_part_of_preset():
    configure(WITH_COPIES)
    async with opened() as app:
        await listing(app)
        assert not [name for name in app.choices if name.startswith("preset:")]
        await app.press(*"branch")
        assert app.choices[0] == "Branch" and "me:branch" in app.choices
        await app.press("ctrl+u", *"reset")
        assert app.choices[0].startswith("Five-hour") and "me:preset" not in app.choices


def test_each_option_has_help_of_its_own():
    for entry in catalogue.components(Config({}, "config.toml")):
        helps = [*entry["help"].values()]
        assert all(helps) and entry["description"] not in helps, entry["name"]
        assert len({*helps}) == len(helps), entry["name"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
async def test_every_screen_has_the_presets_and_its_own_keys_first_in_the_help(page):
    async with opened() as app:
        await app.press(page.number, "P", "t")
        assert (app.page.id, app.highlighted) == (page.name, "tiles")
        await app.press("escape", "?")
        _introduction, first, *_ = app.app.screen.query("Static")
        own = next(iter(page.load().help_sections(page.title)))
        assert first.content.plain.startswith(f"{own}\n")


async def test_orange_is_among_the_colours_that_the_app_offers():
    async with opened() as app:
        view = app.app.store.view
        key = view.config.components()["model"].key("color")
        offered = {one.name: one for one in values.offered(view, "color", key, None).listed}
        assert offered["orange"].value == "orange" and offered["orange"].swatch.spans
        exact = values.offered(view, "accent", key._replace(kind="hex"), None)
        assert exact.typed("orange").value == "#ff8700"


def test_everyday_names_are_colours_in_the_config():
    configure(
        'theme = "mine"\nthemes.mine = { accent = "teal", grounds = ["pink"] }\n'
        'components.model.color = "Orange"\nstack = ["session"]\n'
    )
    ok("on", "claude")
    for name, colour in EVERYDAY_COLOURS.items():
        config = Config({"themes": {"mine": {"accent": name}}}, "config.toml")
        assert config.themes["mine"].accent == colour
    assert "38;2;255;135;0" in run_line(slot_value()["command"], COLORTERM="truecolor")
