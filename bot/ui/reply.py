"""Answering one interaction, once and in time, whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, TypeVar

import aiohttp
import discord

from bot.ui.parts import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

NO_PINGS = discord.AllowedMentions.none()
# Discord allows three seconds, and the trip there and back comes out of them.
PATIENCE_SECONDS = 1.5
# discord.py would go on retrying a first response long after it has expired.
FIRST_RESPONSE_SECONDS = 4
REQUEST_SECONDS = 15
ALREADY_ACKNOWLEDGED = 40060
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)


def rejected(error: BaseException) -> bool:
    """Discord understood the message and will not take it, so sending it again is no use."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 413)
        and error.code != ALREADY_ACKNOWLEDGED
    )


def describe(error: BaseException) -> str:
    """For the log. Other errors' own messages can hold an address with a token in it."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Reply:
    """Acknowledges the interaction by itself if no answer comes in time.

    A lost or expired interaction raises nothing: methods report that they did not get through.
    Only a message that Discord rejects is an error.
    """

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._turn = asyncio.Lock()
        self._answered = False
        self._thinking = False
        self._late: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._hurry)

    async def acknowledge(self) -> None:
        async with self._turn:
            if not self._answered:
                deferred = await self._respond(self.interaction.response.defer(ephemeral=True))
                self._thinking = deferred is not None and self.interaction.message is None

    async def whisper(self, message: str | Message) -> None:
        """Tell the user alone."""
        await self.send(message, private=True)

    async def send(self, message: str | Message, *, private: bool) -> None:
        """After a late acknowledgement of a command, the message can only be private."""
        async with self._turn:
            interaction = self.interaction
            if not self._answered:
                content = _new(message)
                await self._respond(interaction.response.send_message(**content, ephemeral=private))
            elif self._thinking:
                self._thinking = False
                await self._try(interaction.edit_original_response(**edited(message)))
            else:
                await self._try(interaction.followup.send(**_new(message), ephemeral=private))

    async def post(self, message: Message) -> int | None:
        """Answer with a public message, and return its id; None if it is too late for that."""
        async with self._turn:
            if self._answered:
                return None
            if sent := await self._respond(self.interaction.response.send_message(**_new(message))):
                return sent.message_id
            # The message may have arrived though its receipt did not.
            found = await self._try(self.interaction.original_response(), FIRST_RESPONSE_SECONDS)
            return found.id if found and not found.flags.ephemeral else None

    async def edit(self, message: Message) -> bool:
        """Replace the message whose button was pressed, and say whether that worked."""
        async with self._turn:
            content = edited(message)
            if self._answered:
                return bool(await self._try(self.interaction.edit_original_response(**content)))
            return bool(await self._respond(self.interaction.response.edit_message(**content)))

    async def finish(self) -> None:
        """Leave no button spinning and no command thinking."""
        await self.acknowledge()
        if self._thinking:
            await self.whisper("Done.")

    def stop_watching(self) -> None:
        self._watchdog.cancel()

    def _hurry(self) -> None:
        self._late = asyncio.create_task(self.acknowledge())

    async def _respond(self, request: Awaitable[T]) -> T | None:
        result = await self._try(request, FIRST_RESPONSE_SECONDS)
        self._answered = True
        self._watchdog.cancel()
        return result

    async def _try(self, request: Awaitable[T], seconds: float = REQUEST_SECONDS) -> T | None:
        try:
            async with asyncio.timeout(seconds):
                return await request
        except FAILURES as error:
            if rejected(error):
                raise
            log.info("Interaction %d was not answered: %s", self.interaction.id, describe(error))
            return None


def _new(message: str | Message) -> dict[str, Any]:
    if isinstance(message, str):
        return {"content": message, "suppress_embeds": True}
    return {"view": message.view(), "files": message.files()}


def edited(message: str | Message) -> dict[str, Any]:
    """The arguments of an edit. It must list its files, and discord.py omits the no-ping rule."""
    if isinstance(message, str):
        return {"content": message, "allowed_mentions": NO_PINGS}
    return {"view": message.view(), "attachments": message.files(), "allowed_mentions": NO_PINGS}
