"""A backup a day, made beside the games and never in their way."""

import asyncio
import logging
import time
from threading import Event

from bot.errors import SetupError
from bot.storage.backups import Backups

log = logging.getLogger(__name__)

EVERY_SECONDS, RETRY_SECONDS = 24 * 3600, 3600
# A sleep stands still while a laptop's lid is shut, so the clock is read again this often.
LOOK_SECONDS = 60


async def back_up_daily(backups: Backups) -> None:
    stop = Event()
    try:
        while True:
            try:
                await asyncio.to_thread(_back_up_if_due, backups, stop)
                await asyncio.sleep(LOOK_SECONDS)
            except SetupError as error:
                log.error("The daily backup failed. %s", error)
                await asyncio.sleep(RETRY_SECONDS)
    finally:
        stop.set()  # Or stopping the bot would wait for the copy.


def _back_up_if_due(backups: Backups, stop: Event) -> None:
    automatic = [backup for backup in backups.listed() if backup.kind != "manual"]
    if not any(abs(time.time() - backup.made_at) < EVERY_SECONDS for backup in automatic):
        log.info("Backed up to %s", backups.add_daily(stop))
