"""The PostgreSQL driver."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

import asyncpg

from bot.errors import SetupError
from bot.storage.database import Conflict, Row, Statement, StorageError, pending_migrations

PATIENCE_SECONDS = 5
_MIGRATION_LOCK = int.from_bytes(b"bridge")
_NOT_OURS = ("channel_binding", "connect_timeout", "pgbouncer")
FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


@cache
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


@dataclass(frozen=True)
class Postgres:
    pool: asyncpg.Pool
    _scanning: asyncio.Lock

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self._connection() as connection:
            return [tuple(row) for row in await connection.fetch(_numbered(sql), *args)]

    async def scan(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self._scanning:  # One at a time, which leaves the rest of the pool to games.
            return await self.read(sql, *args)

    async def write(self, statements: Iterable[Statement]) -> None:
        async with self._connection() as connection, connection.transaction():
            for sql, args in statements:
                await connection.execute(_numbered(sql), *args)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[asyncpg.Connection]:
        try:
            async with self.pool.acquire(timeout=PATIENCE_SECONDS) as connection:
                async with asyncio.timeout(PATIENCE_SECONDS):
                    yield connection
        except asyncpg.UniqueViolationError as error:
            raise Conflict(str(error)) from error
        except FAILURES as error:
            raise StorageError(str(error) or type(error).__name__) from error


@asynccontextmanager
async def open_postgres(url: str, *, migrate: bool = True) -> AsyncIterator[Postgres]:
    # Few connections, because the cheapest hosted databases allow 20 and a deploy doubles them.
    pool = await asyncpg.create_pool(
        _for_asyncpg(url), min_size=0, max_size=5, timeout=PATIENCE_SECONDS
    )
    try:
        await _migrate(pool, apply=migrate)
        yield Postgres(pool, asyncio.Lock())
    finally:
        pool.terminate()


def _for_asyncpg(url: str) -> str:
    """Drop options that hosts add for other clients. asyncpg would send them to the server."""
    address, _, query = url.partition("?")
    kept = [option for option in query.split("&") if option.partition("=")[0] not in _NOT_OURS]
    return f"{address}?{'&'.join(kept)}"


async def _migrate(pool: asyncpg.Pool, *, apply: bool) -> None:
    try:
        async with pool.acquire() as connection, connection.transaction():
            # Processes that start together take turns here.
            await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
            known = await connection.fetchval("SELECT to_regclass('migrations') IS NOT NULL")
            version = await connection.fetchval("SELECT COUNT(*) FROM migrations") if known else 0
            scripts = pending_migrations(version)
            for number, script in enumerate(scripts if apply else (), version + 1):
                await connection.execute(
                    f"CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY); {script} "
                    f"INSERT INTO migrations VALUES ({number});"
                )
    except ValueError:  # Its message may quote part of the password.
        raise SetupError("DATABASE_URL is malformed. Copy it again from your host.") from None
    except FAILURES as error:
        raise _unusable(error) from None


def _unusable(error: Exception) -> SetupError:
    reason = str(error).partition("\n")[0] or "no answer"
    return SetupError(
        f"Cannot use PostgreSQL: {reason}. Check DATABASE_URL and that it is running."
    )
