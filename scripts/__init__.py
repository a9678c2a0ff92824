"""For working on the bot: the benchmark, pictures of its screens, and new fixtures."""
