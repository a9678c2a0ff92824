"""The PostgreSQL driver on a server that goes silent, is short of connections, or is slow."""

import asyncio
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import asyncpg
import pytest

from bot.errors import SetupError
from bot.store import migrations, postgres
from bot.store.database import Conflict, StorageError
from bot.store.postgres import open_postgres
from tests.support.postgres_proxy import Proxy

HANG_SECONDS = 20
COUNTER = [
    ("CREATE TABLE counter (id INTEGER PRIMARY KEY, n INTEGER)", ()),
    ("INSERT INTO counter VALUES (1, 0)", ()),
]
ADD = ("UPDATE counter SET n = n + ?", (1,))
COUNT = "SELECT n FROM counter"


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(postgres, "PATIENCE_SECONDS", 1.5)


@pytest.fixture
async def admin(postgres_url):
    connection = await asyncpg.connect(postgres_url)
    yield connection
    await connection.close()


@pytest.fixture
async def two_connection_url(postgres_url, admin):
    """For a role of its own, since limits do not bind a superuser."""
    address = urlsplit(postgres_url)
    role = address.path[1:]
    await admin.execute(
        f"CREATE ROLE {role} LOGIN PASSWORD 'test' CONNECTION LIMIT 2; "
        f"GRANT ALL ON SCHEMA public TO {role}"
    )
    netloc = f"{role}:test@{address.netloc.rpartition('@')[2]}"
    yield address._replace(netloc=netloc, query=f"{address.query}&").geturl()
    await admin.execute(f"DROP OWNED BY {role}; DROP ROLE {role}")


async def until_running(admin, words, count=1):
    running = (
        "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() "
        "AND state = 'active' AND strpos(query, $1) > 0"
    )
    async with asyncio.timeout(HANG_SECONDS):
        while await admin.fetchval(running, words) != count:
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    ("last_heard", "stored"),
    [(b"BEGIN", 1), (b"DELETE FROM counter", 1), (b"COMMIT", 2)],
    ids=["at the start", "within a statement, holding a lock", "at the commit"],
)
async def test_a_write_that_goes_silent_fails_and_the_next_works(
    postgres_url, impatient, last_heard, stored
):
    statements = [ADD, ("DELETE FROM counter WHERE id = ?", (2,))]
    async with Proxy(postgres_url) as proxy, open_postgres(proxy.url) as db:
        await db.write(COUNTER)
        proxy.go_silent_after(last_heard)
        with pytest.raises(StorageError):
            await asyncio.wait_for(db.write(statements), HANG_SECONDS)
        await db.write(statements)
        assert await db.read(COUNT) == [(stored,)]


async def test_the_server_frees_the_locks_of_a_process_that_went_silent(postgres_url, admin):
    async with Proxy(postgres_url) as proxy, open_postgres(proxy.url) as db:
        await db.write(COUNTER)
        proxy.go_silent_after(b"SET n = 100")
        writing = asyncio.create_task(db.write([ADD, ("UPDATE counter SET n = 100", ())]))
        await proxy.went_silent.wait()
        await admin.execute("UPDATE counter SET n = n + 10", timeout=HANG_SECONDS)
        writing.cancel()
        await asyncio.wait([writing])
        assert await db.read(COUNT) == [(10,)]


async def test_a_write_leaves_nothing_in_the_session(postgres_url):
    session = (
        "SELECT pg_backend_pid(), current_setting('application_name'), "
        "current_setting('idle_in_transaction_session_timeout')"
    )
    async with open_postgres(postgres_url) as db:
        before = await db.read(session)
        await db.write(COUNTER)
        with pytest.raises(Conflict):
            await db.write([ADD, COUNTER[1]])
        assert await db.read(session) == before and await db.read(COUNT) == [(0,)]


async def test_callers_queue_for_two_connections_even_during_a_scan(two_connection_url, admin):
    async with open_postgres(f"{two_connection_url}connection_limit=2") as db:
        await db.write(COUNTER)
        await asyncio.gather(*(db.write([ADD]) for _ in range(30)))

        await admin.execute("SELECT pg_advisory_lock(1)")
        scans = asyncio.gather(*(db.scan("SELECT 1 FROM pg_advisory_xact_lock(1)") for _ in "ab"))
        await until_running(admin, "pg_advisory_xact_lock")
        await asyncio.gather(*(job for _ in range(30) for job in (db.write([ADD]), db.read(COUNT))))
        await admin.execute("SELECT pg_advisory_unlock(1)")
        assert await scans == [[(1,)], [(1,)]] and await db.read(COUNT) == [(60,)]


async def test_with_every_connection_taken_the_start_names_the_limit(two_connection_url):
    async with AsyncExitStack() as stack:
        for _ in range(2):
            stack.callback((await asyncpg.connect(two_connection_url.rstrip("?&"))).terminate)
        with pytest.raises(SetupError, match=r"too many connections.*connection_limit"):
            await stack.enter_async_context(open_postgres(two_connection_url))


async def test_a_connection_too_many_names_the_limit(two_connection_url):
    async with open_postgres(two_connection_url) as db:
        async with db.pool.acquire(), db.pool.acquire():
            with pytest.raises(StorageError, match="connection_limit"):
                await db.read("SELECT 1")
        assert await db.read("SELECT 1") == [(1,)]


async def test_a_scan_that_runs_out_of_time_stops_on_the_server(postgres_url, admin, impatient):
    async with open_postgres(postgres_url) as db:
        with pytest.raises(StorageError):
            await db.scan("SELECT pg_sleep(100)")
        await until_running(admin, "pg_sleep", count=0)
        assert await db.scan("SELECT 1") == [(1,)]


async def test_a_migration_may_outlast_every_limit(postgres_url, admin, impatient, monkeypatch):
    name = urlsplit(postgres_url).path[1:]
    await admin.execute(f"ALTER DATABASE {name} SET statement_timeout = '1s'")
    script = "SELECT pg_sleep(1.6); CREATE TABLE slow (n INTEGER);"
    monkeypatch.setattr(migrations, "scripts", lambda: [script])
    async with open_postgres(postgres_url) as db:
        assert await db.read("SELECT n FROM slow") == []
