"""The changes that can be made to the config, from a script, a command or the app."""
