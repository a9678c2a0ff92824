"""Which database is configured: opening it, checking it, and what is risky about it."""

from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec

from bot.errors import SetupError
from bot.ops.backup import Backups
from bot.ops.config import Config
from bot.store import sqlite_file
from bot.store.database import Database
from bot.store.sqlite import open_sqlite

HEROKU_WARNING = (
    "Heroku wipes this disk at every restart, so all games and stats will be lost. "
    "Add Heroku Postgres, which sets DATABASE_URL."
)


def open_database(config: Config) -> AbstractAsyncContextManager[Database]:
    """The configured database, migrated and ready for a bot."""
    if config.database_url is None:
        return open_sqlite(config.database_path, Backups.of(config).add_before_upgrade)
    require_asyncpg()
    from bot.store.postgres import open_postgres

    return open_postgres(config.database_url)


async def check_database(config: Config) -> None:
    """Raise what opening it would, without changing it or minding a running bot."""
    if config.database_url is None:
        sqlite_file.check(config.database_path)
        return
    require_asyncpg()
    from bot.store.postgres import open_postgres

    async with open_postgres(config.database_url, migrate=False):
        pass


def storage_warnings(config: Config) -> list[str]:
    """What works, but puts the data at risk or is not what was meant."""
    if config.database_url:
        return []
    path, warnings = config.database_path, []
    if config.on_heroku:
        warnings.append(HEROKU_WARNING)
    if config.path_taken_literally:
        warnings.append(
            f"The database is named {str(path)!r}, comment or variable included. It holds your "
            "data, so it stays in use. To mend that, run `bridge-bot backup NEW_FILE`, and set "
            "DATABASE_PATH to the new file."
        )
    if sqlite_file.is_mounted_alone(path):
        warnings.append(
            f"Only the file {path} is mounted, so what is beside it goes with the container, "
            "backups included. Every move is written to the file itself, which is slower, and a "
            "kill in mid-write could damage it. Mount its folder instead."
        )
    return warnings


def require_asyncpg() -> None:
    if find_spec("asyncpg") is None:
        raise SetupError("DATABASE_URL needs asyncpg. Run: pip install -r requirements.txt")
