"""Starting today's bot on the database and the messages that a release left, and playing on."""

import asyncio
import re
import shutil
import sqlite3
import sys
from collections import Counter
from contextlib import closing, suppress

import asyncpg

from bot.store import migrations
from tests.support.standin import payloads

WITH_COGS = "import cogs, bot.cli; cogs.__path__ += {!r}; bot.cli.main([])"


async def upgrade(stage, url, folder, posted, *cog_folders):
    discord, server = stage.discord, posted["server"]
    await install(folder / "posted.sqlite", stage.folder / "bridge.db", url)
    discord.gateway.guilds = [server]
    for each in posted["messages"].values():
        message = payloads.message(each["message"], each["channel"])
        discord.declare(each["channel"], "text", guild_id=server)
        discord.messages[each["message"]] = message | {"flags": 64 * each["private"]}
    for thread, parent in posted.get("threads", {}).items():
        discord.declare(int(thread), "thread", guild_id=server, parent_id=parent)
    command = sys.executable, "-B", "-c", WITH_COGS.format([*map(str, cog_folders)])
    await (await stage.launch(command, DATABASE_URL=url or "")).ready()


async def install(fixture, path, url):
    """As the release would have left it, in SQLite or in PostgreSQL."""
    shutil.copy(fixture, path)
    if url:
        await _copy_unmigrated(path, url)


async def _copy_unmigrated(path, url):
    target = await asyncpg.connect(url)
    await target.execute("CREATE TABLE migrations (number INTEGER PRIMARY KEY)")
    with closing(sqlite3.connect(path)) as source:
        [(version,)] = source.execute("PRAGMA user_version")
        for number, script in enumerate(migrations.scripts()[:version], 1):
            await target.execute(f"{script}\nINSERT INTO migrations VALUES ({number})")
        tables = source.execute(
            "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY rowid"
        )
        for (table,) in tables.fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            await target.copy_records_to_table(table, records=rows)
    await target.close()


class Regulars:
    """People, by name, who play on with whatever a channel shows: a game, a cup or a party."""

    def __init__(self, stage, users, host="ana"):
        self.stage, self.discord, self.users, self.host = stage, stage.discord, users, users[host]

    def screens(self, channel):
        threads = [t.channel_id for t in self.discord.places.threads() if t.parent_id == channel]
        return [screen for each in (channel, *threads) for screen in self.discord.channel(each)]

    async def play(self, channel, done=None):
        """Returns the last screen, or whatever `done` found."""

        def ending():
            return next((screen for screen in self.discord.channel(channel) if screen.over), None)

        with suppress(TimeoutError):
            async with asyncio.timeout(240):
                while not (found := (done or ending)()):
                    await asyncio.gather(*(self._press(*each) for each in self._wanted(channel)))
                    await asyncio.sleep(0.11)  # No faster than a thumb.
        assert found, self.screens(channel)
        return found

    async def board(self, channel, name):
        page = await self.stage.command(self.host, channel, "stats", board=name)
        return Counter({who: int(n) for who, n in re.findall(r"(\w+) · \*\*(\d+)", page.text)})

    def _wanted(self, channel):
        """A party's host cuts breaks short, and calls the final after seeing a round end."""
        screens = self.screens(channel)
        for screen in screens:
            labels = screen.labels
            if "Ready" in labels:
                for name in re.findall(r"🔔 \*\*(\w+)", screen.text):
                    yield self.users[name], screen, screen.button("Ready")
            elif "Go on" in labels:
                enough = "Final now" in labels and any("Game log" in s.labels for s in screens)
                yield self.host, screen, screen.button("Final now" if enough else "Go on")
            elif screen.on_turn in self.users:
                way_on = [screen.button("Run")] if "Run" in labels else screen.way_on
                yield self.users[screen.on_turn], screen, *way_on

    async def _press(self, user, screen, custom_id, values=None):
        if screen.id in self.discord.messages:
            where = user, screen.id, custom_id
            sent = await (
                self.discord.pick(*where, *values) if values else self.discord.press(*where)
            )
            with suppress(TimeoutError):  # One that comes too late is pressed again.
                await asyncio.wait_for(sent.answered.wait(), 3)


def winner(end):
    """Of a game, if it has one."""
    found = re.search(r"(?m)^🏆 \*\*\W*([\w ]+)", end.text)
    return found and found[1]
