"""Players who press as fast as each bot lets them."""

import asyncio
import os
import signal
import sqlite3
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from tests.support.screen import Screen
from tests.support.standin.interactions import SILENT_DEFER, Interaction
from tests.support.standin.process import Process, until
from tests.support.standin.server import Discord

# Enough to keep each user under the bot's flood limit at a table that never rests.
PLAYERS = 8
# With sips, players would now and then be offered points.
SETTINGS: dict[str, Any] = {"idle": 600, "unit": "push-ups"}
_channels = count(1)
# The bot, with a Next game that works at once, so that no measure waits for it.
_NO_WAIT = "import bot.cli, bot.tables.turns as t; t.DOUBLE_TAP_SECONDS = 0; bot.cli.main([])"
BOT = sys.executable, "-c", _NO_WAIT


async def shown(sending: Awaitable[Interaction], *, or_privately: bool = False) -> Interaction:
    sent = await sending
    await asyncio.wait_for(sent.answered.wait(), 10)
    if sent.callback_type != SILENT_DEFER:
        await asyncio.wait_for(sent.shown.wait(), 10)
    assert or_privately or not sent.whispers, sent.whispers
    return sent


@dataclass
class BridgeTable:
    discord: Discord
    message_id: int = 0

    async def open(self) -> Self:
        channel = next(_channels)
        host, *guests = range(channel * 100, channel * 100 + PLAYERS)
        self.message_id = (
            await shown(self.discord.command(host, channel, "start", guesses=False))
        ).message_id
        for guest in guests:
            await self._press(guest, "Join")
        await self._press(host, "Deal")
        return self

    async def prepare(self) -> Screen:
        """The table, dealt again if the game is over."""
        screen: Screen = self.discord.screen(self.message_id)
        if screen.over:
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

    async def press(self) -> Interaction:
        screen = await self.prepare()
        return await self._change(screen.active, screen.next_move)

    async def _press(self, user: int, label: str) -> Interaction:
        return await self._change(user, self.discord.screen(self.message_id).button(label))

    async def _change(self, user: int, button: str) -> Interaction:
        """A press that finds the writer busy is drawn later, perhaps by another's token."""
        before = self.discord.screen(self.message_id).text
        sent = await shown(self.discord.press(user, self.message_id, button))
        if sent.callback_type == SILENT_DEFER:
            await until(lambda: self.discord.screen(self.message_id).text != before)
            sent.shown_at = sent.shown_at or time.perf_counter()
        return sent


@dataclass
class YardstickTable:
    discord: Discord
    message_id: int = 0
    presses: int = 0

    async def open(self) -> Self:
        self.message_id = (
            await shown(self.discord.command(1, next(_channels), "start"))
        ).message_id
        await asyncio.sleep(0.05)  # A peer listens for presses only once its message is sent.
        return self

    async def prepare(self) -> None:
        if self.discord.messages[self.message_id]["embeds"]:  # How 2048 says "Game Over".
            await self.open()

    async def press(self) -> Interaction:
        await self.prepare()
        buttons = self.discord.screen(self.message_id).buttons
        self.presses += 1
        button = buttons[self.presses % len(buttons)]["custom_id"]
        return await shown(self.discord.press(1, self.message_id, button))


Table = BridgeTable | YardstickTable
# Fills a database before its bot starts, and returns the tables in it.
Seed = Callable[[Discord, Path], Awaitable[list[Table]]]


@dataclass
class Contender:
    discord: Discord
    process: Process
    folder: Path
    table_class: type[Table]
    tables: list[Table] = field(default_factory=list)
    start_seconds: float = 0.0

    async def open_tables(self, number: int) -> None:
        for _ in range(0, number, 10):
            opening = (self.table_class(self.discord).open() for _ in range(10))
            self.tables += await asyncio.gather(*opening)

    async def kill_and_restart(self) -> None:
        await self.process.stop(signal.SIGKILL)
        self.process = await Process(self.discord.port, self.folder, BOT).start()
        await self.process.ready()

    def megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmRSS:")[2].split()[0]) * 1024 / 1e6

    def cpu_seconds(self) -> float:
        ticks = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")

    def query(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self.folder / "bridge.db")) as connection:
            return connection.execute(sql).fetchall()

    def stored_bytes(self) -> int:
        pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(self.query(pages)[0][0])


@asynccontextmanager
async def contender(
    kind: str, *, pictures: bool = False, seed: Seed | None = None, url: str = ""
) -> AsyncIterator[Contender]:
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
            table_class: type[Table] = BridgeTable if kind == "bridge" else YardstickTable
            bot = Contender(discord, process, folder, table_class)
            try:
                await process.ready()
                bot.tables, bot.start_seconds = tables, time.perf_counter() - began
                if kind == "bridge" and not tables:  # It would redraw every one of them at once.
                    sent = await discord.command(1, 0, "settings", pictures=pictures, **SETTINGS)
                    await sent.shown.wait()
                yield bot
                assert "Traceback" not in bot.process.log, bot.process.log
            finally:
                await bot.process.stop(signal.SIGKILL)
