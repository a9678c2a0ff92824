"""Answering one interaction, once and in time, whatever Discord does."""

import asyncio
import logging
from collections.abc import Awaitable
from typing import Any, NamedTuple, TypeVar

import discord

from bot.delivery.failures import FAILURES, is_rejection, reason
from bot.tables.table import Token
from bot.ui.components import Message

log = logging.getLogger(__name__)
T = TypeVar("T")

NO_PINGS = discord.AllowedMentions.none()
# Discord allows three seconds, and the trip there and back comes out of them.
PATIENCE_SECONDS = 1.5
# discord.py would go on retrying a first response long after it has expired.
FIRST_RESPONSE_SECONDS = 4
REQUEST_SECONDS = 15


class Posted(NamedTuple):
    message_id: int
    # Discord showed it to the user alone, though it was meant for all.
    private: bool = False


class Reply:
    """Acknowledges the interaction by itself if no answer comes in time.

    A lost or expired interaction raises nothing: methods report that they did not get through.
    Only a message that Discord rejects is an error.
    """

    def __init__(self, interaction: discord.Interaction, now: float) -> None:
        self.interaction = interaction
        self.token = Token(interaction.token, now)
        self.answered = False
        # A command that was acknowledged shows "thinking" until it is sent something.
        self.thinking = False
        self._turn = asyncio.Lock()
        self._late: asyncio.Task[None] | None = None
        self._watchdog = asyncio.get_running_loop().call_later(
            PATIENCE_SECONDS, self._acknowledge_in_background
        )

    async def acknowledge(self) -> None:
        async with self._turn:
            if not self.answered:
                deferred = await self._respond(self.interaction.response.defer(ephemeral=True))
                self.thinking = deferred is not None and self.interaction.message is None

    async def whisper(self, message: str | Message) -> None:
        """Tell the user alone."""
        await self.send(message, private=True)

    async def whisper_if_thinking(self, message: str) -> None:
        """Leave no button spinning and no command thinking."""
        await self.acknowledge()
        if self.thinking:
            await self.whisper(message)

    async def send(self, message: str | Message, *, private: bool) -> None:
        """After a late acknowledgement of a command, the message can only be private."""
        async with self._turn:
            interaction = self.interaction
            if not self.answered:
                content = as_new(message)
                await self._respond(interaction.response.send_message(**content, ephemeral=private))
            elif self.thinking:
                self.thinking = False
                await self._try(interaction.edit_original_response(**as_edit(message)))
            else:
                await self._try(interaction.followup.send(**as_new(message), ephemeral=private))

    async def post(self, message: Message) -> Posted | None:
        """Answer with a public message; None if it is too late for that."""
        async with self._turn:
            if self.answered:
                return None
            sent = await self._respond(self.interaction.response.send_message(**as_new(message)))
            if sent and sent.message_id:
                return Posted(sent.message_id, sent.is_ephemeral())
            # The message may have arrived though its receipt did not.
            found = await self._try(self.interaction.original_response(), FIRST_RESPONSE_SECONDS)
            return Posted(found.id, found.flags.ephemeral) if found else None

    async def edit(self, message: Message) -> bool:
        """Replace the message that was pressed or just posted, and say whether that worked."""
        async with self._turn:
            content = as_edit(message)
            if self.answered:
                return bool(await self._try(self.interaction.edit_original_response(**content)))
            return bool(await self._respond(self.interaction.response.edit_message(**content)))

    async def ask(self, form: discord.ui.Modal) -> bool:
        """Only a first response can open a form."""
        async with self._turn:
            return not self.answered and bool(
                await self._respond(self.interaction.response.send_modal(form))
            )

    def stop_watching(self) -> None:
        self._watchdog.cancel()

    def _acknowledge_in_background(self) -> None:
        self._late = asyncio.create_task(self.acknowledge())

    async def _respond(self, request: Awaitable[T]) -> T | None:
        result = await self._try(request, FIRST_RESPONSE_SECONDS)
        self.answered = True
        self._watchdog.cancel()
        return result

    async def _try(self, request: Awaitable[T], seconds: float = REQUEST_SECONDS) -> T | None:
        try:
            async with asyncio.timeout(seconds):
                return await request
        except FAILURES as error:
            if is_rejection(error):
                raise
            log.info("Interaction %d was not answered: %s", self.interaction.id, reason(error))
            return None


def as_new(message: str | Message) -> dict[str, Any]:
    if isinstance(message, str):
        return {"content": message, "suppress_embeds": True}
    return {"view": message.view, "files": message.files()}


def as_edit(message: str | Message) -> dict[str, Any]:
    """An edit must list its files, and discord.py leaves the no-ping rule out of it."""
    if isinstance(message, str):
        return {"content": message, "allowed_mentions": NO_PINGS}
    return {"view": message.view, "attachments": message.files(), "allowed_mentions": NO_PINGS}
