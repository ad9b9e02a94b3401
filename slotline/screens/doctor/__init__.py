"""The third screen: what doctor finds."""
