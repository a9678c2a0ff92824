"""Erasing a large server while others play, and private chats that have stopped playing."""

import asyncio
import signal
import time

import pytest

from bot.ops.databases import open_database
from bot.stats import boards
from bot.store.database import insert
from tests.support.stored import query, until_no_rows

pytestmark = pytest.mark.long

DAY = 24 * 3600
REMOVED = 77 << 22


def finished_games(place, count):
    """Statements for a place that is due for erasure, with four results a game."""
    yield "INSERT INTO places (id, erase_at) VALUES (?, ?)", (place, time.time() - 1)
    for game in range(1, count + 1):
        yield (
            "INSERT INTO games (id, place_id, channel_id, live, version, state) "
            "VALUES (?, ?, 99, 0, 0, '{}')",
            (game, place),
        )
    for game in range(1, count + 1):
        for seat in range(4):
            who = (game, seat, place, 1000 + (game * 4 + seat) % 2000, "someone", 1.0)
            result = boards.Result(*who, "classic", "group", False, True, *[0] * 10)
            yield insert("results", result._fields, result)


async def test_a_large_server_is_erased_a_little_at_a_time_between_other_peoples_moves(
    stage, config
):
    async with open_database(config) as db:
        statements = list(finished_games(REMOVED, 5000))
        for first in range(0, len(statements), 500):  # A transaction has a time limit.
            await db.write(statements[first : first + 500])
    await stage.bot(DATABASE_URL=config.database_url or "")
    counts = set()

    async def watch():
        count = "SELECT COUNT(*) FROM results"
        while left := (await query(stage.folder, count, config.database_url))[0][0]:
            counts.add(left)
            await asyncio.sleep(0.002)

    async with asyncio.timeout(60):
        _, table = await asyncio.gather(watch(), stage.deal())
    await stage.flip(table)
    await stage.changed(table)
    assert counts - {20_000}, "it was erased all at once"


async def test_a_place_without_the_bot_is_erased_180_days_after_it_last_played(stage):
    discord = stage.discord
    kinds = {1: "group_dm", 2: "server_without_app", 3: "dm", 4: "text"}
    for channel, kind in kinds.items():
        discord.declare(channel, kind)

    async def start_on(day):
        for earlier in stage.processes:
            await earlier.stop(signal.SIGKILL)
        bot = await stage.launch()
        bot.step_clock(day * DAY)
        await bot.ready()

    async def units():
        pages = [await stage.command(1, channel, "settings") for channel in kinds]
        return ["push-ups" in page for page in pages]

    await start_on(0)
    for channel in kinds:
        await stage.command(1, channel, "settings", unit="push-ups")
        players = channel * 10, channel * 10 + 1  # So that nobody trips the flood limit.
        await stage.finish(await stage.deal(channel, players=players))
    await start_on(179)
    await stage.finish(await stage.deal(3))
    assert await units() == [True] * 4
    await start_on(181)
    await until_no_rows(
        stage.folder, "SELECT 1 FROM places WHERE unit IS NOT NULL LIMIT 1 OFFSET 2"
    )
    assert await units() == [False, False, True, True]
    assert set(await query(stage.folder, "SELECT channel_id FROM games")) == {(3,), (4,)}
