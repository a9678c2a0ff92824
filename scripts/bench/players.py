"""Players who press as fast as each bot lets them."""

import asyncio
import signal
import sys
import time
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.standin.interactions import SILENT_DEFER
from tests.support.standin.process import Process, until
from tests.support.standin.server import Discord

# Enough to keep each user under the bot's flood limit at a table that never rests.
PLAYERS = 8
_channels = count(1)
# The bot, with a Next game that works at once, so that no measure waits for it.
_NO_WAIT = "import bot.cli, bot.tables.turns as t; t.DOUBLE_TAP_SECONDS = 0; bot.cli.main([])"
BOT = sys.executable, "-c", _NO_WAIT


async def shown(sending, *, or_privately=False):
    sent = await sending
    await asyncio.wait_for(sent.answered.wait(), 10)
    if sent.callback_type != SILENT_DEFER:
        await asyncio.wait_for(sent.shown.wait(), 10)
    assert or_privately or not sent.whispers, sent.whispers
    return sent


class BridgeTable:
    def __init__(self, discord, message_id=None):
        self.discord, self.message_id = discord, message_id

    async def open(self):
        channel = next(_channels)
        host, *guests = range(channel * 100, channel * 100 + PLAYERS)
        self.message_id = (
            await shown(self.discord.command(host, channel, "start", guesses=False))
        ).message_id
        for guest in guests:
            await self._press(guest, "Join")
        await self._press(host, "Deal")
        return self

    async def prepare(self):
        """The table, dealt again if the game is over."""
        if (screen := self.discord.screen(self.message_id)).over:
            finished = self.message_id
            channel = int(self.discord.messages[finished]["channel_id"])
            host = channel * 100
            sent = await shown(self.discord.press(host, finished, screen.button("Next game")))
            self.message_id = sent.message_id
            if sent.callback_type == SILENT_DEFER:  # It took so long that the bot posts the lobby.
                await until(lambda: "Deal" in self.discord.channel(channel)[-1].labels)
                self.message_id = self.discord.channel(channel)[-1].id
            await self._press(host, "Deal")
            del self.discord.messages[finished]
            screen = self.discord.screen(self.message_id)
        return screen

    async def press(self):
        screen = await self.prepare()
        return await self._change(screen.active, screen.next_move)

    async def _press(self, user, label):
        return await self._change(user, self.discord.screen(self.message_id).button(label))

    async def _change(self, user, button):
        """A press that finds the writer busy is drawn later, perhaps by another's token."""
        before = self.discord.screen(self.message_id).text
        sent = await shown(self.discord.press(user, self.message_id, button))
        if sent.callback_type == SILENT_DEFER:
            await until(lambda: self.discord.screen(self.message_id).text != before)
            sent.shown_at = sent.shown_at or time.perf_counter()
        return sent


class YardstickTable:
    def __init__(self, discord):
        self.discord, self.presses = discord, 0

    async def open(self):
        self.message_id = (
            await shown(self.discord.command(1, next(_channels), "start"))
        ).message_id
        await asyncio.sleep(0.05)  # A peer listens for presses only once its message is sent.
        return self

    async def prepare(self):
        if self.discord.messages[self.message_id]["embeds"]:  # How 2048 says "Game Over".
            await self.open()

    async def press(self):
        await self.prepare()
        buttons = self.discord.screen(self.message_id).buttons
        self.presses += 1
        button = buttons[self.presses % len(buttons)]["custom_id"]
        return await shown(self.discord.press(1, self.message_id, button))


class Contender:
    def __init__(self, discord, process, folder, table_class):
        self.discord, self.process, self.folder = discord, process, folder
        self.table_class, self.tables = table_class, []

    async def open_tables(self, number):
        for _ in range(0, number, 10):
            opening = (self.table_class(self.discord).open() for _ in range(10))
            self.tables += await asyncio.gather(*opening)

    async def kill_and_restart(self):
        await self.process.stop(signal.SIGKILL)
        self.process = await Process(self.discord.port, self.folder, BOT).start()
        await self.process.ready()

    def megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6


@asynccontextmanager
async def contender(kind, *, pictures=False, seed=None, url=""):
    """A bot on a stand-in of its own: `bridge`, or a yardstick. `seed` fills its database."""
    # In the working directory, since the system's temporary folder may be in memory.
    with TemporaryDirectory(prefix=".bench-", dir=".") as name:
        folder = Path(name).resolve()
        async with Discord() as discord:
            tables = await seed(discord, folder / "bridge.db") if seed else []
            yardstick = sys.executable, "-m", "scripts.bench.yardsticks", kind
            began = time.perf_counter()
            command = BOT if kind == "bridge" else yardstick
            process = await Process(
                discord.port, folder, command, DATABASE_URL=url, BACKUP_KEEP="0"
            ).start()
            table_class = BridgeTable if kind == "bridge" else YardstickTable
            bot = Contender(discord, process, folder, table_class)
            try:
                await process.ready()
                bot.tables, bot.start_seconds = tables, time.perf_counter() - began
                if kind == "bridge":
                    # With sips, players would now and then be offered points.
                    settings = {"pictures": pictures, "idle": 600, "unit": "push-ups"}
                    sent = await discord.command(1, 0, "settings", **settings)
                    await sent.shown.wait()
                yield bot
                assert "Traceback" not in bot.process.log, bot.process.log
            finally:
                await bot.process.stop(signal.SIGKILL)
