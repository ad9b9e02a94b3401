"""Plans: the exact writes of each change to a slot."""
