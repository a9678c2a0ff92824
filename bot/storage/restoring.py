"""Putting a backup in the SQLite database's place."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.errors import SetupError
from bot.storage import backups, people, sqlite_file
from bot.storage.database import pending_migrations
from bot.storage.holding import held

# A database is its file and, after a crash, one of these beside it.
_PARTS = ("", "-wal", "-journal")


class Restored(NamedTuple):
    # Where the replaced database is, if there was one.
    kept: Path | None
    # How many people had erased their data since the backup. None if that is not known.
    erased_again: int | None


def restore(backup: Path, path: Path) -> Restored:
    """The backup keeps its schema, since an older release may be about to open it."""
    try:
        if not backup.is_file():
            raise SetupError(f"{backup} is not a file. Name one backup, such as a .db file.")
        if path.exists() and backup.samefile(path):
            raise SetupError(f"{backup} is the database itself. Name a backup.")
        path = path.resolve()
        with held(path), TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "restored")
            _copy_checked(backup, draft)
            erased_again = _repeat_erasures(draft, path)
            backups.sync(draft)
            kept = _keep(path)
            _put_in_place(draft, path)
            return Restored(kept, erased_again)
    except (OSError, sqlite3.Error) as error:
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


def _repeat_erasures(draft: Path, replaced: Path) -> int | None:
    _copy_parts(replaced, readable := draft.with_name("replaced"))
    try:
        then, now = _seats(draft), _seats(readable)
    except sqlite3.Error:
        return None
    if then and then.keys().isdisjoint(now):
        return None
    # A seat of schema 1 has no id that lasts, so its user must be gone from that whole game.
    still_there = {(game_id, user_id) for (game_id, _), user_id in now.items()}
    erased = {
        user_id
        for seat, user_id in then.items()
        if user_id and now.get(seat, user_id) is None and (seat[0], user_id) not in still_there
    }
    with closing(sqlite_file.connect(draft)) as connection:
        schema = sqlite_file.version(connection)
        connection.execute("BEGIN")
        for user_id in erased:
            seats = connection.execute(people.SEATS_TO_TAG, (user_id,)) if schema >= 3 else ()
            for sql, args in people.erasure(user_id, list(seats), schema_1=schema == 1):
                connection.execute(sql, args)
        connection.execute("COMMIT")
        connection.execute("VACUUM")
    return len(erased)


def _seats(path: Path) -> dict[tuple[int, int], int | None]:
    """The user of each seat but the bots', by game and seat id. An erased one has none."""
    with closing(sqlite_file.connect(path)) as connection:
        seat_id = "place" if sqlite_file.version(connection) == 1 else "seat_id"
        rows = connection.execute(
            f"SELECT game_id, {seat_id}, user_id FROM players WHERE user_id > 0 OR name = ''"
        )
        return {(game_id, seat): user_id for game_id, seat, user_id in rows}


def _keep(path: Path) -> Path | None:
    """Byte for byte, since a damaged file cannot be opened."""
    if not any(Path(f"{path}{part}").exists() for part in _PARTS):
        return None
    kept = backups.new_name_beside(path, "replaced")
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
