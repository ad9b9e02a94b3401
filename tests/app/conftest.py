from tests.screens.conftest import same_everywhere, three  # noqa: F401
