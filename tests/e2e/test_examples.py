"""The example host and connector, installed beside slotline, in Claude Code."""

import pytest

from tests.e2e.harnesses import CLAUDE
from tests.e2e.harnesses.recipe import take_turn
from tests.e2e.machine import CHECKOUT
from tests.e2e.terminal import row_of
from tests.e2e.wheels import install_from_wheels


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    examples = (CHECKOUT / "examples/host", CHECKOUT / "examples/connector")
    return install_from_wheels(tmp_path_factory.mktemp("installed"), CHECKOUT, *examples)


def assert_rows_in_order(sandbox, *texts):
    with CLAUDE.start(sandbox) as terminal:
        take_turn(terminal)
        screen = terminal.settle_on(*texts)
    rows = [row_of(screen, text) for text in texts]
    assert rows == sorted(set(rows)), screen


def test_a_host_draws_above_the_old_line_and_gives_the_slot_back(sandbox):
    settings = CLAUDE.set_status_line(sandbox, "echo old-line")
    before = settings.read_bytes()

    sandbox.run("buildlight", "install")
    assert_rows_in_order(sandbox, "buildlight", "old-line")

    sandbox.run("buildlight", "uninstall")
    assert settings.read_bytes() == before


def test_a_placed_connector_is_a_row_of_our_bar(sandbox):
    CLAUDE.set_status_line(sandbox, "echo old-line")

    sandbox.run("slotline", "on", "claude")
    sandbox.run("slotline", "lines", "on", "connector:acme-db")
    assert_rows_in_order(sandbox, "ctx 13%", "acme-db", "old-line")


def test_a_host_stacks_on_slotline_and_outlasts_it(sandbox):
    settings = CLAUDE.set_status_line(sandbox, "echo old-line")
    before = settings.read_bytes()

    sandbox.run("slotline", "on", "claude")
    sandbox.run("buildlight", "install")
    assert_rows_in_order(sandbox, "buildlight", "ctx 13%", "old-line")

    sandbox.run("slotline", "off", "claude")
    sandbox.run("buildlight", "uninstall")
    assert settings.read_bytes() == before
