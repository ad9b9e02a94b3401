"""slotline in real harnesses, offline. `make e2e` runs it; `python -m tests.e2e` shows a screen."""
