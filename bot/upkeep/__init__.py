"""What a running bot does for its operator: its status, its heartbeat and its backups."""
