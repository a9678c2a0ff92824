"""Watching whether the bot is well, and keeping its report up to date."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress

from msgspec.structs import replace

from bot import __version__
from bot.client import BridgeBot
from bot.hosting import status_file
from bot.hosting.status_file import Report
from bot.storage.database import StorageError
from bot.storage.probe import try_saving

log = logging.getLogger(__name__)

RECENT_SECONDS = 3600
_MOST_ERRORS = 1000


class ErrorTimes(logging.Handler):
    """Only when: what an error said stays in the log."""

    def __init__(self) -> None:
        super().__init__(logging.ERROR)
        self.times: deque[float] = deque(maxlen=_MOST_ERRORS)

    def emit(self, record: logging.LogRecord) -> None:
        self.times.append(time.time())

    def recent(self) -> list[float]:
        since = time.time() - RECENT_SECONDS
        return [moment for moment in self.times.copy() if moment > since]


class Health:
    def __init__(self, bot: BridgeBot) -> None:
        self._bot = bot
        self._errors = ErrorTimes()
        self._can_write = True
        self._failed_saves = 0
        self.report = Report(
            version=__version__, started_at=time.time(), shards=bot.config.shard_ids
        )

    async def watch(self) -> None:
        """Renew the report every few seconds, and at once when the connection comes or goes."""
        logging.getLogger().addHandler(self._errors)
        status_file.delete_leftovers(self._bot.config)
        changed = self._bot.app.supervisor.connection_changed
        try:
            while True:
                changed.clear()
                await self._renew()
                with suppress(TimeoutError):
                    async with asyncio.timeout(status_file.RENEW_SECONDS):
                        await changed.wait()
        finally:
            status_file.delete(self._bot.config)
            logging.getLogger().removeHandler(self._errors)

    async def _renew(self) -> None:
        errors, last = self._errors.recent(), self.report
        latest = errors[-1] if errors else 0.0
        # The database is asked only when in doubt, so that a hosted one may sleep.
        known, self._failed_saves = self._failed_saves, self._bot.app.tables.failed_saves
        in_doubt = latest > last.last_error_at or self._failed_saves > known or last.database_error
        self.report = replace(
            last,
            database_error=await self._try_database() if in_doubt else None,
            connected=self._bot.connected,
            servers=len(self._bot.guilds),
            live_games=self._bot.live_games,
            errors=len(errors),
            last_error_at=latest,
            written_at=time.time(),
        )
        await self._write()

    async def _try_database(self) -> str | None:
        try:
            await try_saving(self._bot.app.db)
        except StorageError as error:
            return str(error).partition("\n")[0]
        return None

    async def _write(self) -> None:
        try:
            await asyncio.to_thread(status_file.write, self._bot.config, self.report)
            self._can_write = True
        except OSError as error:
            if self._can_write:
                log.warning(
                    "`bridge-bot status` cannot see this bot, which reports beside %s: %s. "
                    "Set DATABASE_PATH to a file in a folder that it can write to, with room.",
                    self._bot.config.database_path,
                    error.strerror,
                )
            self._can_write = False
