"""A cup's threads. The gateway says which there are, so none is lost track of in a crash."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Final

import discord

from bot.cups.cup import Cup, NoThreads
from bot.delivery import failures
from bot.delivery.failures import FAILURES
from bot.delivery.renderer import Renderer
from bot.delivery.routes import Routes
from bot.ui.cups.words import thread_name

log = logging.getLogger(__name__)

# Discord's shortest. It covers a thread that the bot could not archive.
_ARCHIVE_AFTER_MINUTES: Final = 60
_TOO_MANY_THREADS = 160006


class NoThread(Exception):
    def __init__(self, why: NoThreads) -> None:
        self.why = why


@dataclass(frozen=True)
class Threads:
    _routes: Routes
    _renderer: Renderer

    def of(self, cup: Cup) -> list[discord.Thread]:
        """The open ones that the bot has made for it, oldest first."""
        client, (place, channel_id, _) = self._routes.client, cup.address
        if not ((guild := client.get_guild(place.id)) and client.user):
            return []
        ours = (
            t for t in guild.threads if (t.owner_id, t.parent_id) == (client.user.id, channel_id)
        )
        open_ones = (t for t in ours if t.id > cup.id and not (t.archived or t.locked))
        return sorted(open_ones, key=lambda thread: thread.id)

    async def for_a_heat(self, cup: Cup, in_use: Collection[int], *, patient: bool) -> int | None:
        """One that is free, or else a new one. None if the cup already does without."""
        if cup.progress.no_threads == "permission":
            return None
        made = self.of(cup)
        free = next((thread.id for thread in made if thread.id not in in_use), None)
        if free or cup.progress.no_threads:
            return free
        try:
            return await self._make(cup, len(made) + 1)
        except FAILURES as error:
            if patient and not failures.is_refusal(error):
                raise
            log.warning("Cup %d goes on without new threads: %s", cup.id, failures.reason(error))
            if failures.code(error) == _TOO_MANY_THREADS:
                raise NoThread("limit") from error
            forbidden = isinstance(error, discord.Forbidden)
            raise NoThread("permission" if forbidden else "failed") from error

    async def archive(self, cup: Cup, but: Collection[int]) -> None:
        for thread in self.of(cup):
            if thread.id not in but:
                with failures.refusal_ignored():
                    await self._routes.pace.send(thread.id, partial(thread.edit, archived=True))

    async def _make(self, cup: Cup, number: int) -> int:
        """Paced by the server's id, so that a request that hangs does not shut out the channel."""
        client, (place, channel_id, _) = self._routes.client, cup.address
        channel = client.get_channel(channel_id) or await self._routes.pace.send(
            place.id, partial(client.fetch_channel, channel_id)
        )
        assert isinstance(channel, discord.TextChannel)
        making = partial(
            channel.create_thread,
            name=thread_name(await self._renderer.language(cup), number),
            type=discord.ChannelType.public_thread,
            auto_archive_duration=_ARCHIVE_AFTER_MINUTES,
        )
        return (await self._routes.pace.send(place.id, making)).id
