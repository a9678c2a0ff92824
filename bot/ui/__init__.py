"""What players see: text, pictures and buttons, and getting them to Discord."""
