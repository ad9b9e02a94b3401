"""The command in a slot: whose it is, and what ours should be."""
