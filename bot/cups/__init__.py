"""Cups: sign-ups, a bracket of heats that play side by side, and one champion."""
