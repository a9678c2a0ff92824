"""Many tables at once."""

import asyncio
import time
from itertools import cycle, islice
from statistics import median, quantiles

from scripts.bench import seeding
from scripts.bench.players import Contender, contender
from scripts.bench.presses import milliseconds, one_by_one
from scripts.bench.report import report
from scripts.bench.whole_games import open_and_deal
from tests.support.decks import VARIANTS


async def at_a_steady_rate(bot: Contender, presses: int, per_second: int) -> list[float]:
    """Press whether or not the last press was answered. Returns the waits of those that were."""
    began, pressing = time.perf_counter(), []
    for number, table in enumerate(islice(cycle(bot.tables), presses)):
        await asyncio.sleep(began + number / per_second - time.perf_counter())
        pressing.append(asyncio.create_task(table.press()))
    results = await asyncio.gather(*pressing, return_exceptions=True)
    return [milliseconds(sent) for sent in results if not isinstance(sent, BaseException)]


async def crowd() -> None:
    """1,000 picture tables, 150 presses a second, 100 ms added to every reply"""
    async with contender("bridge", pictures=True, seed=seeding.live_games(1000, True)) as bot:
        bot.discord.latency = 0.1
        cold = await at_a_steady_rate(bot, 1000, 150)
        warm = await at_a_steady_rate(bot, 4500, 150)
    answered, slowest = len(cold + warm), max(cold + warm)
    first, p99 = (quantiles(waits, n=100)[-1] for waits in (cold, warm))
    report("answered", f"{answered} of 5500", "all", answered == 5500)
    report("slowest", f"{slowest:.0f} ms", "under 3 s", slowest < 3000)
    report("99th percentile, just after a start", f"{first:.0f} ms", "under 500 ms", first < 500)
    report("99th percentile from then on", f"{p99:.0f} ms", "under 300 ms", p99 < 300)


async def openings() -> None:
    """70 new games a second for 10 s, in all variants, 100 ms added to every reply, five starts"""
    for run in range(1, 6):
        async with contender("bridge", pictures=True) as bot:
            bot.discord.latency = 0.1
            began, opening = time.perf_counter(), []
            for channel, variant in zip(range(1, 701), cycle(VARIANTS)):
                await asyncio.sleep(began + channel / 70 - time.perf_counter())
                opening.append(asyncio.create_task(open_and_deal(bot.discord, channel, variant)))
            games = await asyncio.gather(*opening)
        waits = [[(sent.answered_at - sent.sent_at) * 1000 for sent in game] for game in games]
        commands, slowest = [game[0] for game in waits], max(map(max, waits))
        figure = f"{median(commands):.0f} ms, {max(commands):.0f} ms"
        report(f"run {run}: command, median and slowest", figure)
        report(f"run {run}: slowest answer", f"{slowest:.0f} ms", "under 1.5 s", slowest < 1500)


async def press_each_once(bot: Contender) -> None:
    """After this, the bot has loaded every game."""
    for first in range(0, len(bot.tables), 20):
        await asyncio.gather(*(table.press() for table in bot.tables[first : first + 20]))


async def many_games() -> None:
    """10,000 live games"""
    async with (
        contender("bridge", seed=seeding.live_games(10_000, False)) as large,
        contender("bridge", seed=seeding.live_games(100, False)) as small,
    ):
        seconds = large.start_seconds
        report("ready after", f"{seconds:.1f} s", "within 3 s", seconds <= 3)
        cold = await one_by_one({"large": large}, 200, warm_up=0)
        report(
            "first press after a start, median",
            f"{median(map(milliseconds, cold['large'])):.2f} ms",
        )
        for bot in (large, small):
            await press_each_once(bot)
        results = await one_by_one({"large": large, "small": small}, 600)
        size = large.megabytes()
    ratio = median(map(milliseconds, results["large"])) / median(
        map(milliseconds, results["small"])
    )
    report("memory, after a press in every game", f"{size:.0f} MB", "under 150 MB", size < 150)
    report("median press against 100 games", f"{ratio:.2f} x")
