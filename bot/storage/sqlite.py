"""The SQLite driver: one writer that commits in groups, and two readers."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import aiosqlite

from bot.storage.database import Conflict, Row, Statement, StorageError
from bot.storage.sqlite_file import connect, held, prepare

# Few enough that a bulk write leaves the event loop free for others.
_QUEUED_AT_ONCE = 200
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

    They run in a task of the writer's own, which no caller's cancellation reaches and which
    lasts only while there is something to write.
    """

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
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
        while group := self._waiting:
            self._waiting = []
            try:
                await self._commit_group(group)
            except asyncio.CancelledError:  # The event loop is shutting down.
                for transaction in (*group, *self._waiting):
                    transaction.settle(StorageError("the database is closing"))
                self._waiting = []
                raise

    async def _commit_group(self, group: list[_Transaction]) -> None:
        failure = None
        try:
            await self._commit([statement for each in group for statement in each.statements])
        except Exception as error:
            failure = error
        if failure and len(group) > 1 and not _is_file_failure(failure):
            # Halve the group until the transaction at fault is alone.
            await self._commit_group(group[: len(group) // 2])
            await self._commit_group(group[len(group) // 2 :])
            return
        for transaction in group:
            transaction.settle(failure and _as_storage_error(failure))

    async def _commit(self, statements: list[Statement]) -> None:
        runs = [(sql, [args for _, args in run]) for sql, run in groupby(statements, itemgetter(0))]
        try:
            await self._connection.execute_fetchall("BEGIN IMMEDIATE")
            for start in range(0, len(runs), _QUEUED_AT_ONCE):
                await self._execute_together(runs[start : start + _QUEUED_AT_ONCE])
            await self._connection.execute_fetchall("COMMIT")
        except BaseException:
            await self._connection.rollback()
            raise

    async def _execute_together(self, runs: list[tuple[str, list[Sequence[Any]]]]) -> None:
        """Queue them all, in order, for aiosqlite's thread, and wait once instead of for each."""
        queued = [self._connection.executemany(sql, self._if_open(rows)) for sql, rows in runs]
        for outcome in await asyncio.gather(*queued, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome

    def _if_open(self, rows: list[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        """Checked as each statement starts, because a full disk can end the transaction.

        The statements already queued behind the failure would then each commit on their own.
        """
        if self._connection.in_transaction:
            yield from rows


def _is_file_failure(error: Exception) -> bool:
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return primary_code in _FILE_FAILURES


def _as_storage_error(error: Exception) -> StorageError:
    kind = Conflict if "UNIQUE constraint" in str(error) else StorageError
    storage_error = kind(str(error))
    storage_error.__cause__ = error
    return storage_error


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
        writing, reading, scanning = [
            await stack.enter_async_context(
                aiosqlite.Connection(lambda: connect(path), iter_chunk_size=64)
            )
            for _ in range(3)
        ]
        writer = _Writer(writing)
        stack.push_async_callback(writer.finish)
        yield SQLite(writer, reading, scanning)
