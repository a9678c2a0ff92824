"""A cup's threads. It stores which are its own, and the gateway says which of those are open."""

import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, repeat
from typing import Final

import discord

from bot.cups import stored
from bot.cups.cup import Cup, NoThreads, with_threads, without_threads
from bot.cups.words import thread_name
from bot.delivery import failures
from bot.delivery.failures import FAILURES
from bot.delivery.renderer import Renderer
from bot.delivery.routes import Routes
from bot.delivery.scheduler import Scheduler
from bot.store.database import StorageError
from bot.store.saving import NoSuchGame
from bot.store.table_store import TableStore

log = logging.getLogger(__name__)

# After this long without the thread that they wait for, heats take turns in the channel.
SLOW_SECONDS = 6
RETRY_SECONDS, OUTAGE_RETRY_SECONDS = 2, 30
# The gateway may list a thread only after Discord has answered the request for it.
_LISTING_NAPS = (0.05,) * 40 + (1,) * 600
# Discord's shortest. It covers a thread that the bot could not archive.
_ARCHIVE_AFTER_MINUTES: Final = 60
_TOO_MANY_THREADS = 160006


@dataclass(frozen=True)
class Threads:
    _tables: TableStore
    _scheduler: Scheduler
    _routes: Routes
    _renderer: Renderer
    # The ids of the cups for which one is being made.
    _making: set[int] = field(default_factory=set)

    def free(self, cup: Cup, in_use: Collection[int]) -> int | None:
        usable = [] if cup.state.no_threads == "permission" else self._open(cup)
        return next((thread.id for thread in usable if thread.id not in in_use), None)

    def is_making_one(self, cup: Cup) -> bool:
        return cup.id in self._making

    def make_one(self, cup: Cup, tell: Callable[[Cup], None]) -> None:
        """In the background, since a rate limit may hold it up for minutes."""
        if cup.id not in self._making:
            self._making.add(cup.id)
            self._scheduler.start(self._make_and_tell(cup, tell))

    async def adopt(self, cup: Cup) -> Cup:
        """One that was made just before a crash, or whose answer was lost."""
        if not cup.live:
            return cup
        made = [thread.id for thread in self._listed(cup) if thread.id > cup.id]
        return await stored.note(self._tables, cup.id, with_threads, made)

    async def reopen(self, thread_id: int) -> bool:
        """Whether it was archived, and now is not. Unlocking one is for a moderator."""
        client, send = self._routes.client, self._routes.pace.send
        with failures.refusal_ignored():
            thread = client.get_channel(thread_id) or await send(
                thread_id, partial(client.fetch_channel, thread_id)
            )
            if isinstance(thread, discord.Thread) and thread.archived and not thread.locked:
                await send(thread_id, partial(thread.edit, archived=False))
                return True
        return False

    async def archive(self, cup: Cup, but: Collection[int]) -> None:
        for thread in self._open(cup):
            if thread.id not in but:
                with failures.refusal_ignored():
                    await self._routes.pace.send(thread.id, partial(thread.edit, archived=True))

    def _listed(self, cup: Cup) -> list[discord.Thread]:
        """The open ones that the bot has made in its channel, oldest first."""
        client, (place, channel_id, _) = self._routes.client, cup.address
        if not ((guild := client.get_guild(place.id)) and client.user):
            return []
        ours = (
            t for t in guild.threads if (t.owner_id, t.parent_id) == (client.user.id, channel_id)
        )
        return sorted((t for t in ours if not (t.archived or t.locked)), key=lambda t: t.id)

    def _open(self, cup: Cup) -> list[discord.Thread]:
        return [thread for thread in self._listed(cup) if thread.id in cup.state.threads]

    async def _make_and_tell(self, cup: Cup, tell: Callable[[Cup], None]) -> None:
        async def do_without_for_now() -> None:
            with suppress(NoSuchGame, StorageError):
                tell(await stored.note(self._tables, cup.id, without_threads, "slow"))

        self._scheduler.by(self._scheduler.now() + SLOW_SECONDS, do_without_for_now)
        try:
            cup = await self._make_patiently(cup)
        except (NoSuchGame, StorageError):
            await self._scheduler.sleep(RETRY_SECONDS)
        finally:
            self._scheduler.cancel(do_without_for_now)
            self._making.remove(cup.id)
        tell(cup)

    async def _make_patiently(self, cup: Cup) -> Cup:
        """Until there is one more, Discord refuses, or no heat waits for it."""
        had, pauses = cup.state.threads, chain([RETRY_SECONDS] * 2, repeat(OUTAGE_RETRY_SECONDS))
        while True:
            cup = await self.adopt(await stored.get(self._tables, cup.id))
            if cup.state.threads != had or not cup.has_heats_to_come:
                return cup
            try:
                return await stored.note(
                    self._tables, cup.id, with_threads, [await self._make(cup)]
                )
            except FAILURES as error:
                log.warning("Cup %d got no new thread: %s", cup.id, failures.reason(error))
                if failures.is_refusal(error):
                    return await stored.note(self._tables, cup.id, without_threads, _why_not(error))
            await self._scheduler.sleep(next(pauses))

    async def _make(self, cup: Cup) -> int:
        client, channel_id = self._routes.client, cup.address.channel_id
        name = thread_name(await self._renderer.language(cup), len(cup.state.threads) + 1)
        await self._routes.pace.wait_for_turn()
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        assert isinstance(channel, discord.TextChannel)
        thread = await channel.create_thread(
            name=name,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=_ARCHIVE_AFTER_MINUTES,
        )
        for seconds in _LISTING_NAPS:
            if client.get_channel(thread.id):
                break
            await self._scheduler.sleep(seconds)
        return thread.id


def _why_not(error: Exception) -> NoThreads:
    if failures.code(error) == _TOO_MANY_THREADS:
        return "limit"
    return "permission" if isinstance(error, discord.Forbidden) else "failed"
