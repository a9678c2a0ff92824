"""Checked copies of the SQLite database: daily, before an upgrade, and by `bridge-bot backup`."""

import asyncio
import logging
import os
import re
import shutil
import sqlite3
import time
from argparse import Namespace
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from typing import NamedTuple

from bot.errors import SetupError
from bot.ops.config import Config, load_config
from bot.store import sqlite_file
from bot.store.sqlite_file import STAMP, stamp, sync

log = logging.getLogger(__name__)

_STEPS_BETWEEN_LOOKS = 100_000
# Between automatic backups, and after one that failed.
EVERY_SECONDS, RETRY_SECONDS = 24 * 3600, 3600
# A sleep stands still while a laptop's lid is shut, so the clock is read again this often.
LOOK_SECONDS = 60


def copy(path: Path, target: Path, stop: Event | None = None) -> None:
    """Copy one moment of a database in use. Only a whole, checked copy gets the target's name."""
    sqlite_file.require_existing(path)
    try:
        if target.exists():
            raise SetupError(f"{target} already exists. Choose a new name.")
        with TemporaryDirectory(prefix=f".{target.name}.draft-", dir=target.parent) as folder:
            draft = Path(folder, "backup")
            with closing(_connect(path, stop)) as source:
                source.execute("VACUUM INTO ?", (str(draft),))
            with closing(_connect(draft, stop)) as written:
                sqlite_file.check_pages(written)
            sync(draft)
            shutil.copymode(path, draft)
            draft.rename(target)
    except (OSError, sqlite3.OperationalError) as error:
        raise SetupError(
            f"Cannot write {target}: {sqlite_file.reason(error)}. "
            "Check that its folder exists, can be written to and has room."
        ) from None
    except sqlite3.DatabaseError as error:
        raise sqlite_file.damaged(path, error) from None


def _connect(path: Path, stop: Event | None) -> sqlite3.Connection:
    connection = sqlite_file.connect(path)
    if stop:
        connection.set_progress_handler(stop.is_set, _STEPS_BETWEEN_LOOKS)
    return connection


class Backup(NamedTuple):
    made_at: float
    # "daily", "manual", or "schema-N" for one from before an upgrade.
    kind: str
    path: Path


@dataclass(frozen=True)
class Backups:
    """A folder of one database's backups. It only ever deletes automatic ones."""

    database: Path
    folder: Path
    keep: int

    @classmethod
    def of(cls, config: Config) -> "Backups":
        return cls(config.database_path, config.backup_folder, config.backup_keep)

    def listed(self) -> list[Backup]:
        """Oldest first."""
        name = rf"{re.escape(self.database.stem)}-([\d-]{{17}})-(daily|manual|schema-\d+)\.db"
        found = []
        with suppress(OSError):
            for path in self.folder.iterdir():
                with suppress(ValueError):
                    if parts := re.fullmatch(name, path.name):
                        made = datetime.strptime(parts[1], STAMP).replace(tzinfo=UTC)
                        found.append(Backup(made.timestamp(), parts[2], path))
        return sorted(found)

    def check(self) -> None:
        if not sqlite_file.can_write(self.folder / "backup"):
            raise self._unusable("it is not a folder that the bot can write to")

    def add(self, kind: str, stop: Event | None = None) -> Path:
        sqlite_file.require_existing(self.database)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(sqlite_file.reason(error)) from None
        while os.path.lexists(target := self.folder / f"{self.database.stem}-{stamp()}-{kind}.db"):
            time.sleep(0.1)  # Names go by the second.
        copy(self.database, target, stop)
        return target

    def add_daily(self, stop: Event) -> Path:
        self._delete_drafts()
        made = self.add("daily", stop)
        self._delete_oldest(sparing=made)
        return made

    def add_before_upgrade(self, version: int) -> None:
        """Failing the folder, it goes beside the database, which must be writable anyway."""
        if not self.keep:
            return
        try:
            self._replace(f"schema-{version}")
        except SetupError as error:
            log.warning("%s", error)
            try:
                Backups(self.database, self.database.parent, 1)._replace(f"schema-{version}")
            except SetupError:
                raise SetupError(
                    f"{self.database} was not upgraded, because it could not be backed up first. "
                    "Free some space or set BACKUP_DIR. BACKUP_KEEP=0 upgrades with no backup."
                ) from None

    def _replace(self, kind: str) -> None:
        """An upgrade that fails at every start must not push out the daily backups."""
        self._delete_drafts()
        made = self.add(kind)
        log.info("Backed up to %s", made)
        _delete([old for old in self.listed() if old.kind == kind and old.path != made])
        self._delete_oldest(sparing=made)

    def _delete_oldest(self, sparing: Path) -> None:
        others = [old for old in self.listed() if old.kind != "manual" and old.path != sparing]
        _delete(others[::-1][self.keep - 1 :])

    def _delete_drafts(self) -> None:
        """What a bot that was killed part-way through a backup has left."""
        name = rf"\.{re.escape(self.database.stem)}-[\d-]{{17}}-(daily|schema-\d+)\.db\.draft-\w+"
        with suppress(OSError):
            for path in self.folder.iterdir():
                if re.fullmatch(name, path.name):
                    shutil.rmtree(path)

    def _unusable(self, why: str) -> SetupError:
        return SetupError(f"Cannot keep backups in {self.folder}: {why}. Set BACKUP_DIR.")


def _delete(backups: list[Backup]) -> None:
    for backup in backups:
        try:
            backup.path.unlink(missing_ok=True)
        except OSError as error:
            log.warning("Cannot delete the old backup %s: %s", backup.path, error.strerror)


async def back_up_daily(backups: Backups) -> None:
    stop = Event()
    try:
        while True:
            try:
                await asyncio.to_thread(_back_up_if_due, backups, stop)
                await asyncio.sleep(LOOK_SECONDS)
            except SetupError as error:
                log.error("The daily backup failed. %s", error)
                await asyncio.sleep(RETRY_SECONDS)
    finally:
        stop.set()  # Or stopping the bot would wait for the copy.


def _back_up_if_due(backups: Backups, stop: Event) -> None:
    automatic = [backup for backup in backups.listed() if backup.kind != "manual"]
    if not any(abs(time.time() - backup.made_at) < EVERY_SECONDS for backup in automatic):
        log.info("Backed up to %s", backups.add_daily(stop))


def main(args: Namespace) -> None:
    config = load_config()
    if config.database_url:
        raise SetupError("DATABASE_URL is set, so the data is in PostgreSQL. Use pg_dump for it.")
    backups, target = Backups.of(config), Path(args.file or "")
    if args.file is None:
        target = backups.add("manual")
    elif args.file.endswith(("/", "\\")) or os.path.isdir(target):  # noqa: PTH112
        target = replace(backups, folder=target).add("manual")
    else:
        copy(config.database_path, target)
    print(f"Copied {config.database_path} to {target}.")
