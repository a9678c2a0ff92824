"""The SQLite file itself: opening, checking and migrating it."""

import asyncio
import logging
import os
import re
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from bot.errors import SetupError
from bot.store import migrations
from bot.store.database import Row

log = logging.getLogger(__name__)

# The first with VACUUM INTO, which makes the backups.
OLDEST_SQLITE = (3, 27)
# Short enough to apologise within Discord's three seconds.
BUSY_SECONDS = 1.0
# Checking every page of a larger file would hold up the start. `doctor` checks any size.
CHECKED_AT_START_BYTES = 64_000_000
# The time in the name of a backup, or of a file that is set aside.
STAMP = "%Y-%m-%d-%H%M%S"


def connect(path: Path) -> sqlite3.Connection:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise SetupError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs 3.27 or newer. "
            "Use a newer system or the Docker image, or set DATABASE_URL to use PostgreSQL."
        )
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


class _Upgrade(NamedTuple):
    connection: sqlite3.Connection

    async def script(self, sql: str) -> None:
        """One statement at a time, since `executescript` would commit what came before."""
        statement = ""
        for piece in sql.split(";"):
            if sqlite3.complete_statement(statement := f"{statement}{piece};"):
                self.connection.execute(statement)
                statement = ""

    async def read(self, sql: str, *args: Any) -> Sequence[Row]:
        return self.connection.execute(sql, args).fetchall()

    async def write_each(self, sql: str, rows: Sequence[Row]) -> None:
        self.connection.executemany(sql, rows)
        await asyncio.sleep(0)  # So that the bot can be stopped.


async def prepare(path: Path, before_upgrade: Callable[[int], None] | None = None) -> None:
    """Bring the file to this release's schema, wholly or not at all."""
    with explained(path), closing(connect(path)) as connection:
        if path.stat().st_size <= CHECKED_AT_START_BYTES:
            check_pages(connection)
        found = version(connection)
        scripts = migrations.pending(found)
        if found and scripts:
            if before_upgrade:
                before_upgrade(found)
            log.info("Upgrading the database. A large one takes a while.")
        # A write-ahead log holds committed moves, so it must not be where it will be lost.
        journal = "DELETE" if is_mounted_alone(path) else "WAL"
        connection.execute(f"PRAGMA journal_mode = {journal}").fetchall()
        connection.execute("BEGIN IMMEDIATE")
        await migrations.migrate(_Upgrade(connection), found)
        # Writing the version even when it is current proves that the file can be written.
        connection.execute(f"PRAGMA user_version = {found + len(scripts)}")
        connection.execute("COMMIT")


def check(path: Path) -> None:
    """Raise what `prepare` would, without changing the file or minding a running bot."""
    with explained(path):
        if not can_write(path):
            raise PermissionError(0, "it cannot be written")
        if not all(can_write(Path(f"{path.resolve()}{end}")) for end in (".lock", "-wal", "-shm")):
            raise PermissionError(0, "the files that go beside it cannot be written")
        if path.exists():
            with closing(connect(path)) as connection:
                check_pages(connection)
                migrations.pending(version(connection))


def require_existing(path: Path) -> None:
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check DATABASE_PATH.")


def can_write(path: Path) -> bool:
    """Whether this file could be written, or made along with its folders."""
    try:
        nearest = next(place for place in (path, *path.resolve().parents) if place.exists())
    except OSError:
        return False
    return os.access(nearest, os.W_OK) and nearest.is_dir() != (nearest == path)


def is_mount_point(path: Path) -> bool:
    """On Linux. `Path.is_mount` misses a file, and a folder mounted from the same disk."""
    try:
        mounts = Path("/proc/self/mountinfo").read_bytes().splitlines()
    except OSError:
        return False
    listed = re.sub(rb"[ \t\n\\]", lambda c: b"\\%03o" % c[0][0], bytes(path.resolve()))
    return any(mount.split(b" ")[4] == listed for mount in mounts)


def is_mounted_alone(path: Path) -> bool:
    """Whether a container was given this file without its folder."""
    return is_mount_point(path) and path.is_file()


def version(connection: sqlite3.Connection) -> int:
    number: int = connection.execute("PRAGMA user_version").fetchall()[0][0]
    return number


def check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError("some pages are corrupt")


def reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise SetupError(
            f"Cannot use the database {path}: {reason(error)}. "
            "Set DATABASE_PATH to a file that only the bot uses, in a folder it can write to."
        ) from None
    except sqlite3.DatabaseError as error:
        raise damaged(path, error) from None


def damaged(path: Path, error: Exception) -> SetupError:
    return SetupError(
        f"The database {path} is damaged ({error}) and was left as it is. "
        "Restore a backup with `bridge-bot restore FILE`, or move it away to start afresh."
    )


def stamp() -> str:
    return datetime.fromtimestamp(time.time(), UTC).strftime(STAMP)


def new_name_beside(database: Path, kind: str) -> Path:
    name = database.with_name(f"{database.stem}-{stamp()}-{kind}.db")
    while name.exists():
        name = name.with_stem(f"{name.stem}-again")
    return name


def sync(path: Path) -> None:
    with path.open("r+b") as written:
        os.fsync(written.fileno())
