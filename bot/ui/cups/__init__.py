"""A cup's screens: its sign-ups, its bracket and its private panels."""
