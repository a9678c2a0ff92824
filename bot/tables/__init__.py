"""Running games: who sits where, what the clock says, and one change at a time."""
