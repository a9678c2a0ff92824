"""Every variant, played by the real process."""

import asyncio
from itertools import starmap

from tests.support.decks import VARIANTS, shortest


async def test_every_variant_plays_to_its_end(stage):
    discord = stage.discord
    await stage.bot()

    async def play(channel, variant):
        table = await stage.start(channel, channel, variant=variant.key, **shortest(variant))
        for user, label in [] if variant.solo else [(channel + 10, "Join"), (channel, "Deal")]:
            await discord.press(user, table.id, table.button(label))
            table = await stage.changed(table)
        while not table.over:
            await asyncio.sleep(0.1)  # No faster than a thumb, or the flood limit would refuse it.
            await stage.flip(table)
            table = await stage.changed(table)
        assert "🏆" in table.headline and len(discord.channel(channel)) == 1

    await asyncio.gather(*starmap(play, enumerate(VARIANTS.values(), 1)))
