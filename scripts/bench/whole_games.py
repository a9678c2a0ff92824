"""Games as a group of friends opens and plays them."""

import asyncio

from scripts.bench.players import shown
from tests.support.stage import Stage


async def open_and_deal(discord, channel, variant):
    """Returns the command, and the presses of a friend's Join and the host's Deal."""
    host, friend = channel * 10, channel * 10 + 1
    sent = [await shown(discord.command(host, channel, "start", variant=variant))]
    table = discord.screen(sent[0].message_id)
    while not table.labels:  # It was so late that the bot posts it.
        await asyncio.sleep(0.5)
        table = discord.channel(channel)[-1]
    for user, label in ((friend, "Join"), (host, "Deal")) if variant != "solo" else ():
        await asyncio.sleep(1)
        sent.append(await shown(discord.press(user, table.id, table.button(label))))
    return sent


async def deal(discord, channel, variant, players):
    stage, (host, *friends) = Stage(discord, None), range(channel * 10, channel * 10 + players)
    table = await stage.start(host, channel, variant=variant)
    for user, label in (*((friend, "Join") for friend in friends), (host, "Deal")):
        await discord.press(user, table.id, table.button(label))
        table = await stage.changed(table)
    return table


async def play_out(discord, table):
    """One card to a press."""
    stage = Stage(discord, None)
    while not table.over:
        await asyncio.sleep(0.1)  # A duellist would otherwise trip the flood limit.
        await stage.flip(table)
        table = await stage.changed(table)
