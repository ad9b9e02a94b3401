"""A file per group of commands. Each is loaded only when one of its commands is run."""
