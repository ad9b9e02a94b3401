import pytest


@pytest.fixture
def hang(home):
    """A statement that lasts until the test is over, and no longer."""
    gate = home / "gate"
    gate.touch()
    yield f"while os.path.exists({str(gate)!r}): time.sleep(0.05)"
    gate.unlink()
