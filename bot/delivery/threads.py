"""A cup's threads. The gateway says which there are, so none is lost track of in a crash."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import partial
from typing import Final

import discord

from bot.cups.cup import Cup, NoThreads
from bot.delivery import failures
from bot.delivery.routes import Routes

# Discord's shortest. It covers a thread that the bot could not archive.
_ARCHIVE_AFTER_MINUTES: Final = 60
_TOO_MANY_THREADS = 160006


@dataclass(frozen=True)
class Threads:
    """Requests go by the server's id, so that one which hangs does not hold up the bracket."""

    _routes: Routes

    def of(self, cup: Cup) -> list[discord.Thread]:
        """The open ones that the bot has made for it, oldest first."""
        client = self._routes.client
        guild, me = client.get_guild(cup.address.place.id), client.user
        ours = (
            thread
            for thread in (guild.threads if guild and me else ())
            if me and thread.owner_id == me.id and thread.parent_id == cup.address.channel_id
        )
        open_ones = (t for t in ours if t.id > cup.id and not (t.archived or t.locked))
        return sorted(open_ones, key=lambda thread: thread.id)

    async def make(self, cup: Cup, name: str) -> int:
        client, (place, channel_id, _) = self._routes.client, cup.address
        channel = client.get_channel(channel_id) or await self._routes.pace.send(
            place.id, partial(client.fetch_channel, channel_id)
        )
        assert isinstance(channel, discord.TextChannel)
        making = partial(
            channel.create_thread,
            name=name,
            type=discord.ChannelType.public_thread,
            auto_archive_duration=_ARCHIVE_AFTER_MINUTES,
        )
        return (await self._routes.pace.send(place.id, making)).id

    async def archive(self, cup: Cup, but: Collection[int]) -> None:
        for thread in self.of(cup):
            if thread.id not in but:
                with failures.refusal_ignored():
                    await self._routes.pace.send(thread.id, partial(thread.edit, archived=True))


def why_not(error: Exception) -> NoThreads:
    if failures.code(error) == _TOO_MANY_THREADS:
        return "limit"
    return "permission" if isinstance(error, discord.Forbidden) else "failed"
