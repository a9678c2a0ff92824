"""Pure: the bracket, the cup that holds it, and its heats as tables."""
