"""Claude Code's transcript: a file of JSON rows that only grows."""
