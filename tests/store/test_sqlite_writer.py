"""How the SQLite driver groups, fails and finishes its writes."""

import asyncio
import gc
import sqlite3
import threading
from contextlib import closing

import pytest

from bot.store import sqlite, sqlite_file
from bot.store.database import Conflict, StorageError
from bot.store.sqlite import open_sqlite

TABLES = [(f"CREATE TABLE {name} (n INTEGER PRIMARY KEY, filler BLOB)", ()) for name in "ab"]


def pair(n):
    return [("INSERT INTO a (n) VALUES (?)", (n,)), ("INSERT INTO b (n) VALUES (?)", (n,))]


async def stored(db):
    """The pairs that were written, having checked that none is half there."""
    a, b = [[n for (n,) in await db.read(f"SELECT n FROM {name} ORDER BY n")] for name in "ab"]
    assert a == b
    return a


async def outcomes(db, *transactions):
    results = await asyncio.gather(*map(db.write, transactions), return_exceptions=True)
    return [result and type(result) for result in results]


@pytest.fixture
def executed(monkeypatch):
    """Every statement that SQLite starts. The file may grow to about 8 MB."""
    statements = []

    def connect(path):
        connection = sqlite_file.connect(path)
        connection.execute("PRAGMA busy_timeout = 50")
        connection.execute("PRAGMA max_page_count = 2000")
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite, "connect", connect)
    return statements


@pytest.fixture
async def db(tmp_path, executed):
    async with open_sqlite(tmp_path / "bridge.db") as opened:
        await opened.write(TABLES)
        executed.clear()
        yield opened


async def test_writes_that_arrive_during_a_commit_share_the_next(db, executed):
    first = asyncio.create_task(db.write(pair(0)))
    while not executed:
        await asyncio.sleep(0)
    await asyncio.gather(first, *(db.write(pair(n)) for n in range(1, 300)))
    # The first commit may end while the rest are still arriving, which splits them in two.
    assert executed.count("COMMIT") in (2, 3) and await stored(db) == list(range(300))


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        (pair(0)[0], Conflict),
        (("INSERT OR ROLLBACK INTO a (n) VALUES (0)", ()), Conflict),
        (("INSERT INTO missing VALUES (1)", ()), StorageError),
        (("INSERT INTO a (n) VALUES (?)", (2**64,)), StorageError),
    ],
)
async def test_a_bad_transaction_fails_alone_and_the_rest_still_share(
    db, executed, statement, error
):
    transactions = [pair(n) for n in range(64)]
    transactions[20].insert(1, statement)
    assert await outcomes(db, *transactions) == [error if n == 20 else None for n in range(64)]
    assert await stored(db) == [n for n in range(64) if n != 20]
    assert executed.count("COMMIT") <= 6


async def test_a_lock_fails_the_group_after_one_wait(db, executed, tmp_path):
    with closing(sqlite3.connect(tmp_path / "bridge.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        assert await outcomes(db, *map(pair, range(10))) == [StorageError] * 10
    assert executed == ["BEGIN IMMEDIATE"]
    await db.write(pair(1))
    assert await stored(db) == [1]


async def test_a_full_disk_fails_the_group_and_stores_none_of_it(db, executed):
    too_large = [("INSERT INTO a VALUES (2, zeroblob(10000000))", ())]
    assert await outcomes(db, pair(1), too_large, pair(3)) == [StorageError] * 3
    assert executed.count("BEGIN IMMEDIATE") == 1 and await stored(db) == []
    await db.write(pair(1))
    assert await stored(db) == [1]


async def test_a_cancelled_caller_harms_nobody(db):
    for n in range(0, 120, 3):
        first, kept, last = (asyncio.create_task(db.write(pair(n + k))) for k in range(3))
        for _ in range(n // 3):
            await asyncio.sleep(0)
        first.cancel()
        last.cancel()
        await kept
    assert set(await stored(db)) >= set(range(1, 120, 3))


async def test_cursors_are_made_and_freed_on_the_writers_thread_alone(tmp_path, monkeypatch):
    """Freeing one resets its statement, which the writer may be using again by then."""
    threads = set()

    class Cursor(sqlite3.Cursor):
        def __del__(self):
            threads.add(threading.current_thread())

    class Connection(sqlite3.Connection):
        def execute(self, *args):
            return self.cursor(Cursor).execute(*args)

        def executemany(self, *args):
            return self.cursor(Cursor).executemany(*args)

    def connect(path):
        return sqlite3.connect(path, isolation_level=None, factory=Connection)

    monkeypatch.setattr(sqlite, "connect", connect)
    async with open_sqlite(tmp_path / "bridge.db") as db:
        await db.write(TABLES)
        assert await outcomes(db, pair(1), pair(1), pair(2)) == [None, Conflict, None]
    gc.collect()
    assert len(threads) == 1 and threading.current_thread() not in threads


async def test_a_bulk_write_runs_in_order_and_is_whole_or_absent(db):
    statements = [statement for n in range(1000) for statement in pair(n)]
    assert await outcomes(db, [*statements, *pair(0)]) == [Conflict] and await stored(db) == []
    await db.write([*statements, *((f"DELETE FROM {name} WHERE n > 2", ()) for name in "ab")])
    assert await stored(db) == [0, 1, 2]


async def test_closing_finishes_what_was_begun_and_leaves_nothing_running(tmp_path):
    tasks, threads = asyncio.all_tasks(), set(threading.enumerate())
    async with open_sqlite(tmp_path / "bridge.db") as db:
        await db.write(TABLES)
        assert asyncio.all_tasks() == tasks
        started = set(threading.enumerate()) - threads
        caller = asyncio.create_task(db.write(each for n in range(2000) for each in pair(n)))
        await asyncio.sleep(0)
        caller.cancel()
    assert asyncio.all_tasks() == tasks
    for thread in started:
        thread.join(10)
        assert not thread.is_alive()
    assert await outcomes(db, pair(-1)) == [StorageError]
    async with open_sqlite(tmp_path / "bridge.db") as db:
        assert await stored(db) == list(range(2000))
