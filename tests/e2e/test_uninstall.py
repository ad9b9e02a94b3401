"""After an uninstall with no `off`, a real harness draws the line that the person had."""

import pytest

from tests.e2e.harnesses import RECIPES
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.machine import CHECKOUT
from tests.e2e.sandbox import Sandbox
from tests.e2e.wheels import install_from_wheels, uv

# It prints only if it is given the payload, and has quotes, a variable and a comment to survive.
OLD_LINE = """grep -q -i 'session' && test -d "$HOME" && echo "old-line" # it's mine"""


@pytest.mark.parametrize("harness", ["claude", "qwen-code"])
def test_the_old_line_is_drawn_once_the_package_is_gone(harness, tmp_path_factory):
    programs = install_from_wheels(tmp_path_factory.mktemp("installed"), CHECKOUT)
    sandbox, recipe = Sandbox.create(tmp_path_factory.mktemp("sandbox"), programs), RECIPES[harness]
    recipe.set_status_line(sandbox, OLD_LINE)
    sandbox.run("slotline", "on", harness)
    uv("pip", "uninstall", "--python", programs / "python", "slotline")

    with recipe.start(sandbox) as terminal:
        take_turn(terminal)
        screen = terminal.settle_on("old-line")
    assert "ctx " not in screen and "not found" not in screen, screen
