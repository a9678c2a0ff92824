"""The SQLite driver: one writer that commits in groups, and two readers."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiosqlite

from bot.storage.database import Conflict, Row, Statement, StorageError
from bot.storage.sqlite_file import connect, held, prepare

# Failures that no one transaction caused, so that trying them apart would only repeat the wait.
_FILE_FAILURES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
)


@dataclass(frozen=True)
class _Transaction:
    statements: list[Statement]
    outcome: asyncio.Future[None]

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

    def __init__(self, connection: sqlite3.Connection, thread: Executor) -> None:
        self._connection, self._thread = connection, thread
        self._waiting: list[_Transaction] = []
        self._task: asyncio.Task[None] | None = None

    async def write(self, statements: Iterable[Statement]) -> None:
        transaction = _Transaction(list(statements), asyncio.get_running_loop().create_future())
        self._waiting.append(transaction)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._commit_waiting())
        await transaction.outcome

    async def finish(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    async def _commit_waiting(self) -> None:
        loop = asyncio.get_running_loop()
        while group := self._waiting:
            self._waiting = []
            try:
                errors = await loop.run_in_executor(self._thread, _commit, self._connection, group)
            except (asyncio.CancelledError, RuntimeError):  # The loop or the thread has stopped.
                for transaction in (*group, *self._waiting):
                    transaction.settle(StorageError("the database is closing"))
                self._waiting = []
                return
            for transaction, error in zip(group, errors, strict=True):
                transaction.settle(error)


def _commit(connection: sqlite3.Connection, group: list[_Transaction]) -> list[StorageError | None]:
    """What became of each transaction."""
    try:
        with connection:
            connection.execute("BEGIN IMMEDIATE")
            for transaction in group:
                for sql, args in transaction.statements:
                    connection.execute(sql, args)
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

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        return await _fetch(self._reader, sql, args)

    async def scan(self, sql: str, *args: Any) -> Sequence[Row]:
        return await _fetch(self._scanner, sql, args)

    async def write(self, statements: Iterable[Statement]) -> None:
        await self._writer.write(statements)


async def _fetch(connection: aiosqlite.Connection, sql: str, args: Sequence[Any]) -> Sequence[Row]:
    try:
        return list(await connection.execute_fetchall(sql, args))
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


@asynccontextmanager
async def open_sqlite(
    path: Path, before_upgrade: Callable[[int], None] | None = None
) -> AsyncIterator[SQLite]:
    async with AsyncExitStack() as stack:
        stack.enter_context(held(path))
        prepare(path, before_upgrade)
        reader, scanner = [
            await stack.enter_async_context(
                aiosqlite.Connection(lambda: connect(path), iter_chunk_size=64)
            )
            for _ in range(2)
        ]
        thread = stack.enter_context(ThreadPoolExecutor(1, "sqlite-writer"))
        connection = await asyncio.wrap_future(thread.submit(connect, path))
        stack.callback(thread.submit, connection.close)
        writer = _Writer(connection, thread)
        stack.push_async_callback(writer.finish)
        yield SQLite(writer, reader, scanner)
