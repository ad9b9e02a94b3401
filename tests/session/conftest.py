from tests.vcs.conftest import patient, repo  # noqa: F401
