"""Running the bot for its operator: starting, stopping, the network, health and backups."""
