"""The measures. Each prints its figures beside its target."""

import asyncio
import os
import time
from contextlib import AsyncExitStack
from itertools import cycle, islice, product
from statistics import median, quantiles
from typing import get_args

from bot.stats.boards import Period, Ranking
from scripts.bench import seeding
from scripts.bench.clocks import SECONDS, Onlooker
from scripts.bench.commits import play_moves
from scripts.bench.players import contender, shown
from scripts.bench.whole_games import deal, open_and_deal, play_out
from tests.support.decks import VARIANTS
from tests.support.entrants import Entrants
from tests.support.guessers import EVERYONE, guessing_crowd
from tests.support.postgres import scratch_database
from tests.support.stage import Stage
from tests.support.standin.process import until

# A pause between single presses, so that each finds its bot at rest.
REST_SECONDS = 0.004


def report(measure, figure, target=None, met=None):
    verdict = "" if target is None else f"{'met' if met else 'MISSED'}: {target}"
    print(f"  {measure:<46} {figure:<24} {verdict}", flush=True)


def milliseconds(sent):
    return (sent.shown_at - sent.sent_at) * 1000


async def line_up(stack, tables):
    kinds = {
        "floor": ("floor", {}),
        "text peer": ("text", {}),
        "picture peer": ("picture", {}),
        "text table": ("bridge", {}),
        "picture table": ("bridge", {"pictures": True}),
    }
    if os.environ.get("TEST_DATABASE_URL"):
        for name, pictures in (("text table", False), ("picture table", True)):
            url = await stack.enter_async_context(scratch_database())
            kinds[f"{name} on PostgreSQL"] = "bridge", {"pictures": pictures, "url": url}
    bots = {}
    for name, (kind, options) in kinds.items():
        bots[name] = await stack.enter_async_context(contender(kind, **options))
        await bots[name].open_tables(tables)
    return bots


async def in_rounds(bots, rounds, gap, each=20):
    """Each bot in turn gets a run of presses, `gap` seconds after one another's answers."""
    results = {name: [] for name in bots}
    for _, (name, bot) in product(range(rounds), bots.items()):
        for table in bot.tables[:each]:
            await table.prepare()
        await asyncio.sleep(0.03)
        for table in bot.tables[:each]:
            await asyncio.sleep(gap)
            results[name].append(await table.press())
    return results


async def one_by_one(bots, presses, warm_up=200):
    """Press each bot in turn, so that all meet the same machine."""
    results = {name: [] for name in bots}
    for number in range(warm_up + presses):
        for name, bot in bots.items():
            table = bot.tables[number * 97 % len(bot.tables)]
            await table.prepare()
            await asyncio.sleep(REST_SECONDS)
            sent = await table.press()
            await asyncio.sleep(REST_SECONDS)
            if number >= warm_up:
                results[name].append(sent)
    return results


async def flat_out(bot, presses):
    """Every table presses again as soon as it sees its answer. Returns presses a second."""
    left = iter(range(presses))

    async def play(table):
        for _ in left:
            await table.press()

    began = time.perf_counter()
    await asyncio.gather(*map(play, bot.tables))
    return presses / (time.perf_counter() - began)


async def press_each_once(bot):
    """After this, the bot has loaded every game."""
    for first in range(0, len(bot.tables), 20):
        await asyncio.gather(*(table.press() for table in bot.tables[first : first + 20]))


async def latency():
    """One press at a time"""
    async with AsyncExitStack() as stack:
        bots = await line_up(stack, 20)
        runs = {"first 40 after a start": await in_rounds(bots, 2, 0.01)}
        await in_rounds(bots, 10, 0)
        runs["back to back"] = await in_rounds(bots, 20, 0)
        runs["10 ms apart"] = await in_rounds(bots, 20, 0.01)
    for pace, results in runs.items():
        print(f" {pace}")
        ms = {name: median(map(milliseconds, sent)) for name, sent in results.items()}
        for name, sent in results.items():
            slowest = max(map(milliseconds, sent))
            report(f"{name}, median and slowest", f"{ms[name]:.2f} ms, {slowest:.0f} ms")
        text, picture = ms["text table"] / ms["floor"], ms["picture table"] / ms["floor"]
        lead = ms["picture peer"] / ms["picture table"]
        report("text table against the floor", f"{text:.2f} x", "at most 1.25", text <= 1.25)
        report("picture table against the floor", f"{picture:.2f} x", "at most 2", picture <= 2)
        report("picture peer against the picture table", f"{lead:.1f} x", "at least 2", lead >= 2)
    ours = runs["10 ms apart"]["picture table"]
    size = max(sent.upload_size for sent in ours) / 1000
    report("largest picture", f"{size:.1f} kB", "under 40 kB", size < 40)


async def throughput():
    """20 busy tables"""
    async with AsyncExitStack() as stack:
        bots = await line_up(stack, 20)
        rates = {name: [] for name in bots}
        for _, (name, bot) in product(range(5), bots.items()):
            rates[name].append(await flat_out(bot, 150 if name == "picture peer" else 1200))
    rate = {name: median(values) for name, values in rates.items()}
    for name, value in rate.items():
        report(f"{name}, presses a second", f"{value:.0f}")
    ratio = rate["text table"] / rate["floor"]
    report("text table against the floor", f"{ratio:.2f} x", "at least 1", ratio >= 1)


