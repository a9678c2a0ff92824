"""The SQLite driver: one writer that commits in groups, and two readers."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Event, Thread
from typing import Any, NamedTuple

import aiosqlite

from bot.store.database import Conflict, Meanwhile, Row, Statement, StorageError
from bot.store.holding import held
from bot.store.sqlite_file import connect, prepare
from bot.store.upkeep import Upkeep

UPKEEP_SECONDS = 0.25

# Failures that no one transaction caused, so that trying them apart would only repeat the wait.
_FILE_FAILURES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


class _Transaction(NamedTuple):
    statements: list[Statement]
    outcome: asyncio.Future[None]
    meanwhile: Meanwhile

    def settle(self, error: Exception | None) -> None:
        if self.outcome.done():  # Also when its caller was cancelled.
            return
        if error is None:
            self.outcome.set_result(None)
        else:
            self.outcome.set_exception(error)


class _Writer:
    """The transactions that queue up during one commit share the next, and so its disk sync.

    A commit is one call on the writer's own thread, so that no cursor is ever freed on another
    while its statement is in use. No caller's cancellation reaches it.
    """

    def __init__(self, connection: sqlite3.Connection, thread: Executor, upkeep: Upkeep) -> None:
        self._connection, self._thread, self._upkeep = connection, thread, upkeep
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Transaction] = []
        self._busy = self._closed = False

    async def write(self, statements: Iterable[Statement], meanwhile: Meanwhile = None) -> None:
        if self._closed:
            raise StorageError("the database is closed")
        # The thread hands it back to the loop, and would lose the caller's context.
        meanwhile = partial(copy_context().run, meanwhile) if meanwhile else None
        transaction = _Transaction(list(statements), self._loop.create_future(), meanwhile)
        self._waiting.append(transaction)
        if not self._busy:
            self._busy = True
            self._loop.call_soon(self._commit_waiting)
        await transaction.outcome

    async def wipe_deleted(self) -> None:
        if not self._closed:
            await self._loop.run_in_executor(self._thread, self._upkeep.wipe_deleted)

    async def close(self) -> None:
        while self._busy:
            with suppress(StorageError):
                await self.write([])  # It is settled after all that came before it.
        self._closed = True

    def _commit_waiting(self) -> None:
        group, self._waiting, self._busy = self._waiting, [], bool(self._waiting)
        if group:
            self._thread.submit(self._commit_on_the_thread, group)

    def _commit_on_the_thread(self, group: list[_Transaction]) -> None:
        why = self._upkeep.refusal
        errors = [StorageError(why) for _ in group] if why else _commit(self._connection, group)
        self._loop.call_soon_threadsafe(self._settle, group, errors)

    def _settle(self, group: list[_Transaction], errors: Sequence[StorageError | None]) -> None:
        for transaction, error in zip(group, errors, strict=True):
            transaction.settle(error)
        self._commit_waiting()


def _commit(connection: sqlite3.Connection, group: list[_Transaction]) -> list[StorageError | None]:
    """What became of each transaction."""
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for transaction in group:
                for sql, args in transaction.statements:
                    connection.execute(sql, args)
            for transaction in group:  # Any sooner, it would keep this thread from the GIL.
                if transaction.meanwhile:
                    transaction.outcome.get_loop().call_soon_threadsafe(transaction.meanwhile)
    except Exception as error:
        if len(group) == 1 or _is_file_failure(error):
            return [_as_storage_error(error) for _ in group]
    else:
        return [None] * len(group)
    half = len(group) // 2  # Halve the group until the transaction at fault is alone.
    return _commit(connection, group[:half]) + _commit(connection, group[half:])


def _is_file_failure(error: Exception) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in _FILE_FAILURES


def _as_storage_error(error: Exception) -> StorageError:
    kind = Conflict if "UNIQUE constraint" in str(error) else StorageError
    return kind(str(error))


@dataclass(frozen=True)
class SQLite:
    _writer: _Writer
    _reader: aiosqlite.Connection
    _scanner: aiosqlite.Connection
    product = f"SQLite {sqlite3.sqlite_version}"

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        return await _fetch(self._reader, sql, args)

    async def scan(self, sql: str, *args: Any) -> Sequence[Row]:
        return await _fetch(self._scanner, sql, args)

    async def write(self, statements: Iterable[Statement], meanwhile: Meanwhile = None) -> None:
        await self._writer.write(statements, meanwhile)

    async def wipe_deleted(self) -> None:
        await self._writer.wipe_deleted()


async def _fetch(connection: aiosqlite.Connection, sql: str, args: Sequence[Any]) -> Sequence[Row]:
    try:
        return list(await connection.execute_fetchall(sql, args))
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


@contextmanager
def _kept_up(upkeep: Upkeep, thread: Executor) -> Iterator[None]:
    stop = Event()

    def call_rounds() -> None:
        while not stop.wait(UPKEEP_SECONDS):
            thread.submit(upkeep.do_round).result()

    caller = Thread(target=call_rounds, name="sqlite-upkeep", daemon=True)
    caller.start()
    try:
        yield
    finally:
        stop.set()
        caller.join()
        thread.submit(upkeep.finish)


@asynccontextmanager
async def open_sqlite(
    path: Path, before_upgrade: Callable[[int], None] | None = None
) -> AsyncIterator[SQLite]:
    async with AsyncExitStack() as stack:
        stack.enter_context(held(path, create=True))
        await prepare(path, before_upgrade)
        reader, scanner = [
            await stack.enter_async_context(
                aiosqlite.Connection(lambda: connect(path), iter_chunk_size=64)
            )
            for _ in range(2)
        ]
        thread = stack.enter_context(ThreadPoolExecutor(1, "sqlite-writer"))
        connection = await asyncio.wrap_future(thread.submit(connect, path))
        stack.callback(thread.submit, connection.close)
        upkeep = Upkeep(connection, path.resolve())
        stack.enter_context(_kept_up(upkeep, thread))
        writer = _Writer(connection, thread, upkeep)
        stack.push_async_callback(writer.close)
        yield SQLite(writer, reader, scanner)
