"""What sessions use up: money, quotas, and the calls of connectors.

Spending goes from a `frame` through `spending` into a `row` of the record, and those three are all
that most recording renders load. `sums` reads the record for a bar, and `report` for people.
"""
