"""When each table next needs attention, and which must not be held to their deadline."""

import logging
from collections.abc import Awaitable, Callable

from bot.config import Config
from bot.storage.database import StorageError
from bot.tables.alarms import Alarms, Sleep, now
from bot.tables.table import Table

log = logging.getLogger(__name__)

WAKES_PER_SECOND = 10
RETRY_SECONDS = 5


class Deadlines:
    def __init__(
        self, config: Config, settle: Callable[[int], Awaitable[None]], sleep: Sleep
    ) -> None:
        self._config = config
        self._settle = settle
        self._alarms = Alarms(self._ring, sleep)
        self._offline_shards: set[int] = set()
        # Games that could not be played for a while, whose clocks must start afresh.
        self.interrupted: set[int] = set()

    def watch(self, table: Table) -> None:
        # During a database outage every reload would otherwise ring an overdue alarm at once.
        soonest = now() + RETRY_SECONDS if table.id in self.interrupted else 0
        self._alarms.set(table.id, max(table.clock.due, soonest))

    def drop(self, game_id: int) -> None:
        self.interrupted.discard(game_id)
        self._alarms.cancel(game_id)

    def retry_later(self, game_id: int) -> None:
        self.interrupted.add(game_id)
        self._alarms.set(game_id, now() + RETRY_SECONDS)

    def held_up(self, table: Table) -> bool:
        """Whether presses cannot reach this table now. If so, it is seen to when they can."""
        if self._config.shard_of(table.guild_id) not in self._offline_shards:
            return False
        if table.clock.due > now() + RETRY_SECONDS:
            self.watch(table)
        else:
            self.interrupted.add(table.id)
        return True

    def went_offline(self, shard: int) -> None:
        self._offline_shards.add(shard)

    def came_online(self, shard: int) -> None:
        self._offline_shards.discard(shard)
        self.wake()

    def wake(self) -> None:
        """Restart the interrupted clocks one by one, since each redraws its table."""
        start = now()
        for place, game_id in enumerate(sorted(self.interrupted, reverse=True)):
            self._alarms.set(game_id, start + place / WAKES_PER_SECOND)

    async def close(self) -> None:
        await self._alarms.close()

    async def _ring(self, game_id: int) -> None:
        try:
            await self._settle(game_id)
        except StorageError as error:
            log.warning("Game %d waits for the database: %s", game_id, error)
            self.retry_later(game_id)
