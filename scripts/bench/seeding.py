"""Databases too large to fill by pressing buttons."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from random import Random

from bot.delivery import notes
from bot.rules.house_rules import Options
from bot.stats.boards import Result
from bot.store import places, saving, sqlite_file
from bot.store.database import Statement, insert
from bot.store.sqlite import open_sqlite
from bot.tables import lobby, seating, timeouts
from bot.tables.messages import Token
from bot.tables.place import Place
from bot.tables.seat import User
from scripts.bench.players import PLAYERS, SETTINGS, BridgeTable, Seed, Table
from tests.support.busy_night import busy_night
from tests.support.decks import VARIANTS
from tests.support.standin.interactions import SILENT_DEFER
from tests.support.standin.payloads import GUILD_ID
from tests.support.standin.server import Discord
from tests.support.tabletop import Tabletop

BUSY_CHANNEL = 10**6
# Each result's game, seat and penalty. A tenth of the server's games are in the busy channel.
_AROUND_THE_RESULTS = f"""
INSERT INTO games (id, place_id, channel_id, live, version, state, ended_at)
SELECT game_id, place_id, {BUSY_CHANNEL} + game_id % 100, 0, 0, '', ended_at
FROM results WHERE seat = 0;
INSERT INTO players (game_id, ordinal, seat_id, user_id, name, seat, status, misses)
SELECT game_id, seat, seat, user_id, name, seat, 'here', 0 FROM results;
INSERT INTO penalties (game_id, seat, unit, amount, place_id, user_id, dealt_at)
SELECT game_id, seat, 'sips', sips, place_id, user_id, ended_at FROM results WHERE sips > 0;
"""


def live_games(number: int, pictures: bool, timer: int | None = None) -> Seed:
    """Those on a clock have the token of a recent press."""

    async def seed(discord: Discord, path: Path) -> list[Table]:
        now, tables, statements = time.time(), list[Table](), list[Statement]()
        for channel in range(1, number + 1):
            host, *guests = (
                User(channel * 100 + n, f"user{channel * 100 + n}") for n in range(PLAYERS)
            )
            top = Tabletop(
                VARIANTS["classic"],
                Options(timer=timer),
                host,
                game_id=channel,
                place=GUILD_ID,
                now=now,
            )
            top.do(timeouts.set_idle_seconds, 600)
            top.do(lobby.choose_guesses, host, False)
            for guest in guests:
                top.do(seating.join, guest)
            top.do(lobby.deal, host, f"{channel:064x}")
            components = top.message().view.to_components()
            message_id = int(
                discord.post(channel, {"components": components, "flags": 1 << 15})["id"]
            )
            token = timer and Token(await _answered_press(discord, host.id, message_id), now)
            statements += saving.creation(
                top.do(notes.shown_at, message_id, token), now, joined=True
            )
            tables.append(BridgeTable(discord, message_id))
        async with open_sqlite(path) as db:
            await db.write(statements)
            await db.write([places.set_settings(Place(GUILD_ID), pictures=pictures, **SETTINGS)])
        return tables

    return seed


async def _answered_press(discord: Discord, user_id: int, message_id: int) -> str:
    sent = await discord.press(user_id, message_id, "")
    discord.interactions.callback(sent.token, {"type": SILENT_DEFER}, 0, sent.sent_at)
    return str(sent.token)


def one_night(games: int, people: int, hours_ago: int) -> Seed:
    async def seed(discord: Discord, path: Path) -> list[Table]:
        ended_at, size = time.time() - hours_ago * 3600, {"games_played": games, "people": people}
        async with open_sqlite(path) as db:
            await db.write(busy_night(Place(GUILD_ID), 1, ended_at, **size))
        return []

    return seed


async def many_results(discord: Discord, path: Path) -> list[Table]:
    """A million results over 60 days, a tenth of them in one server among 2,000 players."""
    random, now = Random(1), time.time()

    def result(number: int) -> Result:
        game, here = number // 4, number // 4 % 10 == 0
        guild = GUILD_ID if here else 1 + game % 997
        ended = now - 60 * 86400 * (1 - number / 1_000_000)
        variant = ("classic", "speed", "double_down")[game % 3]
        who = (game, number % 4, guild, 10**17 + random.randrange(2000), "someone")
        won, hits = number % 4 == 0, random.randrange(6)
        score, luck = (won, won, hits * 2, won * 3), (8, hits, random.uniform(1, 4) - hits)
        return Result._make(
            (*who, ended, variant, "group", False, True, *score, *luck, 4, 1, hits % 2)
        )

    await sqlite_file.prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("PRAGMA cache_size = -500000")
        connection.executemany(
            insert("results", Result._fields, ())[0], map(result, range(1_000_000))
        )
        connection.executescript(_AROUND_THE_RESULTS)
    return []
