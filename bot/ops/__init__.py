"""For the operator: settings, starting, health, backups and the command line's tools."""
