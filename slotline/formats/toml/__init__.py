"""TOML, read and edited on its text: for the settings of harnesses and for our own config."""
