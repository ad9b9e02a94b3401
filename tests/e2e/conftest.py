import pytest

from tests.e2e import mock_git
from tests.e2e.machine import CHECKOUT
from tests.e2e.sandbox import Sandbox
from tests.e2e.wheels import install_from_wheels


@pytest.fixture
def fence():
    """None here: the rig fills the checkout's cache, and keeps tmux's socket in a short path."""


@pytest.fixture(scope="session")
def programs(tmp_path_factory):
    return install_from_wheels(tmp_path_factory.mktemp("installed"), CHECKOUT)


@pytest.fixture(scope="session")
def repository(tmp_path_factory):
    return mock_git.copy_of_checkout(tmp_path_factory.mktemp("repository"))


@pytest.fixture
def sandbox(tmp_path_factory, programs):
    # Not tmp_path: harnesses draw their folder, and a test's name could pass for a status line.
    return Sandbox.create(tmp_path_factory.mktemp("sandbox"), programs)
