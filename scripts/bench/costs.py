"""What games ask of Discord and of the disk."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from scripts.bench.players import Table, contender
from scripts.bench.report import report
from scripts.bench.whole_games import deal, play_a_party, play_out
from tests.support.entrants import Entrants
from tests.support.guessers import EVERYONE, guessing_crowd
from tests.support.stage import Stage
from tests.support.standin.process import until
from tests.support.standin.server import Discord


@asynccontextmanager
async def _metered(name: str, times: int) -> AsyncIterator[Discord]:
    """Reports the mean cost of what is played this many times on a new bot."""
    async with contender("bridge", pictures=True) as bot:
        discord = bot.discord
        await until(lambda: "/bridge is registered" in bot.process.log)
        requests, sent, stored = discord.request_count, discord.request_bytes, bot.stored_bytes()
        yield discord
        requests, sent = discord.request_count - requests, discord.request_bytes - sent
        await asyncio.sleep(1)  # For the last of them to be put away.
        stored = bot.stored_bytes() - stored
    figures = f"{requests / times:.0f}, {sent / times / 1e6:.2f} MB, {stored / times / 1e3:.1f} kB"
    report(f"{name}: requests, sent, on disk", figures)


async def cost() -> None:
    """From the command to the ending: the mean of 30 games, or of 5 parties of six rounds"""
    for variant, players in (("classic", 4), ("diamond", 2)):
        async with _metered(f"{variant} for {players}", 30) as discord:
            playing = []
            for channel in range(1, 31):  # Dealt in turn, so that each run has the same cards.
                table = await deal(discord, channel, variant, players)
                playing.append(asyncio.create_task(play_out(discord, table)))
            await asyncio.gather(*playing)
    async with _metered("a party of 6", 5) as discord:
        await asyncio.gather(*(play_a_party(discord, n, 6, rounds=6) for n in range(1, 6)))


async def guesses() -> None:
    """19 people guess before each of 8 cards, 150 ms added to every reply, 5 edits in 5 s"""
    for seconds in (0.5, 2, 5):
        async with contender("bridge", pictures=True) as bot:
            discord = bot.discord
            await guessing_crowd(
                discord, await Stage(discord, None).deal(players=EVERYONE), seconds
            )
        figure = f"{discord.uploads}, {discord.channel_429s}"
        met = discord.uploads <= 30 and discord.channel_429s <= 10
        report(f"uploads and 429s, guesses within {seconds} s", figure, "at most 30, 10", met)


async def cups() -> None:
    """A cup of 64 from Start to its first round, Discord's limits on, 100 ms on every reply"""

    async def declare_channel(discord: Discord, _: Path) -> list[Table]:
        discord.declare(1)
        return []

    for variant, heats, new_threads in (
        ("classic", 11, (5, 5)),
        ("diamond", 32, (5, 5)),
        ("diamond", 32, (50, 300)),
    ):
        async with contender("bridge", pictures=True, seed=declare_channel) as bot:
            discord, cup = bot.discord, Entrants(bot.discord, 64)
            await cup.sign_up(variant=variant)
            discord.rate_limits, discord.latency = True, 0.1
            discord.limits.new_threads, requests = new_threads, discord.request_count
            began = (await cup.start()).sent_at
            await until(lambda cup=cup: len(cup.discord.messages.pings) == 2 * 64)
            seconds = time.perf_counter() - began
            await until(lambda cup=cup, heats=heats: f"getting ready: {heats}" in cup.bracket)
            await asyncio.sleep(2)
            refused = sum(status == 429 for status, _ in discord.refusals)
            name = "{} heats, {} threads in {} s".format(heats, *new_threads)
            report(f"{name}: open after", f"{seconds:.1f} s", "within 15 s", seconds <= 15)
            report(f"{name}: 429s", str(refused), "0", refused == 0)
            report(f"{name}: requests", str(discord.request_count - requests))
