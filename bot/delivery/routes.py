"""The two ways to a channel when there is no interaction to answer."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from dataclasses import dataclass
from typing import Any

import discord

from bot.delivery.reply import REQUEST_SECONDS, as_edit, as_new
from bot.delivery.shown import Shown
from bot.tables.scheduler import Scheduler
from bot.tables.table import Table, Token
from bot.ui.components import Message

# Of the 50 that Discord allows a bot, over all its processes.
REQUESTS_PER_SECOND = 40
_BURST = 5
# What may pile up behind a rate limit, and so go out all at once when it lifts.
_MOST_UNDER_WAY = 20
_STALLED_SECONDS = 1.5
# discord.py makes one request at a time on a token, so a look or a reminder must give way before
# the shortest clock needs that token to draw.
_BRIEF_SECONDS = 3


def _only(user_id: int) -> discord.AllowedMentions:
    return discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(user_id)])


class _Original:
    """Stands for a message id in an address. Given as a string, discord.py would escape its @."""

    def __str__(self) -> str:
        return "@original"


class TokenRoute:
    """Through an interaction's token, which needs no permission and is outside the global limit."""

    def __init__(self, client: discord.Client, token: Token) -> None:
        self.token = token
        self._webhook = discord.Webhook.partial(
            client.application_id or 0, token.secret, client=client
        )

    def slot(self) -> AbstractAsyncContextManager[None]:
        return nullcontext()

    async def look_at(self, message_id: int) -> None:
        async with asyncio.timeout(_BRIEF_SECONDS):
            await self._webhook.fetch_message(self._table(message_id))

    async def edit(self, message_id: int, message: Message) -> None:
        async with asyncio.timeout(REQUEST_SECONDS):
            await self._webhook.edit_message(self._table(message_id), **as_edit(message))

    async def post(self, message: Message) -> discord.Message:
        async with asyncio.timeout(REQUEST_SECONDS):
            sent: discord.Message = await self._webhook.send(**as_new(message), wait=True)
            return sent

    async def ping(self, user_id: int, content: str, nonce: str) -> int:
        async with asyncio.timeout(_BRIEF_SECONDS):
            sent = await self._webhook.send(
                content, allowed_mentions=_only(user_id), suppress_embeds=True, wait=True
            )
        return sent.id

    async def delete(self, message_id: int) -> None:
        async with asyncio.timeout(_BRIEF_SECONDS):
            await self._webhook.delete_message(message_id)

    def _table(self, message_id: int) -> Any:
        return _Original() if self.token.original else message_id


class Pace:
    """Spaces out the requests on the bot's own token, which discord.py does not do."""

    def __init__(self, scheduler: Scheduler, share: float) -> None:
        self._scheduler = scheduler
        self._gap = 1 / (REQUESTS_PER_SECOND * share)
        self._next = 0.0
        # When each request that is under way went out, or will.
        self._under_way: list[float] = []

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

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        while self.busy:
            await self._scheduler.sleep(_MOST_UNDER_WAY * self._gap / 2)
        now = self._scheduler.now()
        turn = self._next = max(self._next, now - _BURST * self._gap) + self._gap
        self._under_way.append(turn)
        try:
            if turn > now:
                await self._scheduler.sleep(turn - now)
            yield
        finally:
            self._under_way.remove(turn)


class BotRoute:
    """Through the bot's own token.

    These requests have no time limit of ours. Cancelling one while discord.py sleeps out a global
    rate limit would leave its gate shut for good.
    """

    token = None

    def __init__(self, client: discord.Client, channel_id: int, pace: Pace) -> None:
        self._channel = client.get_partial_messageable(channel_id)
        self.slot = pace.slot

    async def look_at(self, message_id: int) -> None:
        await self._channel.fetch_message(message_id)

    async def edit(self, message_id: int, message: Message) -> None:
        await self._channel.get_partial_message(message_id).edit(**as_edit(message))

    async def post(self, message: Message) -> discord.Message:
        return await self._channel.send(**as_new(message))

    async def ping(self, user_id: int, content: str, nonce: str) -> int:
        """Discord drops a repeat of the nonce."""
        sent = await self._channel.send(
            content, allowed_mentions=_only(user_id), nonce=nonce, suppress_embeds=True
        )
        return sent.id

    async def delete(self, message_id: int) -> None:
        await self._channel.get_partial_message(message_id).delete()


Route = TokenRoute | BotRoute


@dataclass(frozen=True)
class Routes:
    client: discord.Client
    pace: Pace
    now: Callable[[], float]

    def own(self, table: Table) -> BotRoute:
        return BotRoute(self.client, table.address.channel_id, self.pace)

    def through(self, token: Token) -> TokenRoute:
        return TokenRoute(self.client, token)

    def by_token(self, table: Table, shown: Shown) -> list[Route]:
        return [self.through(token) for token in shown.usable_tokens(table, self.now())]

    def to_edit(self, table: Table, shown: Shown) -> list[Route]:
        """In the order to try them: tokens, the bot's own, and last the tokens that have failed."""
        routes = [*self.by_token(table, shown), self.own(table)]
        return sorted(routes, key=lambda route: route.token in shown.distrusted)
