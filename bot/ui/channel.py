"""Posting and editing with the bot's own token, where there is no interaction to answer."""

import asyncio

import discord

from bot.ui.parts import Message
from bot.ui.reply import REQUEST_SECONDS, edited, rejected

_UNKNOWN_MESSAGE = 10008
_GONE = {
    10003: "deleted",
    10004: "server left",
    50001: "no access",
    50013: "no permission",
    50083: "archived",
    160005: "locked",
}


def why_gone(error: BaseException) -> str | None:
    """Why the bot can no longer use the channel, if this error says so."""
    return _GONE.get(error.code) if isinstance(error, discord.HTTPException) else None


class Channel:
    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._channel = client.get_partial_messageable(channel_id)

    async def send(self, message: Message) -> int:
        async with asyncio.timeout(REQUEST_SECONDS):
            return (await self._channel.send(view=message.view(), files=message.files())).id

    async def edit(self, message_id: int, message: Message) -> bool:
        """False if the message has been deleted."""
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                await self._channel.get_partial_message(message_id).edit(**edited(message))
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return False
        return True

    async def delete(self, message_id: int) -> None:
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                await self._channel.get_partial_message(message_id).delete()
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise

    async def ping(self, user_id: int, content: str, nonce: str) -> int | None:
        """Notify one user. Discord drops a repeat of the nonce, and AutoMod may drop the lot."""
        only = discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(user_id)])
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                sent = await self._channel.send(
                    content, allowed_mentions=only, nonce=nonce, suppress_embeds=True
                )
        except discord.HTTPException as error:
            if rejected(error) and not why_gone(error):
                return None
            raise
        return sent.id
