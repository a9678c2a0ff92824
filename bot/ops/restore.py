"""`bridge-bot restore`: go back to a backup, and keep what it replaces."""

import os
import re
import shutil
import sqlite3
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.errors import SetupError
from bot.ops.config import load_config
from bot.store import migrations, people, sqlite_file
from bot.store.holding import held
from bot.store.sqlite_file import connect

# A database is its file and, after a crash, one of these beside it.
_PARTS = ("", "-wal", "-journal")
_WITH_PREFERENCES, _WITH_SEATS = "SELECT user_id FROM preferences", "SELECT user_id FROM players"


class Restored(NamedTuple):
    # Where the replaced database is, if there was one.
    kept: Path | None
    # How many people had erased their data since the backup, and whether that is sure to be all.
    erased_again: int
    complete: bool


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
            erased, complete = _erased_since(draft, path)
            if erased:
                _erase(draft, erased)
            sqlite_file.sync(draft)
            kept = _keep(path)
            _put_in_place(draft, path)
            return Restored(kept, len(erased), complete)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            f"Cannot restore {backup}: {sqlite_file.reason(error)}. "
            f"Check that {path.parent} can be written to and has room."
        ) from None


def _copy_checked(backup: Path, draft: Path) -> None:
    """Only the copy is opened, so the backup is never changed and may be read-only."""
    _copy_parts(backup.resolve(), draft)
    try:
        with closing(connect(draft)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise sqlite3.DatabaseError("some pages are corrupt")
            version = sqlite_file.version(connection)
            tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
            if not (version and {"games", "moves", "results"} <= tables):
                raise sqlite3.DatabaseError("it is not this bot's database")
            migrations.pending(version)
    except sqlite3.Error as error:
        raise SetupError(
            f"{backup} cannot be restored ({error}), so nothing was changed. Try another backup."
        ) from None


def _erased_since(draft: Path, replaced: Path) -> tuple[set[int], bool]:
    """Those whose seats are anonymous in the replaced database, and whether that is all of them.

    Only a game that went on from where the backup has it can say, or its seats may be others'.
    """
    _copy_parts(replaced, readable := draft.with_name("replaced"))
    erased, complete = set[int](), True
    presses = "SELECT game_id, MAX(interaction_id) FROM moves GROUP BY game_id"
    try:
        with closing(connect(draft)) as then, closing(connect(readable)) as now:
            for game_id, press in then.execute(presses):
                if not now.execute(
                    "SELECT 1 FROM moves WHERE interaction_id = ?", (press,)
                ).fetchall():
                    complete = False
                    continue
                had, has = _users(then, game_id), _users(now, game_id)
                anonymous = {had.get(seat) for seat, user_id in has.items() if user_id is None}
                # A seat of schema 1 has no id that lasts, so they must be gone from the whole game.
                erased.update(filter(None, anonymous - {*has.values()}))
            seatless = {*then.execute(_WITH_PREFERENCES)} - {*then.execute(_WITH_SEATS)}
            gone = {user_id for (user_id,) in seatless - {*now.execute(_WITH_PREFERENCES)}}
            # Only an erasure deletes preferences, but an earlier database may never have had them.
            if complete and 0 < _last_press(then) < _last_press(now):
                erased |= gone
            elif gone:
                complete = False
    except sqlite3.Error:
        complete = False
    return erased, complete


def _last_press(connection: sqlite3.Connection) -> int:
    return connection.execute("SELECT MAX(interaction_id) FROM moves").fetchone()[0] or 0


def _users(connection: sqlite3.Connection, game_id: int) -> dict[int, int | None]:
    """By seat id, without the bots."""
    seat_id = "place" if sqlite_file.version(connection) == 1 else "seat_id"
    select = (
        f"SELECT {seat_id}, user_id FROM players WHERE game_id = ? AND (user_id > 0 OR name = '')"
    )
    return dict(connection.execute(select, (game_id,)))


def _erase(draft: Path, user_ids: set[int]) -> None:
    with closing(connect(draft)) as connection:
        schema = sqlite_file.version(connection)
        # Schema 1 had no penalties or controllers, 2 no tags, and 3 another name for a parent.
        steps = [
            s for s in people.ERASURE if schema > 1 or not re.search("penalties|controller", s)
        ]
        to_tag = people.SEATS_TO_TAG.replace("parent_", "cup_" if schema == 3 else "parent_")
        connection.execute("BEGIN")
        for user_id in user_ids:
            seats = connection.execute(to_tag, (user_id,)) if schema >= 3 else ()
            for sql, args in people.erasure(user_id, list(seats), steps):
                connection.execute(sql, args)
        connection.execute("COMMIT")
        connection.execute("VACUUM")


def _keep(path: Path) -> Path | None:
    """Byte for byte, since a damaged file cannot be opened."""
    if not any(Path(f"{path}{part}").exists() for part in _PARTS):
        return None
    kept = sqlite_file.new_name_beside(path, "replaced")
    for copied in _copy_parts(path, kept):
        sqlite_file.sync(copied)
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
        sqlite_file.sync(path)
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


def main(args: Namespace) -> None:
    config = load_config()
    if config.database_url:
        raise SetupError(
            "DATABASE_URL is set, so the data is in PostgreSQL. Use pg_restore for it."
        )
    kept, erased_again, complete = restore(args.file, config.database_path)
    print(f"Restored {config.database_path} from {args.file}. You can start the bot.")
    if erased_again:
        print(f"People who had erased their data since, and are erased again: {erased_again}.")
    if not complete:
        print(
            "The earlier database is missing or unreadable, or does not go on from this backup. "
            "So people who erased their data may be back: ask them to use /bridge forget again."
        )
    if kept:
        print(f"What it replaced is kept as {kept}. Delete that once all is well.")
