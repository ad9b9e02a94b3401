"""The changes that screens ask for, with their questions and notices."""
