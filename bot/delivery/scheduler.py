"""The time, and calling back at a time. One task sleeps for every alarm there is."""

import asyncio
import heapq
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from itertools import count
from typing import Any

import discord

log = logging.getLogger(__name__)

Sleep = Callable[[float], Awaitable[object]]
Job = Callable[[], Coroutine[Any, Any, None]]

# Less than this between the two clocks is only the time that it takes to read them.
_STEP_SECONDS = 0.5


def _wall_time() -> float:
    """By way of discord.py, so that it follows a simulated Discord's clock."""
    return discord.utils.utcnow().timestamp()


class Scheduler:
    def __init__(self, sleep: Sleep) -> None:
        self._sleep = sleep
        self._alarms: dict[Job, float] = {}
        self._queue: list[tuple[float, int, Job]] = []
        self._order = count()
        self._sleeper: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False
        self._offset: float | None = None
        # How far `now` is ahead of the system's clock, which has been set back.
        self.skew = 0.0

    def now(self) -> float:
        """Unix time that never runs backwards."""
        wall = _wall_time()
        offset = wall - time.monotonic()
        if self._offset is None or offset > self._offset - _STEP_SECONDS:
            self._offset, self.skew = offset, 0.0
        elif abs(self._offset - offset - self.skew) > _STEP_SECONDS:
            self.skew = self._offset - offset
        return wall + self.skew

    def by(self, when: float, job: Job) -> None:
        """Run the job by then. An earlier alarm stands, so a job must check what is due."""
        if self._closed or self._alarms.get(job, when + 1) <= when:
            return
        self._alarms[job] = when
        heapq.heappush(self._queue, (when, next(self._order), job))
        if self._queue[0][2] is job or self._sleeper is None:
            if self._sleeper:
                self._sleeper.cancel()
            self._sleeper = self.start(self._ring_in_turn())

    def cancel(self, job: Job) -> None:
        self._alarms.pop(job, None)

    def start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something that nobody waits for. Closing cancels it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        if self._closed:
            task.cancel()
        return task

    async def sleep(self, seconds: float) -> None:
        await self._sleep(seconds)

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _ring_in_turn(self) -> None:
        while self._queue:
            when, _, job = self._queue[0]
            if self._alarms.get(job) == when and (wait := when - self.now()) > 0:
                await self._sleep(wait)
            heapq.heappop(self._queue)
            if self._alarms.get(job) == when:
                del self._alarms[job]
                self.start(job())
        self._sleeper = None

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background job failed", exc_info=error)
