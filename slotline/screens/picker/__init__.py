"""The picker: a field over a list of choices. `menus` has what it offers."""
