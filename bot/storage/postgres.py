"""The PostgreSQL driver."""

import asyncio
import math
import re
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from functools import cache
from itertools import count
from typing import Any
from uuid import uuid4

import asyncpg

from bot.errors import SetupError
from bot.storage.database import Conflict, Row, Statement, StorageError, pending_migrations

# The limit on the wait for a connection, and again on its use, the rollback included.
PATIENCE_SECONDS = 5
_ROLLBACK_SECONDS = 0.5
# Few, because the cheapest hosted databases allow 20 and a deploy doubles them.
_MOST_CONNECTIONS = 5
_AFTER_REFUSAL_SECONDS = 3
_IDLE_SECONDS = 300
_MIGRATION_LOCK = int.from_bytes(b"bridge")
_NOT_OURS = ("channel_binding", "connect_timeout", "pgbouncer")
FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)

# Settings end with the transaction, since behind PgBouncer the next may be another client's.
_BEGIN = (
    "BEGIN; SET LOCAL idle_in_transaction_session_timeout = '3s'; "
    "SET LOCAL application_name = '{name}'"
)
_END_BY_NAME = (
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name = ANY($1)"
)


@cache
def _numbered(sql: str) -> str:
    numbers = count(1)
    return re.sub(r"\?", lambda _: f"${next(numbers)}", sql)


class _Pool:
    """Lends connections first come, first served, and opens no more than the server allows.

    asyncpg's pool hands a refused connection to its caller as an error, even when another is
    about to come free.
    """

    def __init__(self, url: str) -> None:
        self._url = url
        self._lent: set[asyncpg.Connection] = set()
        # Each with the timer that closes it, the most recently used last.
        self._idle: dict[asyncpg.Connection, asyncio.TimerHandle] = {}
        self._queue = asyncio.Lock()
        self._returned = asyncio.Event()
        self._refused_at = -math.inf
        self._closed = False

    @asynccontextmanager
    async def acquire(self) -> AsyncIterator[asyncpg.Connection]:
        """The wait for a connection is limited. How long it is kept is up to the borrower."""
        connection = await self._borrow()
        try:
            yield connection
        except BaseException:
            await self._roll_back_or_discard(connection)
            raise
        finally:
            self._take_back(connection)

    def close(self) -> None:
        self._closed = True
        self._close_idle()
        for connection in self._lent:
            connection.terminate()

    async def _borrow(self) -> asyncpg.Connection:
        refusal = None
        try:
            async with asyncio.timeout(PATIENCE_SECONDS), self._queue:
                while True:
                    try:
                        if connection := self._take_idle() or await self._open_if_room():
                            self._lent.add(connection)
                            return connection
                    except asyncpg.TooManyConnectionsError as error:
                        refusal, self._refused_at = error, time.monotonic()
                    await self._wait_for_return()
        except TimeoutError as error:
            raise refusal or error from None

    def _take_idle(self) -> asyncpg.Connection | None:
        while self._idle:
            connection, timer = self._idle.popitem()
            timer.cancel()
            if not connection.is_closed():
                return connection
        return None

    async def _open_if_room(self) -> asyncpg.Connection | None:
        if self._closed:
            raise asyncpg.InterfaceError("the database is closed")
        lately_refused = time.monotonic() - self._refused_at < _AFTER_REFUSAL_SECONDS
        if len(self._lent) >= _MOST_CONNECTIONS or (self._lent and lately_refused):
            return None
        return await asyncpg.connect(self._url)

    async def _wait_for_return(self) -> None:
        """Not for long: the server may find room first, and it does not say when."""
        if not self._idle:
            self._returned.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(0.2):
                    await self._returned.wait()

    async def _roll_back_or_discard(self, connection: asyncpg.Connection) -> None:
        answered = False
        try:
            with suppress(*FAILURES):
                async with asyncio.timeout(_ROLLBACK_SECONDS):
                    await connection.execute("ROLLBACK")
                answered = True
        finally:
            if not answered:
                connection.terminate()
                self._close_idle()  # Whatever cut off this one has probably cut them off too.

    def _take_back(self, connection: asyncpg.Connection) -> None:
        self._lent.remove(connection)
        if self._closed:
            connection.terminate()
        elif not connection.is_closed():
            loop = asyncio.get_running_loop()
            self._idle[connection] = loop.call_later(_IDLE_SECONDS, connection.terminate)
        self._returned.set()

    def _close_idle(self) -> None:
        while connection := self._take_idle():
            connection.terminate()


class Postgres:
    def __init__(self, pool: _Pool) -> None:
        self.pool = pool
        self._scanning = asyncio.Lock()
        # The names of transactions that lost their connection, and may live on in the server.
        self._abandoned: list[str] = []

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self._connection() as connection:
            return [tuple(row) for row in await connection.fetch(_numbered(sql), *args)]

    async def scan(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self._scanning:  # One at a time, which leaves the rest of the pool to games.
            return await self.read(sql, *args)

    async def write(self, statements: Iterable[Statement]) -> None:
        name, connection = f"bridge {uuid4()}", None
        try:
            async with self._connection() as connection:
                await self._end_abandoned(connection)
                await connection.execute(_BEGIN.format(name=name))
                for sql, args in statements:
                    await connection.execute(_numbered(sql), *args)
                await connection.execute("COMMIT")
        finally:
            if connection and connection.is_closed():
                self._abandoned.append(name)

    async def _end_abandoned(self, connection: asyncpg.Connection) -> None:
        """Free their locks. One cut off part-way through a statement never counts as idle."""
        if names := self._abandoned:
            self._abandoned = []
            with suppress(asyncpg.InsufficientPrivilegeError):
                await connection.execute(_END_BY_NAME, names)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[asyncpg.Connection]:
        try:
            async with (
                self.pool.acquire() as connection,
                asyncio.timeout(PATIENCE_SECONDS - _ROLLBACK_SECONDS),
            ):
                yield connection
        except asyncpg.UniqueViolationError as error:
            raise Conflict(str(error)) from error
        except FAILURES as error:
            raise StorageError(str(error) or type(error).__name__) from error


@asynccontextmanager
async def open_postgres(url: str, *, migrate: bool = True) -> AsyncIterator[Postgres]:
    with closing(_Pool(_for_asyncpg(url))) as pool:
        await _migrate(pool, apply=migrate)
        yield Postgres(pool)


def _for_asyncpg(url: str) -> str:
    """Drop options that hosts add for other clients. asyncpg would send them to the server."""
    address, _, query = url.partition("?")
    kept = [option for option in query.split("&") if option.partition("=")[0] not in _NOT_OURS]
    return f"{address}?{'&'.join(kept)}"


async def _migrate(pool: _Pool, *, apply: bool) -> None:
    try:
        async with pool.acquire() as connection, connection.transaction():
            # A script may take minutes, whatever limit the host sets on ordinary statements.
            await connection.execute("SET LOCAL statement_timeout = 0")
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
