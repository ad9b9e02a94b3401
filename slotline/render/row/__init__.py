"""One row of the bar: its items, their layout, and narrowing them to fit."""
