"""The two panes of the line editor."""
