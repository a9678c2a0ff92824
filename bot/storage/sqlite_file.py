"""The SQLite file itself: locking, checking, migrating and copying it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from bot.errors import SetupError
from bot.storage.database import pending_migrations

# Short enough to apologise within Discord's three seconds.
BUSY_SECONDS = 1.0
# Checking every page of a larger file would hold up the start. `doctor` checks any size.
CHECKED_AT_START_BYTES = 64_000_000


def connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)
    try:
        for pragma in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {pragma}").fetchall()
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@contextmanager
def held(path: Path) -> Iterator[None]:
    """Keep other bots off this file. The system lets go when the process dies."""
    with _explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{path.resolve()}.lock", blocking=False)
        try:
            lock.acquire()
        except Timeout:
            raise SetupError(f"Another bot is already running on {path}. Stop it first.") from None
    try:
        yield
    finally:
        lock.release()


def prepare(path: Path) -> None:
    """Bring the file to this release's schema, wholly or not at all."""
    with _explained(path), closing(connect(path)) as connection:
        if path.stat().st_size <= CHECKED_AT_START_BYTES:
            _check_pages(connection)
        version = _version(connection)
        scripts = pending_migrations(version)
        connection.execute("PRAGMA journal_mode = WAL").fetchall()
        # Writing the version even when it is current proves that the file can be written.
        connection.executescript(
            f"BEGIN IMMEDIATE; {' '.join(scripts)} "
            f"PRAGMA user_version = {version + len(scripts)}; COMMIT;"
        )


def check(path: Path) -> None:
    """Raise what `prepare` would, without changing the file or minding a running bot."""
    with _explained(path):
        nearest = next(place for place in (path, *path.resolve().parents) if place.exists())
        if not os.access(nearest, os.W_OK) or nearest.is_dir() == (nearest == path):
            raise PermissionError(0, "it cannot be written")
        if path.exists():
            with closing(connect(path)) as connection:
                _check_pages(connection)
                pending_migrations(_version(connection))


def require_existing(path: Path) -> None:
    if not path.is_file():
        raise SetupError(f"There is no database at {path}. Check DATABASE_PATH.")


def backup(path: Path, target: Path) -> None:
    """Copy one consistent moment of the database, while a bot may be writing to it."""
    require_existing(path)
    if target.exists():
        raise SetupError(f"{target} already exists. Choose a new name.")
    check(path)
    try:
        with TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, "backup")
            with closing(connect(path)) as connection:
                connection.execute("VACUUM INTO ?", (str(draft),))
            with draft.open("r+b") as written:
                os.fsync(written.fileno())
            draft.rename(target)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Cannot write {target}: {_reason(error)}.") from None


def _version(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchall()[0][0]
    return version


def _check_pages(connection: sqlite3.Connection) -> None:
    if connection.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
        raise sqlite3.DatabaseError("some pages are corrupt")


def _reason(error: Exception) -> str:
    return getattr(error, "strerror", None) or str(error)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise SetupError(
            f"Cannot use the database {path}: {_reason(error)}. "
            "Set DATABASE_PATH to a file that only the bot uses, in a folder it can write to."
        ) from None
    except sqlite3.DatabaseError as error:
        raise SetupError(
            f"The database {path} is damaged ({error}) and was left as it is. "
            "Restore a backup, or move it away to start afresh."
        ) from None
