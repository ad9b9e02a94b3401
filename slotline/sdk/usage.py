"""Counting a connector's calls."""

from slotline.sdk.declarations import check_name
from slotline.usage.connectors import add_usage


def record_usage(name: str, tokens: int = 0) -> None:
    """Count one call of the connector `name`, and its tokens. Safe from any number of processes."""
    check_name("connector", name)
    if type(tokens) is not int or tokens < 0:
        raise ValueError(f"tokens must be a whole number from 0, not {tokens!r}")
    add_usage(name, tokens)
