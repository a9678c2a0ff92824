"""The PostgreSQL driver."""

import asyncio
import errno
import logging
import re
import ssl
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cache
from itertools import count
from typing import Any, NamedTuple
from uuid import uuid4

import asyncpg

from bot.errors import SetupError
from bot.store import migrations, postgres_url
from bot.store.database import Conflict, Meanwhile, Row, Statement, StorageError

log = logging.getLogger(__name__)

FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)
# The limit on the wait for a connection, and again on its use.
PATIENCE_SECONDS = 5
_ROLLBACK_SECONDS = 0.5
_TOO_FEW_CONNECTIONS = (
    "If the server allows few, add connection_limit=N to DATABASE_URL, with N from 1 to 4."
)
_LIST_OF_MIGRATIONS = "CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)"
_MIGRATION_LOCK = int.from_bytes(b"bridge")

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


class Postgres:
    product = f"PostgreSQL, asyncpg {asyncpg.__version__}"

    def __init__(self, pool: asyncpg.Pool) -> None:
        self.pool = pool
        self._scanning = asyncio.Lock()
        # The names of transactions that were cut off, and may live on in the server.
        self._abandoned: list[str] = []

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self._connection() as connection:
            return [tuple(row) for row in await connection.fetch(_numbered(sql), *args)]

    async def scan(self, sql: str, *args: Any) -> Sequence[Row]:
        async with self._scanning:  # One at a time, which leaves the rest of the pool to games.
            return await self.read(sql, *args)

    async def write(self, statements: Iterable[Statement], meanwhile: Meanwhile = None) -> None:
        name = f"bridge {uuid4()}"
        async with self._connection() as connection:
            await self._end_abandoned(connection)
            try:
                await connection.execute(_BEGIN.format(name=name))
                for sql, args in statements:
                    await connection.execute(_numbered(sql), *args)
                if meanwhile:
                    asyncio.get_running_loop().call_soon(meanwhile)
                await connection.execute("COMMIT")
            except (asyncio.CancelledError, asyncpg.PostgresConnectionError, OSError):
                self._abandoned.append(name)
                raise

    async def wipe_deleted(self) -> None:
        """The server's files are its host's to look after."""

    async def _end_abandoned(self, connection: asyncpg.Connection) -> None:
        """Free their locks. One cut off part-way through a statement never counts as idle."""
        if names := self._abandoned:
            self._abandoned = []
            with suppress(asyncpg.InsufficientPrivilegeError):
                await connection.execute(_END_BY_NAME, names)

    @asynccontextmanager
    async def _connection(self) -> AsyncIterator[asyncpg.Connection]:
        try:
            async with self.pool.acquire(timeout=PATIENCE_SECONDS) as connection:
                try:
                    async with asyncio.timeout(PATIENCE_SECONDS):
                        yield connection
                except BaseException:
                    await self._roll_back(connection)
                    raise
        except asyncpg.UniqueViolationError as error:
            raise Conflict(str(error)) from error
        except asyncpg.TooManyConnectionsError as error:
            raise StorageError(f"{error}. {_TOO_FEW_CONNECTIONS}") from error
        except FAILURES as error:
            raise StorageError(str(error) or type(error).__name__) from error

    async def _roll_back(self, connection: asyncpg.Connection) -> None:
        try:
            async with asyncio.timeout(_ROLLBACK_SECONDS):
                await connection.execute("ROLLBACK")
        except FAILURES:
            with suppress(asyncpg.InterfaceError):  # The pool has taken back one that was closed.
                connection.terminate()
            await self.pool.expire_connections()  # The others are probably cut off too.


@asynccontextmanager
async def open_postgres(url: str, *, migrate: bool = True) -> AsyncIterator[Postgres]:
    server = postgres_url.parse(url)
    pool = await asyncpg.create_pool(
        server.url,
        ssl=server.tls,
        min_size=0,
        max_size=server.most_connections,
        # A pooler moves us between sessions, and a prepared statement lives in only one of them.
        statement_cache_size=0,
        reset=_nothing_to_reset,
    )
    try:
        await _migrate(pool, apply=migrate)
        yield Postgres(pool)
    finally:
        pool.terminate()


async def _nothing_to_reset(connection: asyncpg.Connection) -> None:
    """No query changes the session, so the pool can save that round trip."""


class _Upgrade(NamedTuple):
    connection: asyncpg.Connection

    async def script(self, sql: str) -> None:
        await self.connection.execute(sql)

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        return [tuple(row) for row in await self.connection.fetch(_numbered(sql), *args)]

    async def write_each(self, sql: str, rows: Sequence[Row]) -> None:
        await self.connection.executemany(_numbered(sql), rows)


async def _migrate(pool: asyncpg.Pool, *, apply: bool) -> None:
    try:
        async with pool.acquire(timeout=PATIENCE_SECONDS) as connection, connection.transaction():
            # A script may take minutes, whatever limit the host sets on ordinary statements.
            await connection.execute("SET LOCAL statement_timeout = 0")
            # Processes that start together take turns here.
            await connection.execute("SELECT pg_advisory_xact_lock($1)", _MIGRATION_LOCK)
            known = await connection.fetchval("SELECT to_regclass('migrations') IS NOT NULL")
            version = await connection.fetchval("SELECT COUNT(*) FROM migrations") if known else 0
            if (scripts := migrations.pending(version)) and apply:
                if version:
                    log.info("Upgrading the database. A large one takes a while.")
                upgrade = _Upgrade(connection)
                await upgrade.script(_LIST_OF_MIGRATIONS)
                await migrations.migrate(upgrade, version)
                await upgrade.write_each("INSERT INTO migrations VALUES (?)", [*zip(scripts)])
    except ssl.SSLError as error:  # A failed verification is a ValueError too.
        raise _unusable(error) from None
    except ValueError:  # Its message may quote part of the password.
        raise SetupError("DATABASE_URL is malformed. Copy it again from your host.") from None
    except FAILURES as error:
        raise _unusable(error) from None


def _unusable(error: Exception) -> SetupError:
    reason = str(error).partition("\n")[0] or "no answer"
    remedy = "Check DATABASE_URL and that it is running."
    if isinstance(error, ssl.SSLCertVerificationError):
        reason = f"its certificate cannot be verified ({error.verify_message})"
        remedy = "Download your host's CA certificate, and add sslrootcert=FILE to DATABASE_URL."
    elif isinstance(error, asyncpg.TooManyConnectionsError):
        remedy = f"Stop another of its clients. {_TOO_FEW_CONNECTIONS}"
    elif isinstance(error, FileNotFoundError):
        remedy = "Check the certificate files or the socket that DATABASE_URL names."
    elif reason.startswith(("unrecognized configuration parameter", "unsupported startup")):
        remedy = "Take that option out of DATABASE_URL."
    elif isinstance(error, OSError) and error.errno == errno.ENETUNREACH:
        remedy = "If the address is IPv6 only, as Supabase's direct one is, use the pooler's."
    return SetupError(f"Cannot use PostgreSQL: {reason}. {remedy}")
