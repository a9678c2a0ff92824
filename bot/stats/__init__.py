"""Leaderboards, players' cards, and a night with its recap."""
