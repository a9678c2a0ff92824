"""What cups and parties share: opening tables for a holder, and keeping them in line with it."""