async def at_a_steady_rate(bot, presses, per_second):
    """Press whether or not the last press was answered. Returns the waits of those that were."""
    began, pressing = time.perf_counter(), []
    for number, table in enumerate(islice(cycle(bot.tables), presses)):
        await asyncio.sleep(began + number / per_second - time.perf_counter())
        pressing.append(asyncio.create_task(table.press()))
    results = await asyncio.gather(*pressing, return_exceptions=True)
    return [milliseconds(sent) for sent in results if not isinstance(sent, Exception)]


async def crowd():
    """1,000 picture tables, 150 presses a second, 100 ms added to every reply"""
    async with contender("bridge", pictures=True, seed=seeding.live_games(1000, True)) as bot:
        bot.discord.latency = 0.1
        cold = await at_a_steady_rate(bot, 1000, 150)
        warm = await at_a_steady_rate(bot, 4500, 150)
    answered, slowest = len(cold + warm), max(cold + warm)
    p99 = quantiles(warm, n=100)[-1]
    report("answered", f"{answered} of 5500", "all", answered == 5500)
    report("slowest", f"{slowest:.0f} ms", "under 3 s", slowest < 3000)
    report("99th percentile, just after a start", f"{quantiles(cold, n=100)[-1]:.0f} ms")
    report("99th percentile from then on", f"{p99:.0f} ms", "under 300 ms", p99 < 300)


async def openings():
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


async def cost():
    """What a game costs Discord from the command to its ending, as a mean of 30 seeded games"""
    for variant, players in (("classic", 4), ("diamond", 2)):
        async with contender("bridge", pictures=True) as bot:
            discord = bot.discord
            await until(lambda bot=bot: "/bridge is registered" in bot.process.log)
            requests, size = discord.request_count, discord.request_bytes
            playing = []
            for channel in range(1, 31):  # Dealt in turn, so that each run has the same cards.
                table = await deal(discord, channel, variant, players)
                playing.append(asyncio.create_task(play_out(discord, table)))
            await asyncio.gather(*playing)
            requests, size = discord.request_count - requests, discord.request_bytes - size
        figure = f"{requests / 30:.0f}, {size / 30e6:.2f} MB"
        report(f"{variant} for {players}: requests and bytes sent", figure)


async def many_games():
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


async def endurance():
    """100,000 presses on picture tables"""
    async with contender("bridge", pictures=True) as bot:
        await bot.open_tables(20)
        await flat_out(bot, 10_000)
        before = bot.megabytes()
        await flat_out(bot, 100_000)
        growth = bot.megabytes() - before
    report("memory growth after warm-up", f"{growth:.1f} MB", "under 5 MB", growth < 5)


async def commits():
    """200,000 moves on 20 busy tables, without Discord"""
    stored, failures = await play_moves(200_000, at_once=20)
    report("moves stored", str(stored), "200000", stored == 200_000)
    report("failures", str(len(failures)), "0", not failures)


async def guesses():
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


async def leaderboards():
    """1,000,000 results, 100,000 of them in this server among 2,000 players"""
    async with contender("bridge", seed=seeding.many_results) as bot:
        await bot.open_tables(20)

        async def ask(name="stats", user=1, channel=0, **options):
            asking = bot.discord.command(user, channel, name, **options)
            return milliseconds(await shown(asking, or_privately=True))  # As repeats are.

        async def keep_asking():
            while True:
                await ask(board="luck")

        times = []
        for board, period in product(get_args(Ranking), get_args(Period)):
            for more in ({}, {"variant": "classic"}):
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


async def nights():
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


async def clocks():
    """2,000 tables on a 15 s clock, Discord's limits on, 100 ms added to every reply"""
    onlooker = Onlooker()
    async with contender("bridge", pictures=True, seed=onlooker.seed) as bot:
        await onlooker.watch(20)
        settled = time.time()
        await onlooker.watch(35)
        steady = onlooker.delays(since=settled - SECONDS)
        await bot.kill_and_restart()
        restarted = time.time()
        await onlooker.watch(40)
        after, redrawn = onlooker.delays(since=restarted), onlooker.redrawn_after(restarted)
        unseen, refused = onlooker.charged_unseen(), bot.discord.global_429s
        reminders = len(bot.discord.messages.pings)
    for name, delays in (("time-outs", steady), ("time-outs after a restart", after)):
        p99 = quantiles(delays, n=100)[-1]
        report(f"{name}, number and median", f"{len(delays)}, {median(delays):.2f} s late")
        report(f"{name}, 99th percentile", f"{p99:.2f} s late", "within 1 s", p99 <= 1)
    report("tables redrawn after the restart", f"{len(redrawn)} in {max(redrawn):.0f} s")
    report("charged for a turn not shown in full", str(unseen), "0", unseen == 0)
    report("global 429s", str(refused), "0", refused == 0)
    report("reminders sent", str(reminders))


async def cups():
    """A cup of 64 from Start to its first round, Discord's limits on, 100 ms on every reply"""

    async def declare_channel(discord, _):
        discord.declare(1)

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


ALL = (
    *(latency, throughput, crowd, openings, clocks, many_games),
    *(cost, endurance, commits, guesses, leaderboards, nights, cups),
)
