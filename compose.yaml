# Put DISCORD_TOKEN in .env, then: docker compose up -d --build
services:
  bot:
    build: .
    env_file: .env
    environment:
      # Whatever .env says, the data belongs in the volume.
      DATABASE_PATH: /data/bridge.db
      BACKUP_DIR: /data/backups
    volumes:
      - data:/data
    restart: unless-stopped
    logging:
      driver: local # It deletes old logs.

volumes:
  data:
