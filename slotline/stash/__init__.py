"""The stash: the record of what each host displaced from a slot."""
