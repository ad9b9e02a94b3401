"""Changing the config, undoing changes, and reading what is there to change."""
