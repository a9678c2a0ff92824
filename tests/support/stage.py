"""Bot processes playing on the stand-in."""

import asyncio
from contextlib import suppress

from tests.support.standin.payloads import GUILD_ID
from tests.support.standin.process import Process, until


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

    async def answer(self, sending):
        sent = await sending
        await asyncio.wait_for(sent.answered.wait(), 20)
        return sent

    async def deal(self, channel=1, guild_id=GUILD_ID, players=(1, 2), **options):
        """A line game, too long to end within a few presses. Returns its table."""
        discord, (host, *guests) = self.discord, players
        sent = await self.answer(
            discord.command(host, channel, "start", guild_id, length=20, **options)
        )
        for user, label in (*((guest, "Join") for guest in guests), (host, "Deal")):
            button = discord.screen(sent.message_id).button(label)
            pressed = await self.answer(discord.press(user, sent.message_id, button, guild_id))
            assert not pressed.whispers
        await until(lambda: discord.screen(sent.message_id).active)
        await asyncio.sleep(0.1)  # For the bot to hear that its edit went through.
        return discord.screen(sent.message_id)

    async def press(self, user, on, label):
        """Returns the interaction, once it has shown something."""
        sent = await self.discord.press(user, on.id, on.button(label))
        await asyncio.wait_for(sent.shown.wait(), 20)
        return sent

    async def command(self, user, channel, name, **options):
        """Returns its answer."""
        sent = await self.discord.command(user, channel, name, **options)
        await asyncio.wait_for(sent.shown.wait(), 20)
        return self.discord.screen(sent.message_id)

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
            await self.press(table.active, table, "Run")
        return table

    def flip(self, table, **options):
        return self.discord.press(table.active, table.id, table.next_move, **options)

    async def changed(self, table):
        await until(lambda: self.discord.screen(table.id).text != table.text)
        await asyncio.sleep(0.1)
        return self.discord.screen(table.id)
