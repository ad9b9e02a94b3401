"""The Usage screen."""
