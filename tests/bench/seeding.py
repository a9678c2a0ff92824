"""Databases too large to fill by pressing buttons."""

import sqlite3
import time
from contextlib import closing
from random import Random

from msgspec.structs import replace

from bot.cog import discover, variants_of
from bot.rules.variant import Options
from bot.storage import servers, sqlite_file, stats
from bot.storage.sqlite import open_sqlite
from bot.tables import lobby, saving, seating
from bot.tables.table import User
from bot.ui.table import game_table
from tests.bench.players import PLAYERS, BridgeTable
from tests.standin.payloads import GUILD_ID


def live_games(number, pictures):
    async def seed(discord, path):
        classic, now, tables, statements = variants_of(discover())["classic"], time.time(), [], []
        for channel in range(1, number + 1):
            host, *guests = (User(channel * 100 + n, f"user{n}") for n in range(PLAYERS))
            table = lobby.new_table(
                now,
                game_id=channel,
                guild_id=GUILD_ID,
                channel_id=channel,
                host=host,
                variant=classic,
                options=Options(),
            )
            for guest in guests:
                table = seating.join(table, now, guest)
            table = lobby.deal(table, now, host, f"{channel:064x}")
            view = game_table(table, table.game.view(), pictures=False).view()
            message = discord.post(channel, {"components": view.to_components(), "flags": 1 << 15})
            statements += saving.creation(replace(table, message_id=int(message["id"])))
            tables.append(BridgeTable(discord, int(message["id"])))
        async with open_sqlite(path) as db:
            await db.write(statements)
            await servers.change_settings(db, GUILD_ID, pictures=pictures, idle=600)
        return tables

    return seed


async def many_results(discord, path):
    """A million results over 60 days, a tenth of them in one server among 2,000 players."""
    random, now = Random(1), time.time()

    def result(number):
        game, here = number // 4, number // 4 % 10 == 0
        guild = GUILD_ID if here else 1 + game % 997
        ended = now - 60 * 86400 * (1 - number / 1_000_000)
        variant = ("classic", "speed", "double_down")[game % 3]
        who = (game, number % 4, guild, 10**17 + random.randrange(2000), "someone")
        won, hits = number % 4 == 0, random.randrange(6)
        figures = (
            won,
            won,
            hits * 2,
            won * 3,
            8,
            hits,
            random.uniform(1, 4) - hits,
            4,
            1,
            hits % 2,
        )
        return stats.Result(*who, ended, variant, "group", False, True, *figures)

    sqlite_file.prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA cache_size = -500000")
        connection.executemany(stats.insert(result(0))[0], map(result, range(1_000_000)))
    return []
