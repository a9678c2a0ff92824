"""Spacing out the requests on the bot's own token, which discord.py does not do."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from bot.delivery.reply import REQUEST_SECONDS
from bot.delivery.scheduler import Scheduler

T = TypeVar("T")

# Of the 50 that Discord allows a bot, over all its processes.
REQUESTS_PER_SECOND = 40
_BURST = 5
# What may pile up behind a rate limit, and so go out all at once when it lifts.
_MOST_UNDER_WAY = 20
_STALLED_SECONDS = 1.5


class Pace:
    def __init__(self, scheduler: Scheduler, share: float) -> None:
        self._scheduler = scheduler
        self._gap = 1 / (REQUESTS_PER_SECOND * share)
        self._next = 0.0
        # When each request that is under way went out, or will.
        self._under_way: list[float] = []
        # The channel of each that nobody waits for any more.
        self._overdue: dict[asyncio.Future[Any], int] = {}

    @property
    def busy(self) -> bool:
        """Whether a new request would have to queue."""
        return len(self._under_way) >= _MOST_UNDER_WAY

    @property
    def has_room_to_spare(self) -> bool:
        """Whether there is room for a reminder. The other half is kept for tables."""
        return len(self._under_way) < _MOST_UNDER_WAY / 2

    @property
    def stalled(self) -> bool:
        """Whether a request is sitting out a rate limit or an outage, as a new one might."""
        now = self._scheduler.now()
        return now - min(self._under_way, default=now) > _STALLED_SECONDS

    def is_overdue(self, channel_id: int) -> bool:
        return channel_id in self._overdue.values()

    async def send(self, channel_id: int, request: Callable[[], Awaitable[T]]) -> T:
        """A request that takes too long is left running, and its channel gets no other.

        Cancelling one while discord.py sleeps out a global limit would shut its gate for good.
        """
        asked = now = self._scheduler.now()
        while self.busy and now - asked < REQUEST_SECONDS:
            await self._scheduler.sleep(_MOST_UNDER_WAY * self._gap / 2)
            now = self._scheduler.now()
        if self.busy or self.is_overdue(channel_id):
            raise TimeoutError
        turn = self._take_turn(now)
        self._under_way.append(turn)
        if turn > now:
            await self._scheduler.sleep(turn - now)
        sending = asyncio.ensure_future(request())
        sending.add_done_callback(partial(self._finished, turn))
        await asyncio.wait([sending], timeout=REQUEST_SECONDS)
        if not sending.done():
            self._overdue[sending] = channel_id
            raise TimeoutError
        return sending.result()

    async def wait_for_turn(self) -> None:
        """For a request that may take minutes, and must hold up no other meanwhile."""
        now = self._scheduler.now()
        if (turn := self._take_turn(now)) > now:
            await self._scheduler.sleep(turn - now)

    def _take_turn(self, now: float) -> float:
        self._next = max(self._next, now - _BURST * self._gap) + self._gap
        return self._next

    def _finished(self, turn: float, sending: asyncio.Future[Any]) -> None:
        self._under_way.remove(turn)
        self._overdue.pop(sending, None)
        if not sending.cancelled():
            sending.exception()  # So that asyncio does not log one that nobody waited for.
