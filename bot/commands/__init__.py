"""The `/bridge` command and the buttons. Each handler parses, calls and replies."""
