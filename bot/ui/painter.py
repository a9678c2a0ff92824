"""Bringing one channel up to date with its game: the table, any old copy, and the reminder."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import discord
from msgspec.structs import replace

from bot.rules.variant import Variant
from bot.tables import seating
from bot.tables.service import Tables
from bot.tables.table import Table
from bot.ui.channel import Channel
from bot.ui.lobby import lobby
from bot.ui.notices import moved, reminder
from bot.ui.parts import Message
from bot.ui.reply import FAILURES, Reply, rejected
from bot.ui.table import game_table

log = logging.getLogger(__name__)


@dataclass
class Request:
    """A wish to see the table, with the interaction that the drawing may answer."""

    reply: Reply | None = None
    # Post it at the bottom of the channel. Cleared once that is done.
    repost: bool = False


class Painter:
    def __init__(
        self, client: discord.Client, tables: Tables, variants: Mapping[str, Variant]
    ) -> None:
        self._client = client
        self._tables = tables
        self._variants = variants
        # Tables that were posted when the database could not take their message's id.
        self._unsaved: dict[int, int] = {}

    async def paint(self, game_id: int, request: Request) -> None:
        table = await self._tables.get(game_id)
        if game_id in self._unsaved:
            table = replace(table, message_id=self._unsaved[game_id])
        channel = Channel(self._client, table.channel_id)
        message_id, picture_rejected = await self._show(table, channel, request)
        request.repost = False

        if message_id != table.message_id:
            self._unsaved[game_id] = message_id
            old_id, table = table.message_id, replace(table, message_id=message_id)
            if old_id:
                with suppress(*FAILURES):  # A press on the old copy will retire it instead.
                    await channel.edit(old_id, moved(table))
        if game_id in self._unsaved:
            await self._note(game_id, message_id=message_id)
            del self._unsaved[game_id]
        if picture_rejected:
            log.warning("Discord rejected the picture of game %d, which goes on in text", game_id)
            await self._note(game_id, text_only=True)
        await self._remind(table, channel)
        if not table.live:
            await self._tables.ending_shown(game_id)

    async def abandon(self, game_id: int) -> None:
        """End a game whose channel the bot has lost."""
        self._unsaved.pop(game_id, None)
        table = await self._tables.change(game_id, None, seating.close, "abandoned")
        if table.message_id:
            with suppress(*FAILURES):  # A bot that may not post can often still edit.
                message = await self._render(table, pictures=False)
                await Channel(self._client, table.channel_id).edit(table.message_id, message)
        await self._tables.ending_shown(game_id)

    async def _show(self, table: Table, channel: Channel, request: Request) -> tuple[int, bool]:
        """The id of the message that now shows the table, and whether its picture was rejected."""
        pictures = table.settings.pictures and not table.text_only
        message = await self._render(table, pictures=pictures)
        try:
            return await _deliver(table, channel, message, request), False
        except discord.HTTPException as error:
            if not (message.file and rejected(error)):
                raise
        message = await self._render(table, pictures=False)
        return await _deliver(table, channel, message, request), True

    async def _render(self, table: Table, *, pictures: bool) -> Message:
        if table.game is None:  # Its forecast may have to play some games first.
            return await asyncio.to_thread(lobby, table, self._variants)
        return game_table(table, table.game.view(), pictures=pictures)

    async def _remind(self, table: Table, channel: Channel) -> None:
        """An edit notifies nobody, so an idle player gets a message of their own for a while."""
        idle_since = table.clock.idle_since
        if idle_since is not None and not table.preferences_of(table.active).pings:
            idle_since = None
        if idle_since == table.reminder_for:
            return
        if table.reminder_id:
            await channel.delete(table.reminder_id)
        reminder_id = None
        if idle_since is not None and table.active.user_id:
            once = f"{table.id:x}-{idle_since:x}"
            reminder_id = await channel.ping(table.active.user_id, reminder(table), nonce=once)
        await self._note(table.id, reminder_id=reminder_id, reminder_for=idle_since)

    async def _note(self, game_id: int, **fields: object) -> None:
        await self._tables.change(game_id, None, lambda table, _: replace(table, **fields))


async def _deliver(table: Table, channel: Channel, message: Message, request: Request) -> int:
    """Get the message into the channel the cheapest way that works, and return its id."""
    reply, message_id = request.reply, table.message_id
    if request.repost:
        return (reply and await reply.post(message)) or await channel.send(message)
    if reply and (pressed := reply.interaction.message):
        # Ids rise with time. A newer copy than the stored one was posted just before a crash.
        if pressed.id < (message_id or 0):
            await reply.edit(moved(table))
        elif await reply.edit(message):
            return pressed.id
        else:
            message_id = pressed.id
    if message_id and await channel.edit(message_id, message):
        return message_id
    return await channel.send(message)
