"""`bridge-bot move-to-postgres`: carry a SQLite database over, whole."""

import asyncio
from argparse import Namespace
from contextlib import closing

from bot.errors import SetupError
from bot.ops.backup import Backups
from bot.ops.config import Config, load_config
from bot.ops.databases import require_asyncpg
from bot.store.holding import held
from bot.store.sqlite_file import connect, prepare, require_existing

# In the order of creation, so that a row comes after those it refers to.
_TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
_COLUMNS = "SELECT name FROM pragma_table_info(?)"


def main(args: Namespace) -> None:
    config = load_config()
    if config.database_url is None:
        raise SetupError("Set DATABASE_URL to the empty PostgreSQL database to move into.")
    require_asyncpg()
    copied = asyncio.run(copy_to_postgres(config, config.database_url))
    print("Rows copied:", ", ".join(f"{table} {rows:,}" for table, rows in copied.items()))
    print(f"{config.database_path} is kept. With DATABASE_URL set, the bot no longer uses it.")


async def copy_to_postgres(config: Config, url: str) -> dict[str, int]:
    """Copy every row in one transaction, and return how many each table received."""
    from bot.store.postgres import FAILURES, open_postgres

    path = config.database_path
    require_existing(path)
    with held(path):
        await prepare(path, Backups.of(config).add_before_upgrade)
        async with open_postgres(url) as target:
            try:
                async with target.pool.acquire() as connection, connection.transaction():
                    copied = {}
                    with closing(connect(path)) as source:
                        for (table,) in source.execute(f"{_TABLES} ORDER BY rowid").fetchall():
                            if await connection.fetchval(f"SELECT 1 FROM {table} LIMIT 1"):
                                raise SetupError(
                                    "The PostgreSQL database already holds data, so nothing was "
                                    "copied. Point DATABASE_URL at an empty one."
                                )
                            columns = [name for (name,) in source.execute(_COLUMNS, (table,))]
                            rows = source.execute(f"SELECT {', '.join(columns)} FROM {table}")
                            status = await connection.copy_records_to_table(
                                table, records=rows, columns=columns
                            )
                            copied[table] = int(status.split()[-1])
                    return copied
            except FAILURES as error:
                raise SetupError(f"The copy failed and was undone: {error}") from None
