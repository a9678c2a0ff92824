"""How long a press takes, beside other bots."""

import asyncio
import os
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack
from itertools import product
from statistics import median
from typing import Any

from scripts.bench.players import Contender, Table, contender
from scripts.bench.report import report
from tests.support.postgres import scratch_database
from tests.support.standin.interactions import Interaction

# A pause between single presses, so that each finds its bot at rest.
REST_SECONDS = 0.004
# By the name of their bot.
Presses = dict[str, list[Interaction]]


def milliseconds(sent: Interaction) -> float:
    seconds: float = sent.shown_at - sent.sent_at
    return seconds * 1000


async def line_up(stack: AsyncExitStack, tables: int) -> dict[str, Contender]:
    kinds: dict[str, tuple[str, dict[str, Any]]] = {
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


async def in_rounds(
    bots: Mapping[str, Contender], rounds: int, gap: float, each: int = 20
) -> Presses:
    """Each bot in turn gets a run of presses, `gap` seconds after one another's answers."""
    results: Presses = {name: [] for name in bots}
    for _, (name, bot) in product(range(rounds), bots.items()):
        for table in bot.tables[:each]:
            await table.prepare()
        await asyncio.sleep(0.03)
        for table in bot.tables[:each]:
            await asyncio.sleep(gap)
            results[name].append(await table.press())
    return results


async def one_by_one(bots: Mapping[str, Contender], presses: int, warm_up: int = 200) -> Presses:
    """Press each bot in turn, so that all meet the same machine."""
    results: Presses = {name: [] for name in bots}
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


async def flat_out(bot: Contender, presses: int) -> float:
    """Every table presses again as soon as it sees its answer. Returns presses a second."""
    left = iter(range(presses))

    async def play(table: Table) -> None:
        for _ in left:
            await table.press()

    began = time.perf_counter()
    await asyncio.gather(*map(play, bot.tables))
    return presses / (time.perf_counter() - began)


async def latency() -> None:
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
        report("text table against the floor", f"{text:.2f} x", "at most 1.2", text <= 1.2)
        report("picture table against the floor", f"{picture:.2f} x", "at most 2", picture <= 2)
        report(
            "picture peer against the picture table", f"{lead:.2f} x", "at least 2.5", lead >= 2.5
        )
    ours = runs["10 ms apart"]["picture table"]
    size = max(sent.upload_size for sent in ours) / 1000
    report("largest picture", f"{size:.1f} kB", "under 40 kB", size < 40)


async def throughput() -> None:
    """20 busy tables"""
    async with AsyncExitStack() as stack:
        bots = await line_up(stack, 20)
        rates: dict[str, list[float]] = {name: [] for name in bots}
        for _, (name, bot) in product(range(5), bots.items()):
            rates[name].append(await flat_out(bot, 150 if name == "picture peer" else 1200))
    rate = {name: median(values) for name, values in rates.items()}
    for name, value in rate.items():
        report(f"{name}, presses a second", f"{value:.0f}")
    ratio = rate["text table"] / rate["floor"]
    report("text table against the floor", f"{ratio:.2f} x", "at least 1", ratio >= 1)


async def endurance() -> None:
    """100,000 presses on picture tables"""
    async with contender("bridge", pictures=True) as bot:
        await bot.open_tables(20)
        await flat_out(bot, 10_000)
        before = bot.megabytes()
        await flat_out(bot, 100_000)
        growth = bot.megabytes() - before
    report("memory growth after warm-up", f"{growth:.1f} MB", "under 5 MB", growth < 5)
