"""Putting a backup in the SQLite database's place."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.errors import SetupError
from bot.storage import backups, sqlite_file
from bot.storage.database import pending_migrations

# A database is its file and, after a crash, one of these beside it.
_PARTS = ("", "-wal", "-journal")


def restore(backup: Path, path: Path) -> Path | None:
    """Returns where the replaced database is kept, if there was one."""
    try:
        if not backup.is_file():
            raise SetupError(f"{backup} is not a file. Name one backup, such as a .db file.")
        if path.exists() and backup.samefile(path):
            raise SetupError(f"{backup} is the database itself. Name a backup.")
        path = path.resolve()
        with sqlite_file.held(path), TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "restored")
            _copy_checked(backup, draft)
            kept = _keep(path)
            _put_in_place(draft, path)
            return kept
    except OSError as error:
        raise SetupError(
            f"Cannot restore {backup}: {sqlite_file.reason(error)}. "
            f"Check that {path.parent} can be written to and has room."
        ) from None


def _copy_checked(backup: Path, draft: Path) -> None:
    """Only the copy is opened, so the backup is never changed and may be read-only."""
    _copy_parts(backup.resolve(), draft)
    try:
        with closing(sqlite_file.connect(draft)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("some pages are corrupt")
            version = sqlite_file.version(connection)
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not (version and {"games", "moves", "results"} <= tables):
                raise sqlite3.DatabaseError("it is not this bot's database")
            pending_migrations(version)
    except sqlite3.Error as error:
        raise SetupError(
            f"{backup} cannot be restored ({error}), so nothing was changed. Try another backup."
        ) from None
    backups.sync(draft)


def _keep(path: Path) -> Path | None:
    """Byte for byte, since a damaged file cannot be opened."""
    if not any(Path(f"{path}{part}").exists() for part in _PARTS):
        return None
    name = f"{path.stem}-{backups.stamp()}-replaced"
    kept = path.with_name(f"{name}.db")
    while kept.exists():
        kept = kept.with_stem(f"{kept.stem}-again")
    for copied in _copy_parts(path, kept):
        backups.sync(copied)
        _pass_on_access(path, copied)
    return kept


def _copy_parts(source: Path, target: Path) -> list[Path]:
    parts = [part for part in _PARTS if Path(f"{source}{part}").exists()]
    return [shutil.copyfile(f"{source}{part}", Path(f"{target}{part}")) for part in parts]


def _put_in_place(draft: Path, path: Path) -> None:
    for part in (*_PARTS[1:], "-shm"):
        Path(f"{path}{part}").unlink(missing_ok=True)
    if sqlite_file.is_mounted_alone(path):  # It can be written, but not replaced.
        shutil.copyfile(draft, path)
        backups.sync(path)
    else:
        _pass_on_access(path, draft)
        draft.replace(path)


def _pass_on_access(old: Path, new: Path) -> None:
    """So that a restore by root leaves a file that the bot's user can write."""
    with suppress(OSError):
        shutil.copymode(old, new)
    with suppress(OSError):
        owner = (old if old.exists() else old.parent).stat()
        if hasattr(os, "chown"):
            os.chown(new, owner.st_uid, owner.st_gid)
