"""Tables that nobody presses, timing out against Discord's rate limits."""

import asyncio
import re
import sqlite3
import time
from collections import defaultdict
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from scripts.bench import seeding

TABLES, SECONDS = 2000, 15
_COUNTDOWN = re.compile(r"<t:(\d+):R>")


class Sighting(NamedTuple):
    at: float
    player: int
    countdown: int


class Onlooker:
    """Notes each new turn or countdown as it is drawn, and the deadlines that the bot stored."""

    def __init__(self):
        self._sightings, self._deadlines = defaultdict(list), defaultdict(set)

    async def seed(self, discord, path):
        tables = await seeding.live_games(TABLES, True, timer=SECONDS)(discord, path)
        self._discord, self._path = discord, path
        discord.rate_limits, discord.latency, discord.watcher = True, 0.1, self._notice
        return tables

    def _notice(self, message_id):
        screen = self._discord.screen(message_id)
        if screen.active:
            countdown = int(_COUNTDOWN.search(screen.text)[1])
            self._sightings[message_id].append(Sighting(time.time(), screen.active, countdown))

    def _stored(self):
        with closing(sqlite3.connect(self._path)) as connection:
            return connection.execute(
                "SELECT message_id, json_extract(state, '$.clock.deadline'), "
                "json_extract(state, '$.moves') FROM games"
            ).fetchall()

    async def watch(self, seconds):
        """The table shows a deadline only to the second, so read the exact ones as they pass."""
        for _ in range(seconds // 5):
            await asyncio.sleep(5)
            for message_id, deadline, _moves in await asyncio.to_thread(self._stored):
                self._deadlines[message_id].add(deadline)

    def _time_outs(self):
        """For each: its table, its turn's last countdown, and the first sight of the next turn."""
        for message_id, seen in self._sightings.items():
            for before, after in pairwise(seen):
                if before.player != after.player:
                    yield message_id, before, after

    def delays(self, since):
        """How long after its deadline each time-out was shown, of turns drawn since then."""
        delays = []
        for message_id, before, after in self._time_outs():
            if before.at >= since:
                near = (d for d in self._deadlines[message_id] if abs(d - before.countdown) <= 1)
                delays.append(after.at - min(near, default=before.countdown))
        return delays

    def redrawn_after(self, moment):
        """How long each table that was drawn since then took to be."""
        firsts = (
            next((s.at for s in seen if s.at > moment), 0) for seen in self._sightings.values()
        )
        return [at - moment for at in firsts if at]

    def charged_unseen(self):
        """Time-outs of a turn that was never drawn, or not for its time less the second allowed."""
        unseen = 0
        for message_id, _, moves in self._stored():
            began = {}
            for sighting in self._sightings[message_id]:
                began.setdefault(sighting.player, sighting.at)
            times = [*began.values(), time.time()]
            whole = sum(b - a >= SECONDS - 1 for a, b in pairwise(times))
            unseen += max(0, (moves or 0) - whole)
        return unseen
