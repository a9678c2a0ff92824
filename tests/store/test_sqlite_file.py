import asyncio

import pytest

from bot.errors import SetupError
from bot.store import games, sqlite_file
from bot.store.sqlite import open_sqlite
from bot.tables.seat import Seat
from tests.support.stored import creation, row


async def test_it_runs_in_wal_with_full_syncs(tmp_path):
    async with open_sqlite(tmp_path / "new folder" / "bridge.db") as db:
        assert await db.read("PRAGMA journal_mode") == [("wal",)]
        assert await db.read("PRAGMA synchronous") == [(2,)]


@pytest.mark.parametrize("damage", [slice(0, 100), slice(8192, 12288)])
async def test_a_corrupt_file_is_reported_and_left_as_it_is(tmp_path, damage):
    path = tmp_path / "bridge.db"
    await sqlite_file.prepare(path)
    data = bytearray(path.read_bytes())
    data[damage] = b"\xaa" * (damage.stop - damage.start)
    path.write_bytes(data)
    with pytest.raises(SetupError, match="is damaged"):
        await open_sqlite(path).__aenter__()
    assert path.read_bytes() == data


async def test_a_cancelled_write_is_whole_or_absent(tmp_path):
    async with open_sqlite(tmp_path / "bridge.db") as db:
        for game_id in range(1, 20):
            players = games.replace_seats(game_id, [Seat(0, "a", "person", 1)])
            task = asyncio.create_task(db.write([*creation(row(game_id)), *players]))
            await asyncio.sleep(game_id / 20_000)
            task.cancel()
        await db.write(creation(row(99)))
        assert sorted(await games.live_or_unseen(db))[:-1] == sorted(
            await games.live_with_player(db, 1)
        )
