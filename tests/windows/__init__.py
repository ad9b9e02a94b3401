"""The checks that need Windows. `python -m tests.windows` runs them there, and under Wine on Linux."""
