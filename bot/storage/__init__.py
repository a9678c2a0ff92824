"""Every query, written once, over two thin drivers."""

from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec

from bot.config import Config
from bot.errors import SetupError
from bot.storage import sqlite_file
from bot.storage.database import Database
from bot.storage.sqlite import open_sqlite


def open_database(config: Config) -> AbstractAsyncContextManager[Database]:
    """The configured database, migrated and ready for a bot."""
    if config.database_url is None:
        return open_sqlite(config.database_path)
    require_asyncpg()
    from bot.storage.postgres import open_postgres

    return open_postgres(config.database_url)


async def check_database(config: Config) -> None:
    """Raise what opening it would, without changing it or minding a running bot."""
    if config.database_url is None:
        sqlite_file.check(config.database_path)
        return
    require_asyncpg()
    from bot.storage.postgres import open_postgres

    async with open_postgres(config.database_url, migrate=False):
        pass


def require_asyncpg() -> None:
    if find_spec("asyncpg") is None:
        raise SetupError("DATABASE_URL needs asyncpg. Run: pip install -r requirements.txt")
