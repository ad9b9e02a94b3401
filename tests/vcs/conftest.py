import pytest

from tests.vcs.repositories import make_repository, wait_for_git


@pytest.fixture
def patient(monkeypatch):
    wait_for_git(monkeypatch)


@pytest.fixture
def repo(project):
    return make_repository(project)
