"""The time, and calling back at a time. One task sleeps for every alarm there is."""

import asyncio
import heapq
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass, field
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


@dataclass(order=True, slots=True)
class _Alarm:
    when: float
    order: int
    # None once cancelled: the alarm stays in the queue, and must not hold on to a finished game.
    job: Job | None = field(compare=False)


class Scheduler:
    def __init__(self, sleep: Sleep) -> None:
        self._sleep = sleep
        self._alarms: dict[Job, _Alarm] = {}
        self._queue: list[_Alarm] = []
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
        if self._closed or (job in self._alarms and self._alarms[job].when <= when):
            return
        self.cancel(job)
        self._alarms[job] = alarm = _Alarm(when, next(self._order), job)
        heapq.heappush(self._queue, alarm)
        if self._queue[0] is alarm or self._sleeper is None:
            if self._sleeper:
                self._sleeper.cancel()
            self._sleeper = self.start(self._ring_in_turn())

    def cancel(self, job: Job) -> None:
        if alarm := self._alarms.pop(job, None):
            alarm.job = None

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
            alarm = self._queue[0]
            if alarm.job and (wait := alarm.when - self.now()) > 0:
                await self._sleep(wait)
            heapq.heappop(self._queue)
            if alarm.job:
                del self._alarms[alarm.job]
                self.start(alarm.job())
        self._sleeper = None

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background job failed", exc_info=error)
