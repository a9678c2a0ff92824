"""A table as values and pure functions: seats, turns, deadlines, penalties and nights."""
