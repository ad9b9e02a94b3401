"""The first screen: each harness, with its slot's owner and its switch."""
