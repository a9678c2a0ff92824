"""`python -m scripts.make_fixture` saves a database of the current schema version.

Run it once for each new version. Never replace a fixture whose version has been released.
"""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.ops import backup
from bot.ops.config import Config
from bot.store import migrations
from tests.support.cups import Cup
from tests.support.decks import VARIANTS
from tests.support.party import open_party
from tests.support.stored import FIXTURES


async def main():
    with TemporaryDirectory() as folder:
        config = Config(database_path=Path(folder, "bridge.db"))
        async with open_party(config) as party:
            await party.command(party.admin, "settings", unit="push-ups", idle=120)
            await party.command(party.ben, "me", dry=True)
            for cards in ("Qnnnn", "nnn", "Knnnnn"):
                await party.deal(party.ana, party.ben, length=3, cards=cards)
                await party.finish()
            for key, variant in VARIANTS.items():
                party.channel = party.guild.create_text_channel(key)
                players = [party.ana, party.ben, party.cy][: 1 if variant.solo else 3]
                await party.deal(*players, variant=key, cards="nQQ")
                for _ in range(2):
                    await party.play_on()
            party.channel = party.guild.create_text_channel("cups")
            for entrants in (4, 9):  # One that is won, and one with a heat under way.
                cup = Cup(party, entrants)
                await cup.begin(length=3)
                await (cup.finish() if entrants == 4 else cup.ready(cup.heats[0]))
        backup.copy(config.database_path, FIXTURES / f"schema-{len(migrations.scripts())}.sqlite")


if __name__ == "__main__":
    asyncio.run(main())
