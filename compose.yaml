# Put DISCORD_TOKEN in .env, then: docker compose up -d --build
services:
  bot:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the data belongs in the volume.
      DATABASE_PATH: /data/bridge.db
      BACKUP_DIR: /data/backups
      COGS_DIR: /own-cogs
    volumes:
      - data:/data
      - type: bind
        source: ${COGS_DIR:-./cogs} # The bot passes over copies of its own cogs.
        target: /own-cogs
        read_only: true
    restart: unless-stopped
    stop_grace_period: 5m # After an erasure, a large database is rewritten at the stop.
    logging:
      driver: local # It deletes old logs.

volumes:
  data:
