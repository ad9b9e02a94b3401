"""The table of keys, and the options that components declare."""

from contextlib import nullcontext

import pytest

from slotline.components.base import BUILT_IN
from slotline.config import keys
from slotline.config.config import Config
from slotline.config.edits import settings
from slotline.config.model import Line, Placement
from slotline.looks.styles import STYLES
from slotline.looks.themes import Theme
from slotline.system.errors import ConfigError


@pytest.mark.parametrize(
    ("dotted", "kind"),
    [
        ("theme", "theme"),
        ("options.padding", "whole"),
        ("harness.claude.options.respect_user_colors", "switch"),
        ("project.~/work.icons", "choice"),
        ("lines.me:x.left", "side"),
        ("styles.mine.divider", "glyphs"),
        ("components.model.color", "colour"),
        ("components.git/remote.part", "choice"),
        ("components.me:c.every", "number"),
        ("them", None),
        ("theme.base", None),
        ("project.~/work.options.padding", None),
        ("components.model.depth", None),
        ("components.modle.color", None),
    ],
)
def test_a_key_is_found_by_its_path(dotted, kind):
    data = {"components": {"me:c": {"command": "date"}}, "project": {"~/work": {}}}
    with nullcontext() if kind else pytest.raises(ConfigError):
        assert settings.find(Config(data, ""), dotted).key.kind == kind


def test_every_key_has_a_field_to_be_read_into():
    assert keys.THEME.keys() == {*Theme._fields, "base"}
    assert keys.STYLE.keys() == {*vars(STYLES["plain"]), "base"}
    assert keys.LINE.keys() == {*Line._fields} - {"name", "source"}
    assert keys.PLACEMENT.keys() == {*Placement._fields}


def test_every_built_in_has_a_title_and_help_for_each_option():
    every = Config({}, "").built_in_components
    assert len({BUILT_IN[name].title for name in every}) == len(every)
    for name, one in every.items():
        assert 0 < len(BUILT_IN[name].title) <= 24 and one.description, name
        helps = [one.key(option).help for option in one.options]
        assert len(set(helps) - {"", one.description}) == len(helps), name
