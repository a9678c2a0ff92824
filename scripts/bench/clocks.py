"""Tables that nobody presses, timing out against Discord's rate limits."""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from scripts.bench import seeding
from scripts.bench.players import Contender, Table, contender
from scripts.bench.report import report
from scripts.bench.whole_games import deal
from tests.support.standin.server import Discord

SECONDS = 15
_STORED = (
    "SELECT message_id, json_extract(state, '$.clock.deadline'), json_extract(state, '$.moves') "
    "FROM games"
)
_COUNTDOWN = re.compile(r"<t:(\d+):R>")


class Sighting(NamedTuple):
    at: float
    player: int
    countdown: int


class Onlooker:
    """Notes each new turn or countdown as it is drawn, and the deadlines that the bot stored."""

    def __init__(self, tables: int) -> None:
        self._tables = tables
        self._sightings = defaultdict[int, list[Sighting]](list)
        self._deadlines = defaultdict[int, set[float]](set)

    async def seed(self, discord: Discord, path: Path) -> list[Table]:
        tables = await seeding.live_games(self._tables, True, timer=SECONDS)(discord, path)
        self._discord = discord
        discord.rate_limits, discord.latency, discord.watcher = True, 0.1, self._notice
        return tables

    def _notice(self, message_id: int) -> None:
        screen = self._discord.screen(message_id)
        if screen.active:
            countdown = int(_COUNTDOWN.findall(screen.text)[0])
            self._sightings[message_id].append(Sighting(time.time(), screen.active, countdown))

    async def watch(self, bot: Contender, seconds: int) -> None:
        """The table shows a deadline only to the second, so read the exact ones as they pass."""
        for _ in range(seconds // 5):
            await asyncio.sleep(5)
            for message_id, deadline, _moves in await asyncio.to_thread(bot.query, _STORED):
                self._deadlines[message_id].add(deadline)

    def _time_outs(self) -> Iterator[tuple[int, Sighting, Sighting]]:
        """For each: its table, its turn's last countdown, and the first sight of the next turn."""
        for message_id, seen in self._sightings.items():
            for before, after in pairwise(seen):
                if before.player != after.player:
                    yield message_id, before, after

    def delays(self, since: float) -> list[float]:
        """How long after its deadline each time-out was shown, of turns drawn since then."""
        delays = []
        for message_id, before, after in self._time_outs():
            if before.at >= since:
                near = (d for d in self._deadlines[message_id] if abs(d - before.countdown) <= 1)
                delays.append(after.at - min(near, default=before.countdown))
        return delays

    def redrawn_after(self, moment: float) -> list[float]:
        """How long each table that was drawn since then took to be."""
        firsts = (
            next((s.at for s in seen if s.at > moment), 0) for seen in self._sightings.values()
        )
        return [at - moment for at in firsts if at]

    def charged_unseen(self, bot: Contender) -> int:
        """Time-outs of a turn that was never drawn, or not for its time less the second allowed."""
        unseen = 0
        for message_id, _, moves in bot.query(_STORED):
            began: dict[int, float] = {}
            for sighting in self._sightings[message_id]:
                began.setdefault(sighting.player, sighting.at)
            times = [*began.values(), time.time()]
            whole = sum(b - a >= SECONDS - 1 for a, b in pairwise(times))
            unseen += max(0, (moves or 0) - whole)
        return unseen


async def clocks() -> None:
    """Tables on a 15 s clock, Discord's limits on, 100 ms added to every reply"""
    for tables in (2000, 5000):
        print(f" {tables:,} tables")
        await _watch_clocks(tables)


async def _watch_clocks(tables: int) -> None:
    onlooker, waking = Onlooker(tables), tables // 100
    async with contender("bridge", pictures=True, seed=onlooker.seed) as bot:
        await onlooker.watch(bot, waking)
        settled = time.time()
        await onlooker.watch(bot, 35)
        steady = onlooker.delays(since=settled - SECONDS)
        await bot.kill_and_restart()
        restarted = time.time()
        await onlooker.watch(bot, waking + 20)
        after, redrawn = onlooker.delays(since=restarted), onlooker.redrawn_after(restarted)
        unseen, refused = onlooker.charged_unseen(bot), bot.discord.global_429s
        reminders = len(bot.discord.messages.pings)
    for name, delays in (("time-outs", steady), ("time-outs after a restart", after)):
        p99 = quantiles(delays, n=100)[-1]
        report(f"{name}, number and median", f"{len(delays)}, {median(delays):.2f} s late")
        report(f"{name}, 99th percentile", f"{p99:.2f} s late", "within 1 s", p99 <= 1)
    report("tables redrawn after the restart", f"{len(redrawn)} in {max(redrawn):.0f} s")
    report("charged for a turn not shown in full", str(unseen), "0", unseen == 0)
    report("global 429s", str(refused), "0", refused == 0)
    report("reminders sent", str(reminders))


async def time_outs() -> None:
    """One time-out: the mean of two turns at 100 tables on a 15 s clock, each reminded"""
    counts = "SELECT SUM(json_extract(state, '$.moves')), SUM(version) FROM games"
    async with contender("bridge", pictures=True) as bot:

        def so_far() -> list[float]:
            return [*bot.query(counts)[0], bot.discord.request_count, bot.cpu_seconds()]

        began = time.perf_counter()
        for channel in range(1, 101):
            await asyncio.sleep(began + channel * SECONDS / 100 - time.perf_counter())
            await deal(bot.discord, channel, "speed", 4, timer=SECONDS)
        await asyncio.sleep(2)
        before = so_far()
        await asyncio.sleep(2 * SECONDS)
        turns, commits, requests, cpu = (b - a for a, b in zip(before, so_far(), strict=True))
    report("requests", f"{requests / turns:.1f}", "at most 4", round(requests / turns, 1) <= 4)
    report("commits", f"{commits / turns:.1f}", "at most 3", round(commits / turns, 1) <= 3)
    report("processor time", f"{cpu / turns * 1000:.1f} ms")
