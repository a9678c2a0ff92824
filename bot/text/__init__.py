"""Language: marking sentences for translation, plurals, lists, and keeping names as mere text."""
