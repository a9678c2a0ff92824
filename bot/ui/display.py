"""When tables are drawn: one edit in flight each, at Discord's pace, and again after a failure."""

import logging
from typing import NamedTuple

from bot.tables.alarms import Alarms, Sleep, now
from bot.tables.service import NoSuchGame
from bot.ui.channel import why_gone
from bot.ui.painter import Painter, Request
from bot.ui.reply import FAILURES, Reply, describe, rejected

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 5, 20, 60, 300)
# A redraw that no press asked for takes up to two of the 50 requests a second that a bot has.
ANNOUNCEMENTS_PER_SECOND = 15
ANNOUNCEMENT_BURST = 5


class _Failure(NamedTuple):
    times: int = 0
    repost: bool = False


class Display:
    def __init__(self, painter: Painter, sleep: Sleep) -> None:
        self._painter = painter
        self._sleep = sleep
        # The tables being drawn now, each with what has been asked of it meanwhile.
        self._drawing: dict[int, Request | None] = {}
        self._failures: dict[int, _Failure] = {}
        self._retries = Alarms(self.announce, sleep)
        self._next_announcement = 0.0

    async def show(self, game_id: int, reply: Reply | None = None, *, repost: bool = False) -> None:
        """Draw the newest state: in place, or with `repost` at the bottom of the channel."""
        if game_id in self._drawing:
            waiting = self._drawing[game_id] or Request()
            self._drawing[game_id] = Request(
                reply if reply and not repost else waiting.reply, repost or waiting.repost
            )
            if reply:
                await reply.acknowledge()
            return

        request = Request(reply, repost or self._failures.get(game_id, _Failure()).repost)
        try:
            while True:
                self._drawing[game_id] = None
                await self._painter.paint(game_id, request)
                self._failures.pop(game_id, None)
                if (following := self._drawing[game_id]) is None:
                    break
                request = following
        except Exception as error:
            await self._cope(game_id, request, error)
        finally:
            del self._drawing[game_id]

    async def announce(self, game_id: int) -> None:
        """Show a change that no press caused."""
        gap = 1 / ANNOUNCEMENTS_PER_SECOND
        self._next_announcement = max(self._next_announcement, now()) + gap
        if (wait := self._next_announcement - now() - ANNOUNCEMENT_BURST * gap) > 0:
            await self._sleep(wait)
        retrying = game_id in self._failures
        try:
            await self.show(game_id)
        except Exception as error:
            level = logging.WARNING if retrying else logging.ERROR
            log.log(level, "Game %d could not be drawn: %r", game_id, error, exc_info=not retrying)

    async def close(self) -> None:
        await self._retries.close()

    async def _cope(self, game_id: int, request: Request, error: Exception) -> None:
        """End a game whose channel is gone, and try any other again a few times."""
        times = self._failures.pop(game_id, _Failure()).times
        if isinstance(error, NoSuchGame):
            return
        if why := why_gone(error):
            log.info("Game %d has lost its channel (%s) and ends", game_id, why)
            await self._painter.abandon(game_id)
            return
        if times < len(RETRY_SECONDS):
            self._failures[game_id] = _Failure(times + 1, request.repost)
            self._retries.set(game_id, now() + RETRY_SECONDS[times])
        if rejected(error) or not isinstance(error, FAILURES):
            raise error
        log.warning("Game %d could not be drawn yet: %s", game_id, describe(error))
