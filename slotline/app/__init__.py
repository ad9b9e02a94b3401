"""The two ways in for a person: the command line and the Textual app."""
