"""Starting today's bot on the database and the messages that a release left."""

import shutil
import sqlite3
import sys
from contextlib import closing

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
