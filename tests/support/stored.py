"""What a bot process has stored, and the databases that earlier ones left."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import asyncpg

from bot.store import games, places
from bot.store.games import GameRow
from bot.tables.place import Place
from tests.support.standin.process import eventually

FIXTURES = Path(__file__).parents[1] / "store" / "fixtures"


async def query(folder, sql, url=None):
    if url is None:
        with closing(sqlite3.connect(folder / "bridge.db")) as connection:
            return connection.execute(sql).fetchall()
    connection = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await connection.fetch(sql)]
    finally:
        await connection.close()


async def until_no_rows(folder, sql, url=None):
    async def is_empty():
        return not await query(folder, sql, url)

    await eventually(is_empty)


async def moves(folder, url=None):
    """The kind of every move made, in order."""
    rows = await query(folder, "SELECT played FROM moves ORDER BY game_id, number", url)
    return [p["move"]["kind"] for (row,) in rows for p in json.loads(row) if p["move"]]


async def tables_holding(db, value):
    tables = await db.read("SELECT name FROM sqlite_master WHERE type = 'table'")
    return [t for (t,) in tables if str(value) in repr(await db.read(f"SELECT * FROM {t}"))]


BIG = 2**63 - 1


def row(game_id, channel_id=None, version=0, live=1):
    where = BIG, False, channel_id or game_id, None
    return GameRow(game_id, "table", *where, 7, live, version, "{}", '{"text_only":true}')


def creation(game):
    return [places.used(Place(BIG), 0, joined=True), games.create(game)]
