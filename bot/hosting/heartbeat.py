"""Telling a monitor that the bot is well, so that silence raises its alarm."""

import asyncio
import logging
import time

import aiohttp

from bot.config import Proxy
from bot.errors import SetupError
from bot.hosting import network
from bot.hosting.health import Health

log = logging.getLogger(__name__)

EVERY_SECONDS, LOOK_SECONDS = 60, 1
_PATIENCE = aiohttp.ClientTimeout(total=10)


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
