"""Whether presses can reach the bot. The gateway may fall silent while requests still work.

discord.py notices only after a minute, and a quiet bot hears nothing for 41 s at a time anyway.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

import discord

from bot.delivery.failures import FAILURES
from bot.delivery.scheduler import Scheduler
from bot.tables.place import Address, Audience

log = logging.getLogger(__name__)

# Anything heard this shortly before a deadline will do. So a shard is probed once a second at
# most, where a connection may send 120 times a minute.
RECENT_SECONDS = 1.0
# For the answer to each of a probe's two questions, and between the probes of a silent shard.
ANSWER_SECONDS, RETRY_SECONDS = 0.75, 2.0
# A busy process takes several rounds of its loop to read an answer that has come.
_NAPS = 3
_SEND_FAILURES = (*FAILURES, discord.ConnectionClosed)


class _Probe(NamedTuple):
    task: asyncio.Task[None]
    # The shard has answered, or has been reported silent.
    settled: asyncio.Event


@dataclass
class Gateway:
    _client: discord.Client
    _scheduler: Scheduler
    _went_silent: Callable[[int], None]
    _came_back: Callable[[int], None]
    # By shard.
    _heard_at: dict[int, float] = field(default_factory=dict)
    _probes: dict[int, _Probe] = field(default_factory=dict)

    async def confirm(self, shard: int, deadline: float) -> None:
        """Return once the shard has been heard around this deadline, or is reported silent."""
        if self._heard_at.get(shard, -inf) >= deadline - RECENT_SECONDS:
            return
        if shard not in self._probes:
            settled = asyncio.Event()
            task = self._scheduler.start(self._probe_until_cancelled(shard, settled))
            self._probes[shard] = _Probe(task, settled)
        await self._probes[shard].settled.wait()

    def heard(self, shard: int) -> None:
        """Whatever arrives is an answer."""
        self._heard_at[shard] = self._scheduler.now()
        if (probe := self._probes.get(shard)) and probe.settled.is_set():
            log.info("Discord's gateway answers again on shard %d", shard)
            self._came_back(shard)
        self._stop_probing(shard)

    def closed(self, shard: int) -> float:
        """Returns when it was last heard, since silence may be why it was closed."""
        self._stop_probing(shard)
        return self._heard_at.get(shard, self._scheduler.now())

    def _stop_probing(self, shard: int) -> None:
        if probe := self._probes.pop(shard, None):
            probe.task.cancel()
            probe.settled.set()

    async def _probe_until_cancelled(self, shard: int, settled: asyncio.Event) -> None:
        """A heartbeat serves where there is no server to ask, or where that one does not answer."""
        while True:
            servers = (g for g in self._client.guilds if g.shard_id == shard and not g.unavailable)
            await self._ask_and_wait(shard, next(servers, None))
            await self._ask_and_wait(shard, None)
            if not settled.is_set():
                log.warning("Discord's gateway is silent on shard %d, so its games wait", shard)
                self._went_silent(shard)
                settled.set()
            await self._scheduler.sleep(RETRY_SECONDS)

    async def _ask_and_wait(self, shard: int, server: discord.Guild | None) -> None:
        asking = self._scheduler.start(self._ask(shard, server))
        try:
            for _ in range(_NAPS):
                await self._scheduler.sleep(ANSWER_SECONDS / _NAPS)
        finally:
            asking.cancel()

    async def _ask(self, shard: int, server: discord.Guild | None) -> None:
        with suppress(*_SEND_FAILURES):
            if server and self._client.user:
                await server.query_members(user_ids=[self._client.user.id], cache=False)
                self.heard(shard)
            else:
                await _send_heartbeat(self._client, shard)


async def _send_heartbeat(client: discord.Client, shard: int) -> None:
    """Discord acknowledges each one. discord.py has no public way to send one out of turn."""
    socket = client._get_websocket(shard_id=shard)
    if heartbeats := getattr(socket, "_keep_alive", None):
        await socket.send_as_json(heartbeats.beat())


class Reach:
    """Where players cannot press just now."""

    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        # By shard. All are offline at the start.
        self.offline_since = dict.fromkeys(
            audience.shard_ids or range(audience.shard_count or 1), 0.0
        )
        # The ids of servers that are unavailable, and of closed threads that have a game.
        self.held: set[int] = set()

    def shard(self, address: Address) -> int:
        return self._audience.shard_of(address.place.guild_id)

    def is_online(self, address: Address) -> bool:
        return self.shard(address) not in self.offline_since

    def is_held(self, address: Address) -> bool:
        return address.place.id in self.held or address.channel_id in self.held

    def is_server_up(self, address: Address) -> bool:
        return self.is_online(address) and address.place.id not in self.held

    def allows(self, address: Address) -> bool:
        return self.is_online(address) and not self.is_held(address)
