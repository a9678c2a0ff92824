"""Keeping each table's message in step with its game, one edit at a time."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

import discord
from msgspec.structs import replace

from bot.rules.variant import Variant
from bot.tables import seating
from bot.tables.alarms import Alarms, Sleep, now
from bot.tables.service import NoSuchGame, Tables
from bot.tables.table import Table
from bot.ui.channel import Channel, why_gone
from bot.ui.lobby import lobby
from bot.ui.parts import Message
from bot.ui.reply import FAILURES, Reply, describe, rejected
from bot.ui.table import game_table, moved, reminder

log = logging.getLogger(__name__)

RETRY_SECONDS = (1, 5, 20, 60, 300)
# A redraw that no press asked for takes up to two of the 50 requests a second that a bot has.
ANNOUNCEMENTS_PER_SECOND = 15
ANNOUNCEMENT_BURST = 5


@dataclass
class _Request:
    reply: Reply | None = None
    repost: bool = False


class Display:
    def __init__(
        self, client: discord.Client, tables: Tables, variants: Mapping[str, Variant], sleep: Sleep
    ) -> None:
        self._client = client
        self._tables = tables
        self._variants = variants
        self._sleep = sleep
        # The tables being drawn now, each with what has been asked of it meanwhile.
        self._drawing: dict[int, _Request | None] = {}
        self._failures: dict[int, int] = {}
        self._retries = Alarms(self.announce, sleep)
        self._next_announcement = 0.0

    async def show(self, game_id: int, reply: Reply | None = None, *, repost: bool = False) -> None:
        """Draw the newest state: in place, or with `repost` at the bottom of the channel."""
        if game_id in self._drawing:
            waiting = self._drawing[game_id] or _Request()
            on_table = reply and reply.interaction.message and not repost
            self._drawing[game_id] = _Request(
                reply if on_table else waiting.reply, repost or waiting.repost
            )
            if reply:
                await reply.acknowledge()
            return

        request: _Request | None = _Request(reply, repost)
        try:
            while request:
                self._drawing[game_id] = None
                await self._draw(game_id, request)
                request = self._drawing[game_id]
        except Exception as error:
            await self._cope(game_id, error)
        else:
            self._failures.pop(game_id, None)
        finally:
            del self._drawing[game_id]

    async def announce(self, game_id: int) -> None:
        """Show a change that no press caused, at a pace that Discord accepts."""
        gap = 1 / ANNOUNCEMENTS_PER_SECOND
        self._next_announcement = max(self._next_announcement, now()) + gap
        if (wait := self._next_announcement - now() - ANNOUNCEMENT_BURST * gap) > 0:
            await self._sleep(wait)
        retrying = game_id in self._failures
        try:
            await self.show(game_id)
        except Exception as error:
            level = logging.WARNING if retrying else logging.ERROR
            log.log(level, "Game %d could not be drawn: %r", game_id, error, exc_info=not retrying)

    async def close(self) -> None:
        await self._retries.close()

    def render(self, table: Table, *, pictures: bool = True) -> Message:
        if table.game is None:
            return lobby(table, self._variants)
        pictures = pictures and table.settings.pictures and not table.text_only
        return game_table(table, table.game.view(), pictures=pictures)

    async def _cope(self, game_id: int, error: Exception) -> None:
        """End a game whose channel is gone, and try any other again a few times."""
        failures = self._failures.pop(game_id, 0)
        if isinstance(error, NoSuchGame):
            return
        if why := why_gone(error):
            log.info("Game %d has lost its channel (%s) and ends", game_id, why)
            await self._tables.change(game_id, None, seating.close, "abandoned")
            return
        if failures < len(RETRY_SECONDS):
            self._failures[game_id] = failures + 1
            self._retries.set(game_id, now() + RETRY_SECONDS[failures])
        if rejected(error) or not isinstance(error, FAILURES):
            raise error
        log.warning("Game %d could not be drawn yet: %s", game_id, describe(error))

    async def _draw(self, game_id: int, request: _Request) -> None:
        table = await self._tables.get(game_id)
        channel = Channel(self._client, table.channel_id)
        message = self.render(table)
        try:
            message_id = await self._deliver(table, channel, message, request)
        except discord.HTTPException as error:
            if not (message.file and rejected(error)):
                raise
            message = self.render(table, pictures=False)
            message_id = await self._deliver(table, channel, message, request)
            log.warning("Discord rejected the picture of game %d, which goes on in text", game_id)
            await self._note(game_id, text_only=True)

        if message_id != table.message_id:
            old_id, table = table.message_id, await self._note(game_id, message_id=message_id)
            if old_id:
                with suppress(*FAILURES):  # A press on the old copy will retire it instead.
                    await channel.edit(old_id, moved(table))
        await self._remind(table, channel)

    async def _deliver(
        self, table: Table, channel: Channel, message: Message, request: _Request
    ) -> int:
        """Get the message into the channel the cheapest way that works, and return its id."""
        reply, message_id = request.reply, table.message_id
        pressed = reply.interaction.message if reply and not request.repost else None
        if reply and pressed:
            # Ids rise with time. A newer copy than the stored one was posted just before a crash.
            if pressed.id < (message_id or 0):
                await reply.edit(moved(table))
            elif await reply.edit(message):
                return pressed.id
            else:
                message_id = pressed.id
        if message_id and not request.repost and await channel.edit(message_id, message):
            return message_id
        if reply and request.repost and (posted := await reply.post(message)):
            return posted
        return await channel.send(message)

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

    async def _note(self, game_id: int, **fields: object) -> Table:
        return await self._tables.change(game_id, None, lambda table, _: replace(table, **fields))
