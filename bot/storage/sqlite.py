"""The SQLite driver: one writer that commits in groups, and two readers."""

import sqlite3
from collections import deque
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import aiosqlite

from bot.storage.database import Conflict, Row, Statement, StorageError
from bot.storage.sqlite_file import connect, held, prepare


@dataclass
class _Transaction:
    statements: Iterable[Statement]
    done: bool = False
    error: Exception | None = None


class _Connection(aiosqlite.Connection):
    """Runs whole transactions in one hop to aiosqlite's thread, where nothing can interleave.

    The transactions that queue up during one commit share the next one, and so its disk sync.
    """

    def __init__(self, path: Path) -> None:
        super().__init__(lambda: connect(path), iter_chunk_size=64)
        self._waiting: deque[_Transaction] = deque()

    async def transact(self, transaction: _Transaction) -> None:
        self._waiting.append(transaction)
        await self._execute(self._commit_waiting, transaction)  # type: ignore[no-untyped-call]

    def _commit_waiting(self, own: _Transaction) -> None:
        if own.done:
            return
        group = [self._waiting.popleft() for _ in range(len(self._waiting))]
        error = self._commit(group)
        for transaction in group:
            # One bad transaction must not fail the others, but a lock or a full disk fails all.
            alone = len(group) > 1 and error and not isinstance(error, sqlite3.OperationalError)
            transaction.error = self._commit([transaction]) if alone else error
            transaction.done = True

    def _commit(self, group: list[_Transaction]) -> Exception | None:
        try:
            with self._conn as connection:
                connection.execute("BEGIN IMMEDIATE")
                for transaction in group:
                    for sql, args in transaction.statements:
                        connection.execute(sql, args)
        except Exception as error:
            return error
        return None


@dataclass(frozen=True)
class SQLite:
    _writer: _Connection
    _reader: _Connection
    _scanner: _Connection

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        return await _fetch(self._reader, sql, args)

    async def scan(self, sql: str, *args: Any) -> Sequence[Row]:
        return await _fetch(self._scanner, sql, args)

    async def write(self, statements: Iterable[Statement]) -> None:
        transaction = _Transaction(list(statements))
        await self._writer.transact(transaction)
        if error := transaction.error:
            kind = Conflict if "UNIQUE constraint" in str(error) else StorageError
            raise kind(str(error)) from error


async def _fetch(connection: _Connection, sql: str, args: Sequence[Any]) -> Sequence[Row]:
    try:
        return list(await connection.execute_fetchall(sql, args))
    except sqlite3.Error as error:
        raise StorageError(str(error)) from error


@asynccontextmanager
async def open_sqlite(path: Path) -> AsyncIterator[SQLite]:
    async with AsyncExitStack() as stack:
        stack.enter_context(held(path))
        prepare(path)
        writer, reader, scanner = _Connection(path), _Connection(path), _Connection(path)
        for connection in (writer, reader, scanner):
            await stack.enter_async_context(connection)
        yield SQLite(writer, reader, scanner)
