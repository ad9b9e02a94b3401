"""Proving that a value of the last `git status` still stands, without running git."""
