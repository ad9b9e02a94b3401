"""What sessions use up: money, quotas, and the calls of connectors."""
