"""Erasing a server's data 30 days after it removes the bot."""

import logging
from collections.abc import Collection

from bot.config import Config
from bot.storage import servers
from bot.storage.database import Database, StorageError
from bot.tables.alarms import Alarms, Sleep, now

log = logging.getLogger(__name__)

KEEP_SECONDS = 30 * 24 * 3600
RETRY_SECONDS = 3600


class Retention:
    def __init__(self, config: Config, db: Database, sleep: Sleep) -> None:
        self._config = config
        self._db = db
        self._alarms = Alarms(self._erase, sleep)

    async def reconcile(self, joined: Collection[int]) -> None:
        """Catch up with removals and returns. A server in an outage still counts as joined."""
        for guild_id, removed_at in (await servers.removal_times(self._db)).items():
            if not self._config.serves(guild_id):
                continue
            if guild_id in joined:
                if removed_at is not None:
                    await self.returned(guild_id)
            elif removed_at is None:
                await self.removed(guild_id)
            else:
                self._alarms.set(guild_id, removed_at + KEEP_SECONDS + 1)

    async def removed(self, guild_id: int) -> None:
        await servers.set_removed(self._db, guild_id, now())
        self._alarms.set(guild_id, now() + KEEP_SECONDS + 1)

    async def returned(self, guild_id: int) -> None:
        self._alarms.cancel(guild_id)
        await servers.set_removed(self._db, guild_id, None)

    async def close(self) -> None:
        await self._alarms.close()

    async def _erase(self, guild_id: int) -> None:
        try:
            await servers.erase_if_removed(self._db, guild_id, now() - KEEP_SECONDS)
        except StorageError as error:
            log.warning("Erasing server %d waits for the database: %s", guild_id, error)
            self._alarms.set(guild_id, now() + RETRY_SECONDS)
