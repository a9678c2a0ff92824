"""Erasing a place that has removed the bot, or that never had it and has stopped playing."""

import logging
from collections.abc import Callable, Collection

from bot.config import Config
from bot.storage import places
from bot.storage.database import Database, StorageError

log = logging.getLogger(__name__)

REMOVED_SECONDS = 30 * 24 * 3600
SWEEP_SECONDS, RETRY_SECONDS = 24 * 3600, 3600


class Retention:
    def __init__(self, config: Config, db: Database, now: Callable[[], float]) -> None:
        self._config = config
        self._db = db
        self._now = now

    async def reconcile(self, joined: Collection[int]) -> None:
        """Catch up with removals and returns. A server in an outage still counts as joined."""
        for place_id, erase_at in (await places.erasure_times(self._db)).items():
            if place_id in joined and erase_at is not None:
                await self.returned(place_id)
            elif place_id not in joined and erase_at is None and self._config.serves(place_id):
                await self.removed(place_id)

    async def removed(self, guild_id: int) -> None:
        await places.set_erasure(self._db, guild_id, self._now() + REMOVED_SECONDS)

    async def returned(self, guild_id: int) -> None:
        await places.set_erasure(self._db, guild_id, None)

    async def sweep(self) -> float:
        """Erase what is due, and say when to come back. New dates are always over a day away."""
        now = self._now()
        again = now + SWEEP_SECONDS
        try:
            for place_id, erase_at in (await places.erasure_times(self._db)).items():
                if erase_at is None or not self._config.serves(place_id):
                    continue
                if erase_at <= now:
                    await places.erase_if_due(self._db, place_id, now)
                else:
                    again = min(again, erase_at + 1)
        except StorageError as error:
            log.warning("Erasing old data waits for the database: %s", error)
            again = now + RETRY_SECONDS
        return again
