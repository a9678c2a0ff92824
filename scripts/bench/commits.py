"""Moves through the lock, the rules and the commit, with no Discord to slow them."""

import asyncio
import time
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.ops.config import Config
from bot.ops.databases import open_database
from bot.rules.house_rules import Options
from bot.store.database import StorageError
from bot.store.table_store import TableStore
from bot.tables import lobby, seating, turns
from bot.tables.gathering import Gathering
from bot.tables.place import Address, Place
from bot.tables.seat import User
from scripts.bench.report import report
from tests.support.decks import VARIANTS, seed


async def play_moves(total: int, at_once: int) -> tuple[int, list[StorageError]]:
    """Returns how many moves are in the database, and the failures."""
    ids, left, failures = count(1), iter(range(total)), []

    async def deal(tables: TableStore, channel: int) -> Gathering:
        now, host, game_id = time.time(), User(channel, "host"), next(ids)
        table = lobby.new_table(
            now,
            game_id=game_id,
            address=Address(Place(channel), channel),
            host=host,
            variant=VARIANTS["classic"],
            options=Options(length=20),
        )
        await tables.open(seating.join(table, now, User(channel + 1000, "guest")), joined=True)
        return await tables.note(
            game_id, lambda t, now: lobby.deal(t.as_table(), now, host, seed(game_id))
        )

    def flip(stored: Gathering, now: float) -> Gathering:
        table = stored.as_table()
        return turns.play(table, now, User(table.active.user_id or 0, ""), "flip")

    async def play(tables: TableStore, channel: int) -> None:
        table = None
        for _ in left:
            try:
                if not (table and table.live):
                    table = await deal(tables, channel)
                table = (await tables.apply(table.id, next(ids), flip)).table
            except StorageError as error:
                failures.append(error)

    with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        config = Config(database_path=Path(folder, "bridge.db"))
        async with open_database(config) as db:
            tables = TableStore(config, db, VARIANTS, time.time)
            await asyncio.gather(*(play(tables, channel) for channel in range(1, at_once + 1)))
            [(stored,)] = await db.scan("SELECT SUM(json_extract(state, '$.moves')) FROM games")
    return stored, failures


async def commits() -> None:
    """200,000 moves on 20 busy tables, without Discord"""
    stored, failures = await play_moves(200_000, at_once=20)
    report("moves stored", str(stored), "200000", stored == 200_000)
    report("failures", str(len(failures)), "0", not failures)
