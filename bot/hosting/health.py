"""Watching whether the bot is well, and keeping its report up to date."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from bot import __version__
from bot.client import BridgeBot
from bot.hosting import status_file
from bot.hosting.status_file import Report
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

LOOK_SECONDS = 0.5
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
    def __init__(self, bot: BridgeBot, file: Path | None) -> None:
        self._bot, self._file = bot, file
        self._errors = ErrorTimes()
        self._database_answers = True
        self._can_write = True
        self.report = Report(
            version=__version__, started_at=time.time(), shards=bot.config.shard_ids
        )

    async def watch(self) -> None:
        logging.getLogger().addHandler(self._errors)
        try:
            while True:
                await self._renew()
                self._bot.connection_changed.clear()
                if self._bot.connected == self.report.connected:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(LOOK_SECONDS):
                            await self._bot.connection_changed.wait()
        finally:
            logging.getLogger().removeHandler(self._errors)

    async def _renew(self) -> None:
        errors, last = self._errors.recent(), self.report
        due = abs(time.time() - last.written_at) >= status_file.RENEW_SECONDS
        latest = errors[-1] if errors else 0.0
        # The database is asked only when in doubt, so that a hosted one may sleep.
        if latest > last.last_error_at if self._database_answers else due:
            self._database_answers = await self._ask_database()
        report = replace(
            last,
            connected=self._bot.connected,
            database_answers=self._database_answers,
            servers=len(self._bot.guilds),
            live_games=self._bot.live_games,
            errors=len(errors),
            last_error_at=latest,
        )
        if due or report != last:
            self.report = replace(report, written_at=time.time())
            await self._write()

    async def _ask_database(self) -> bool:
        try:
            await self._bot.app.db.read("SELECT 1")
        except StorageError:
            return False
        return True

    async def _write(self) -> None:
        try:
            if self._file is None:
                raise PermissionError(0, "the folder cannot be written to")
            await asyncio.to_thread(status_file.write, self._file, self.report)
            self._can_write = True
        except OSError as error:
            if self._can_write:
                log.warning(
                    "`bridge-bot status` cannot see this bot, which reports beside %s: %s. "
                    "Set DATABASE_PATH to a file in a folder that it can write to.",
                    self._bot.config.database_path,
                    error.strerror,
                )
            self._can_write = False
