"""What sessions use up: money, quotas, and the calls of connectors.

A `frame` has a session's running totals, and `spending` writes their rises into the `record`. Those
three are all that most recording renders load. `sums` reads it for a bar, and `report` for people.
"""
