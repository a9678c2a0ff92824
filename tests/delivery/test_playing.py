"""Every variant, played by the real process."""

import asyncio
from itertools import starmap

from tests.support.decks import VARIANTS


async def test_every_variant_plays_to_its_end(stage):
    discord = stage.discord
    await stage.bot()

    async def play(channel, variant):
        short = {"crossings": 1} if variant.duel else {"length": 3}
        table = await stage.start(channel, channel, variant=variant.key, **short)
        for user, label in [] if variant.solo else [(channel + 10, "Join"), (channel, "Deal")]:
            await discord.press(user, table.id, table.button(label))
            table = await stage.changed(table)
        while not table.over:
            await stage.flip(table)
            table = await stage.changed(table)
        assert "🏆" in table.headline and len(discord.channel(channel)) == 1

    await asyncio.gather(*starmap(play, enumerate(VARIANTS.values(), 1)))
