"""Games as a group of friends opens and plays them."""

import asyncio
from collections.abc import Awaitable

from bot.tables.turns import DOUBLE_TAP_SECONDS
from tests.support.screen import Screen
from tests.support.stage import Stage
from tests.support.standin.interactions import Interaction
from tests.support.standin.process import until
from tests.support.standin.server import Discord


async def open_and_deal(discord: Discord, channel: int, variant: str) -> list[Interaction]:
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


async def deal(
    discord: Discord, channel: int, variant: str, players: int, **options: object
) -> Screen:
    stage, (host, *friends) = Stage(discord, None), range(channel * 10, channel * 10 + players)
    table: Screen = await stage.start(host, channel, variant=variant, **options)
    for user, label in (*((friend, "Join") for friend in friends), (host, "Deal")):
        await discord.press(user, table.id, table.button(label))
        table = await stage.changed(table)
    return table


async def play_out(discord: Discord, table: Screen) -> None:
    """One card to a press."""
    stage = Stage(discord, None)
    while not table.over:
        await asyncio.sleep(0.1)  # A duellist would otherwise trip the flood limit.
        await stage.flip(table)
        table = await stage.changed(table)


async def play_a_party(discord: Discord, channel: int, players: int, rounds: int) -> None:
    """Its host cuts the breaks short, and calls the final after this many rounds."""
    host, *friends = range(channel * 10, channel * 10 + players)

    def panels() -> list[Screen]:
        return [screen for screen in discord.channel(channel) if screen.is_panel]

    async def answered(sending: Awaitable[Interaction]) -> None:
        await asyncio.wait_for((await sending).answered.wait(), 10)
        await asyncio.sleep(0.11)  # No faster than a thumb.

    async def press(user: int, label: str) -> None:
        await answered(discord.press(user, panels()[-1].id, panels()[-1].button(label)))

    await answered(discord.command(host, channel, "party"))
    await until(lambda: panels() and panels()[-1].labels)
    for user, label in (*((friend, "Join") for friend in friends), (host, "Start")):
        await press(user, label)
    while not ((last := panels()[-1]).over and last.has_picture):
        if last.active:
            await answered(Stage(discord, None).flip(last))
        elif "Go on" in last.labels:
            await asyncio.sleep(DOUBLE_TAP_SECONDS + 0.1)
            enough = sum("Game log" in each.labels for each in panels()) >= rounds
            await press(host, "Final now" if enough and "Final now" in last.labels else "Go on")
        else:
            await asyncio.sleep(0.1)
