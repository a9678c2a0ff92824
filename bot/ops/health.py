"""Watching whether the bot is well: keeping its report up to date, and telling a monitor."""

import asyncio
import logging
import time
from collections import deque
from contextlib import suppress

import aiohttp
from msgspec.structs import replace

from bot import __version__
from bot.client import BridgeBot
from bot.errors import SetupError
from bot.ops import network, status
from bot.ops.config import Config, Proxy
from bot.ops.status import Report
from bot.store.database import StorageError, try_saving

log = logging.getLogger(__name__)

RECENT_SECONDS = 3600
_MOST_ERRORS = 1000
# Between heartbeats, and between looks at whether one is due.
EVERY_SECONDS, LOOK_SECONDS = 60, 1
_PATIENCE = aiohttp.ClientTimeout(total=10)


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
    def __init__(self, bot: BridgeBot, config: Config) -> None:
        self._bot, self._config = bot, config
        self._errors = ErrorTimes()
        self._can_write = True
        self._failed_saves = 0
        self.report = Report(version=__version__, started_at=time.time(), shards=config.shard_ids)

    async def watch(self) -> None:
        """Renew the report every few seconds, and at once when the connection comes or goes."""
        logging.getLogger().addHandler(self._errors)
        status.delete_leftovers(self._config)
        changed = self._bot.app.supervisor.connection_changed
        try:
            while True:
                changed.clear()
                await self._renew()
                with suppress(TimeoutError):
                    async with asyncio.timeout(status.RENEW_SECONDS):
                        await changed.wait()
        finally:
            status.delete(self._config)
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
            await asyncio.to_thread(status.write, self._config, self.report)
            self._can_write = True
        except OSError as error:
            if self._can_write:
                log.warning(
                    "`bridge-bot status` cannot see this bot, which reports beside %s: %s. "
                    "Set DATABASE_PATH to a file in a folder that it can write to, with room.",
                    self._config.database_path,
                    error.strerror,
                )
            self._can_write = False


async def beat(url: str, health: Health, proxy: Proxy | None) -> None:
    async with aiohttp.ClientSession(timeout=_PATIENCE) as session:
        sent_at, failure = 0.0, None
        while True:
            if abs(time.time() - sent_at) >= EVERY_SECONDS and not health.report.trouble():
                sent_at, earlier = time.time(), failure
                failure = await _ping(session, url, proxy)
                if failure and not earlier:
                    log.warning("The heartbeat failed (%s). Check HEARTBEAT_URL.", failure)
                elif earlier and not failure:
                    log.info("The heartbeat works again")
            await asyncio.sleep(LOOK_SECONDS)


async def _ping(session: aiohttp.ClientSession, url: str, proxy: Proxy | None) -> str | None:
    """Why it failed, without the address: whoever has that can silence the alarm."""
    try:
        via = network.proxy_to(url, proxy) if url.lower().startswith("https:") else None
        async with session.get(url, proxy=via) as response:
            return None if response.ok else f"HTTP {response.status}"
    except (aiohttp.ClientError, OSError, ValueError, SetupError) as error:
        return type(error).__name__
