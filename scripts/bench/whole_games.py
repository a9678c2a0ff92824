"""Games as a group of friends opens and plays them."""

import asyncio

from tests.support.stage import Stage


async def open_and_deal(discord, channel, variant):
    """Returns the command, and the presses of a friend's Join and the host's Deal.

    A command that was late enough to be deferred has missed its aim already, and is left at that.
    """
    host, friend = channel * 10, channel * 10 + 1
    sent = [await discord.command(host, channel, "start", variant=variant)]
    await asyncio.wait_for(sent[0].answered.wait(), 10)
    for user, label in ((friend, "Join"), (host, "Deal")) if variant != "solo" else ():
        await asyncio.sleep(1)
        if not sent[0].whispers and (table := discord.screen(sent[0].message_id)).labels:
            sent.append(await discord.press(user, table.id, table.button(label)))
            await asyncio.wait_for(sent[-1].answered.wait(), 10)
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
