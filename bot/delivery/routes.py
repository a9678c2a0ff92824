"""The two ways to a channel when there is no interaction to answer."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot.delivery.pace import Pace
from bot.delivery.reply import REQUEST_SECONDS, Tokens, as_edit, as_new, pinging
from bot.tables.gathering import Gathering
from bot.tables.messages import TOKEN_SECONDS, Token
from bot.tables.place import Address
from bot.ui.components import Message

T = TypeVar("T")

# discord.py makes one request at a time on a token, so a look or a reminder must give way before
# the shortest clock needs that token to draw.
_BRIEF_SECONDS = 3
# A token is left alone this long before it expires, for the time that a request takes.
_MARGIN_SECONDS = 5


def _pinging(user_ids: Iterable[int], buttons: discord.ui.View | None) -> dict[str, Any]:
    return {"allowed_mentions": pinging(user_ids), "suppress_embeds": True} | (
        {"view": buttons} if buttons else {}
    )


class _Original:
    """Stands for a message id in an address. Given as a string, discord.py would escape its @."""

    def __str__(self) -> str:
        return "@original"


class TokenRoute:
    """Through an interaction's token, which needs no permission and is outside the global limit."""

    def __init__(self, client: discord.Client, token: Token) -> None:
        self.token, self._client = token, client
        self._webhook = self._webhook_on(discord.utils.MISSING)

    async def look_at(self, message_id: int) -> discord.Message:
        fetching = self._webhook.fetch_message(self._table(message_id))
        return await asyncio.wait_for(fetching, _BRIEF_SECONDS)

    async def edit(self, message_id: int, message: Message) -> None:
        editing = self._webhook.edit_message(self._table(message_id), **as_edit(message))
        await asyncio.wait_for(editing, REQUEST_SECONDS)

    async def post(self, message: Message) -> discord.Message:
        allowed = pinging(message.mentions)
        return await self._follow_up(REQUEST_SECONDS, **as_new(message), allowed_mentions=allowed)

    async def ping(
        self,
        user_ids: Iterable[int],
        content: str,
        seconds: float = _BRIEF_SECONDS,
        *,
        buttons: discord.ui.View | None = None,
    ) -> discord.Message:
        return await self._follow_up(seconds, content=content, **_pinging(user_ids, buttons))

    async def reword(self, message_id: int, content: str) -> None:
        editing = self._webhook.edit_message(message_id, **as_edit(content))
        await asyncio.wait_for(editing, _BRIEF_SECONDS)

    async def delete(self, message_id: int) -> None:
        await asyncio.wait_for(self._webhook.delete_message(message_id), _BRIEF_SECONDS)

    async def _follow_up(self, seconds: float, **content: Any) -> discord.Message:
        """discord.py would repeat it after a 5xx, but it has no nonce to make that safe."""

        async def stop_at_5xx(response: aiohttp.ClientResponse) -> None:
            if response.status >= 500:
                response.raise_for_status()

        session = aiohttp.ClientSession(
            connector=self._client.http.connector or None,
            connector_owner=False,
            raise_for_status=stop_at_5xx,
        )
        async with session, asyncio.timeout(seconds):
            sent: discord.Message = await self._webhook_on(session).send(**content, wait=True)
            return sent

    def _webhook_on(self, session: aiohttp.ClientSession) -> discord.Webhook:
        client, secret = self._client, self.token.secret
        webhook = discord.Webhook.partial(
            client.application_id or 0, secret, session=session, client=client
        )
        webhook.proxy = client.http.proxy  # `partial` does not take it from the client.
        return webhook

    def _table(self, message_id: int) -> Any:
        return _Original() if self.token.original else message_id


class BotRoute:
    """Through the bot's own token. Given a nonce again, Discord returns the earlier message."""

    token = None

    def __init__(self, client: discord.Client, channel_id: int, pace: Pace) -> None:
        self._channel = client.get_partial_messageable(channel_id)
        self._pace = pace

    async def look_at(self, message_id: int) -> discord.Message:
        return await self._send(self._channel.fetch_message, message_id)

    async def edit(self, message_id: int, message: Message) -> None:
        await self._send(self._channel.get_partial_message(message_id).edit, **as_edit(message))

    async def post(self, message: Message, nonce: str, *, ping: bool = False) -> discord.Message:
        allowed = pinging(message.mentions if ping else ())
        return await self._send(
            self._channel.send, **as_new(message), allowed_mentions=allowed, nonce=nonce
        )

    async def ping(
        self,
        user_ids: Iterable[int],
        content: str,
        nonce: str,
        *,
        buttons: discord.ui.View | None = None,
    ) -> discord.Message:
        return await self._send(
            self._channel.send, content, **_pinging(user_ids, buttons), nonce=nonce
        )

    async def reword(self, message_id: int, content: str) -> None:
        await self._send(self._channel.get_partial_message(message_id).edit, **as_edit(content))

    async def delete(self, message_id: int) -> None:
        await self._send(self._channel.get_partial_message(message_id).delete)

    async def _send(self, method: Callable[..., Awaitable[T]], *args: Any, **kwargs: Any) -> T:
        return await self._pace.send(self._channel.id, partial(method, *args, **kwargs))


Route = TokenRoute | BotRoute


@dataclass(frozen=True)
class Routes:
    client: discord.Client
    pace: Pace
    now: Callable[[], float]
    tokens: Tokens = field(default_factory=Tokens)

    def own(self, address: Address) -> BotRoute:
        return BotRoute(self.client, address.channel_id, self.pace)

    def through(self, tokens: Iterable[Token | None]) -> list[TokenRoute]:
        """Those that can be used now."""
        oldest = self.now() - TOKEN_SECONDS + _MARGIN_SECONDS
        alive = (token for token in tokens if token and token.issued_at > oldest)
        return [TokenRoute(self.client, t) for t in alive if t not in self.tokens.unanswered]

    def to_edit(self, table: Gathering, tokens: Iterable[Token]) -> list[Route]:
        """In the order to try them: tokens, the bot's own, and last the tokens that have failed."""
        routes: list[Route] = [*self.through(tokens), self.own(table.address)]
        return sorted(routes, key=lambda route: route.token in self.tokens.failed)
