"""Bot processes playing on the stand-in."""

import signal
import time
from contextlib import suppress
from fnmatch import fnmatch

from tests.support.standin.interactions import ANSWER_SECONDS, SILENT_DEFER
from tests.support.standin.payloads import GUILD_ID
from tests.support.standin.process import Process, until
from tests.support.standin.server import Fault


class Stage:
    """The stand-in, and the bot processes connected to it."""

    def __init__(self, discord, folder):
        self.discord, self.folder, self.processes = discord, folder, []

    async def launch(self, *command, **settings):
        process = Process(self.discord.port, self.folder, *command, **settings)
        self.processes.append(await process.start())
        return process

    async def bot(self, **settings):
        return await (await self.launch(**settings)).ready()

    async def registered_bot(self, **settings):
        bot = await self.bot(**settings)
        await until(lambda: "/bridge is registered" in bot.log)
        return bot

    async def kill_at(self, play, url, route, skipped=0):
        """When such a request has been carried out, and before the bot hears of it."""
        seen, discord = [], self.discord

        def watch(each):
            seen.extend([each] * fnmatch(each, route))
            return Fault("", delay=1) if len(seen) > skipped else None

        discord.random_fault = watch
        await play(lambda: len(seen) > skipped)
        await self.processes[-1].stop(signal.SIGKILL)
        discord.random_fault = lambda _: None
        await until(lambda: not discord.under_way)
        await self.bot(DATABASE_URL=url or "")

    async def answer(self, sending):
        """Returns the interaction, once it is answered. That may be a mere acknowledgement."""
        sent = await sending
        await until(sent.answered.is_set)
        return sent

    async def shown(self, sending):
        """Returns the interaction, once its message has something to read.

        A press that finds its table's writer busy may be drawn by another token than its own.
        """
        sent = await sending
        pressed = sent.message_id and self.discord.screen(sent.message_id)

        def drawn_by_another():
            """Not at once, since a draw that was under way may change the text first."""
            deferred = sent.callback_type == SILENT_DEFER
            given_time = deferred and time.perf_counter() - sent.answered_at > ANSWER_SECONDS
            return given_time and self.discord.screen(pressed.id).text != pressed.text

        await until(
            lambda: (
                (sent.shown.is_set() or drawn_by_another()) and "🌉 …" not in self.opened_by(sent)
            )
        )
        await self.settle()
        return sent

    def opened_by(self, sent):
        """A press that was acknowledged first is answered by a follow-up."""
        late = sent.callback_type == SILENT_DEFER and sent.follow_ups
        return self.discord.screen(sent.follow_ups[0] if late else sent.message_id)

    async def leads_to(self, sent, words):
        """Until its answer has these words, or else the table that the bot posts in its stead."""

        def screens():
            newer = (each for each in self.discord.channel(sent.channel_id) if each.id > sent.id)
            return [self.opened_by(sent), *newer] if sent.answered.is_set() else []

        with suppress(AssertionError):
            await until(lambda: any(words in screen for screen in screens()))
        assert any(words in screen for screen in screens()), (words, screens())
        await self.settle()

    async def settle(self):
        """Until the bot has read the answers sent to it, which takes its loop a few rounds."""
        for _ in range(5):
            await self.discord.gateway.round_trip()

    async def start(self, user, channel, guild_id=None, **options):
        """Returns the new table. After a slow start, that is not the command's own message."""
        discord = self.discord
        sent = await discord.command(user, channel, "start", guild_id, **options)
        posted = await until(
            lambda: [each for each in discord.channel(channel) if each.id > sent.id and each.labels]
        )
        await self.settle()
        return posted[0]

    async def deal(self, channel=1, guild_id=GUILD_ID, players=(1, 2), **options):
        """A line game, too long to end within a few presses. Returns its table."""
        host, *guests = players
        table = await self.start(host, channel, guild_id, length=20, **options)
        for user, label in (*((guest, "Join") for guest in guests), (host, "Deal")):
            pressed = await self.discord.press(user, table.id, table.button(label), guild_id)
            table = await self.changed(table)
            assert not pressed.whispers
        await until(lambda: self.discord.screen(table.id).active)
        return self.discord.screen(table.id)

    async def press(self, user, on, label):
        return await self.shown(self.discord.press(user, on.id, on.button(label)))

    async def command(self, user, channel, name, **options):
        """Returns its answer."""
        return self.opened_by(
            await self.shown(self.discord.command(user, channel, name, **options))
        )

    async def shows(self, message_id, words):
        """The message, once it has these words."""
        with suppress(AssertionError):
            await until(lambda: words in self.discord.screen(message_id))
        screen = self.discord.screen(message_id)
        assert words in screen
        return screen

    async def turn_of(self, user, table):
        await until(lambda: self.discord.screen(table.id).active == user)
        return self.discord.screen(table.id)

    async def finish(self, table):
        """Play on to the end screen, without a bot's seat."""
        while not (table := self.discord.screen(table.id)).over:
            await self.discord.press(table.active, table.id, table.button("Run"))
            await self.changed(table)
        return table

    def flip(self, table, **options):
        custom_id, values = table.way_on
        if values:
            return self.discord.pick(table.active, table.id, custom_id, *values)
        return self.discord.press(table.active, table.id, custom_id, **options)

    async def changed(self, table):
        await until(lambda: self.discord.screen(table.id).text != table.text)
        await self.settle()
        return self.discord.screen(table.id)
