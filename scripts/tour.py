"""Prints every kind of screen: `python -m scripts.tour [LANGUAGE]`."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.ops.config import Config
from tests.support.party import open_party
from tests.support.tour import tour


async def main(language: str = "en") -> None:
    with TemporaryDirectory() as folder:
        async with open_party(Config(database_path=Path(folder, "bridge.db"))) as party:
            async for name, _, screen in tour(party, language):
                print(f"\n===== {name}", screen.text, *screen.rows, *screen.menus, sep="\n")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
