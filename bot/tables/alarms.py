"""Calling back at a time: one sleeping task for each alarm."""

import asyncio
from collections.abc import Awaitable, Callable

import discord

Sleep = Callable[[float], Awaitable[object]]


def now() -> float:
    """Unix time, by way of discord.py so that it follows a simulated Discord's clock."""
    return discord.utils.utcnow().timestamp()


class Alarms:
    def __init__(self, ring: Callable[[int], Awaitable[None]], sleep: Sleep) -> None:
        self._ring = ring
        self._sleep = sleep
        self._waiting: dict[int, tuple[float, asyncio.Task[None]]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._closed = False

    def set(self, key: int, when: float) -> None:
        """Ring by `when`. An earlier alarm stands, so `ring` must check what is due."""
        if self._closed or (key in self._waiting and self._waiting[key][0] <= when):
            return
        self.cancel(key)
        task = asyncio.create_task(self._wait(key, when))
        self._waiting[key] = when, task
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def cancel(self, key: int) -> None:
        if waiting := self._waiting.pop(key, None):
            waiting[1].cancel()

    async def close(self) -> None:
        self._closed = True
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def _wait(self, key: int, when: float) -> None:
        await self._sleep(max(0.0, when - now()))
        del self._waiting[key]
        await self._ring(key)
