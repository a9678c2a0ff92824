"""For working on the bot: the benchmark, its screens, new fixtures and the catalogues."""
