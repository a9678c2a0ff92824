"""Boards and recaps, over many results."""

import asyncio
from itertools import product
from statistics import median
from typing import Any, get_args

from bot.stats.boards import Period, Ranking
from scripts.bench import seeding
from scripts.bench.players import contender, shown
from scripts.bench.presses import milliseconds, one_by_one
from scripts.bench.report import report
from tests.support.stage import Stage


async def leaderboards() -> None:
    """1,000,000 results, 100,000 of them in this server among 2,000 players"""
    async with contender("bridge", seed=seeding.many_results) as bot:
        await bot.open_tables(20)

        async def ask(
            name: str = "stats", user: int = 1, channel: int = 0, **options: Any
        ) -> float:
            asking = bot.discord.command(user, channel, name, **options)
            return milliseconds(await shown(asking, or_privately=True))  # As repeats are.

        async def keep_asking() -> None:
            while True:
                await ask(board="luck")

        times = []
        for board, period in product(get_args(Ranking), get_args(Period)):
            for more in (dict[str, Any](), {"variant": "classic"}):
                times.append(median([await ask(board=board, period=period, **more) for _ in "123"]))
        at_once = await asyncio.gather(*(ask(user=user, board="sips") for user in range(1, 9)))
        recap = median([await ask("night", channel=seeding.BUSY_CHANNEL) for _ in range(5)])
        quiet = await one_by_one({"bot": bot}, 300)
        asking = asyncio.create_task(keep_asking())
        busy = await one_by_one({"bot": bot}, 300, warm_up=0)
        asking.cancel()
    report("slowest board", f"{max(times):.0f} ms", "under 100 ms", max(times) < 100)
    report("the last of eight boards at once", f"{max(at_once):.0f} ms")
    report("recap of a night of 21 games", f"{recap:.0f} ms", "under 100 ms", recap < 100)
    for name, results in (("with no boards", quiet), ("during nonstop boards", busy)):
        waits = list(map(milliseconds, results["bot"]))
        report(f"press {name}, median and slowest", f"{median(waits):.2f} ms, {max(waits):.0f} ms")


async def nights() -> None:
    """A Join and a recap in a channel whose night has had many games of four"""
    empty = None
    for games, people, hours_ago in (
        (0, 0, 0),
        (300, 400, 0),
        (300, 1200, 0),
        (300, 1200, 13),
        (1200, 4800, 0),
        (2400, 9600, 0),
    ):
        seed = seeding.one_night(games, people, hours_ago)
        async with contender("bridge", pictures=True, seed=seed) as bot:
            discord, joins, recaps = bot.discord, [], []
            for host in range(100, 200, 20):
                lobby = await Stage(discord, None).start(host, 1)
                for user in range(host + 1, host + 9):
                    await asyncio.sleep(0.02)
                    joins.append(await shown(discord.press(user, lobby.id, lobby.button("Join"))))
                for name in ("stop", "night"):
                    asked = await shown(discord.command(host, 1, name), or_privately=True)
                recaps.append(asked)
        join, recap = (median(map(milliseconds, each)) for each in (joins, recaps))
        empty, name = empty or join, f"{games} games, {people} people, {hours_ago} h ago"
        report(f"{name}: Join", f"{join:.1f} ms", "3 x the empty night's", join <= 3 * empty)
        report(f"{name}: recap", f"{recap:.0f} ms")
