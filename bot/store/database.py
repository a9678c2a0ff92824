"""What a driver provides. Queries use `?` for parameters and the SQL that both drivers share."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from secrets import token_urlsafe
from typing import Any, Protocol

Row = Sequence[Any]
Statement = tuple[str, Sequence[Any]]
Meanwhile = Callable[[], None] | None
# More than any move writes, and random so that PostgreSQL cannot compress it.
_BYTES = 100_000


class StorageError(Exception):
    """The database could not do it: it is full, locked or out of reach."""


class Conflict(StorageError):
    """A unique key is taken, so someone else made this change or a rival one first."""


class Database(Protocol):
    @property
    def product(self) -> str:
        """Its name and version, for a bug report."""

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        """A quick look-up."""

    async def scan(self, sql: str, *args: Any) -> Sequence[Row]:
        """A query over many rows, run where it holds up no game."""

    async def write(self, statements: Iterable[Statement], meanwhile: Meanwhile = None) -> None:
        """One transaction, durable when this returns. It may call `meanwhile` while it waits."""

    async def wipe_deleted(self) -> None:
        """After an erasure: leave no trace of it on the disk, as far as the driver can."""


class Upgrade(Protocol):
    """The one transaction in which a database is migrated."""

    async def script(self, sql: str) -> None: ...

    async def read(self, sql: str, *args: Any) -> Sequence[Row]: ...

    async def write_each(self, sql: str, rows: Sequence[Row]) -> None: ...


def marks(count: int) -> str:
    return ", ".join("?" * count)


def insert(table: str, columns: Sequence[str], values: Sequence[Any]) -> Statement:
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({marks(len(columns))})", values


def upsert(table: str, key: str, key_value: int, given: Mapping[str, object]) -> Statement:
    """Set the columns whose value is not None, in a row that may not exist yet."""
    sql, values = insert(table, (key, *given), (key_value, *given.values()))
    kept = ", ".join(f"{name} = COALESCE(excluded.{name}, {table}.{name})" for name in given)
    return f"{sql} ON CONFLICT ({key}) DO UPDATE SET {kept}", values


async def in_batches(db: Database, change: str, some: str, *args: Any) -> None:
    """Change what `some` selects until it finds no more, so that moves get in between."""
    while await db.read(some, *args):
        await db.write([(f"{change} IN ({some})", args)])


async def try_saving(db: Database) -> None:
    """Raise what a move would, and leave nothing behind. A full disk can still be read."""
    await db.write(
        [
            ("INSERT INTO places (id, unit) VALUES (0, ?)", (token_urlsafe(_BYTES),)),
            ("DELETE FROM places WHERE id = 0", ()),
        ]
    )
