"""The two ways to a channel when there is no interaction to answer."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from typing import Any

import discord

from bot.delivery.reply import REQUEST_SECONDS, as_edit, as_new
from bot.tables.scheduler import Scheduler
from bot.tables.table import Token
from bot.ui.components import Message

# Of the 50 that Discord allows a bot, over all its processes.
REQUESTS_PER_SECOND = 40
_BURST = 5
# What may pile up behind a rate limit, and so go out all at once when it lifts.
_MOST_UNDER_WAY = 20
_LOOK_SECONDS = 3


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
        async with asyncio.timeout(_LOOK_SECONDS):
            await self._webhook.fetch_message(self._table(message_id))

    async def edit(self, message_id: int, message: Message) -> None:
        async with asyncio.timeout(REQUEST_SECONDS):
            await self._webhook.edit_message(self._table(message_id), **as_edit(message))

    async def post(self, message: Message) -> discord.Message:
        async with asyncio.timeout(REQUEST_SECONDS):
            sent: discord.Message = await self._webhook.send(**as_new(message), wait=True)
            return sent

    async def ping(self, user_id: int, content: str, nonce: str) -> int:
        async with asyncio.timeout(REQUEST_SECONDS):
            sent = await self._webhook.send(
                content, allowed_mentions=_only(user_id), suppress_embeds=True, wait=True
            )
        return sent.id

    async def delete(self, message_id: int) -> None:
        async with asyncio.timeout(REQUEST_SECONDS):
            await self._webhook.delete_message(message_id)

    def _table(self, message_id: int) -> Any:
        return _Original() if self.token.original else message_id


class Pace:
    """Spaces out the requests on the bot's own token, which discord.py does not do."""

    def __init__(self, scheduler: Scheduler, share: float) -> None:
        self._scheduler = scheduler
        self._gap = 1 / (REQUESTS_PER_SECOND * share)
        self._next = 0.0
        self._under_way = 0

    @property
    def busy(self) -> bool:
        """Whether a new request would have to queue."""
        return self._under_way >= _MOST_UNDER_WAY

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        while self.busy:
            await self._scheduler.sleep(_MOST_UNDER_WAY * self._gap / 2)
        now = self._scheduler.now()
        self._next = max(self._next, now - _BURST * self._gap) + self._gap
        self._under_way += 1
        try:
            if self._next > now:
                await self._scheduler.sleep(self._next - now)
            yield
        finally:
            self._under_way -= 1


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
