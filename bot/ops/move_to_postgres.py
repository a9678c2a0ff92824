"""`bridge-bot move-to-postgres`: carry a SQLite database over, whole."""

import asyncio
from argparse import Namespace

from bot.errors import SetupError
from bot.ops.config import load_config
from bot.ops.databases import require_asyncpg


def main(args: Namespace) -> None:
    config = load_config()
    if config.database_url is None:
        raise SetupError("Set DATABASE_URL to the empty PostgreSQL database to move into.")
    require_asyncpg()
    from bot.ops.transfer import copy_to_postgres

    copied = asyncio.run(copy_to_postgres(config, config.database_url))
    print("Rows copied:", ", ".join(f"{table} {rows:,}" for table, rows in copied.items()))
    print(f"{config.database_path} is kept. With DATABASE_URL set, the bot no longer uses it.")
