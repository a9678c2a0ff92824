"""The connections to PostgreSQL."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import asyncpg

from bot.storage import postgres_url

# The limit on the wait for a connection, and again on its use, the rollback included.
PATIENCE_SECONDS = 5
ROLLBACK_SECONDS = 0.5
_AFTER_REFUSAL_SECONDS = 3
_IDLE_SECONDS = 300
FAILURES = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError)


async def _keep_if_direct(connection: asyncpg.Connection) -> bool:
    """A pooler gives itself away by making up the process id that it announces."""
    direct = False
    try:
        same = f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}"
        direct = str(await connection.execute(same)) == "SELECT 1"
    finally:
        if not direct:
            connection.terminate()
    return direct


class Pool:
    """Lends connections first come, first served, and opens no more than the server allows.

    asyncpg's pool hands a refused connection to its caller as an error, even when another is
    about to come free.
    """

    def __init__(self, server: postgres_url.Server) -> None:
        self._server = server
        self._behind_pooler = False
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
        if len(self._lent) >= self._server.most_connections or (self._lent and lately_refused):
            return None
        url, tls = self._server.url, self._server.tls
        if not self._behind_pooler:
            connection = await asyncpg.connect(url, ssl=tls)
            if await _keep_if_direct(connection):
                return connection
            self._behind_pooler = True
        # A pooler moves us between sessions, and a prepared statement lives in only one of them.
        return await asyncpg.connect(url, ssl=tls, statement_cache_size=0)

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
                async with asyncio.timeout(ROLLBACK_SECONDS):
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
