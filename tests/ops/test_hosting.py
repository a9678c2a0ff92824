"""Several processes on one PostgreSQL, and backups of SQLite."""

import asyncio
import signal
import sys
from urllib.parse import urlsplit

import asyncpg
import pytest

from tests.support.pgbouncer import pgbouncer
from tests.support.standin.process import until
from tests.support.stored import moves, query
from tests.support.terminal import typed

pytestmark = pytest.mark.long

SHARD_0, SHARD_1 = 2 << 22, 3 << 22


async def test_two_shards_start_together_and_each_wakes_only_its_own_games(stage, postgres_url):
    discord = stage.discord
    discord.gateway.guilds = [SHARD_0, SHARD_1]

    def shard(number):
        return stage.bot(DATABASE_URL=postgres_url, SHARD_COUNT="2", SHARD_IDS=str(number))

    bots = await asyncio.gather(shard(0), shard(1))
    await until(lambda: "/bridge is registered" in bots[0].log)
    assert [route for _, route in discord.requests].count("PUT /applications/900/commands") == 1
    tables = [await stage.deal(1, SHARD_0, timer=120), await stage.deal(2, SHARD_1, timer=120)]
    for bot in bots:
        assert await bot.stop(signal.SIGTERM) == 0

    discord.requests.clear()
    alone = await shard(1)
    await stage.changed(tables[1])
    await stage.command(1, 3, "me", guild_id=SHARD_1)
    await alone.stop(signal.SIGTERM)
    assert discord.screen(tables[0].id).text == tables[0].text
    assert [route.split()[0] for _, route in discord.requests].count("PATCH") == 1
    removed = "SELECT 1 FROM places WHERE erase_at IS NOT NULL"
    assert not await query(stage.folder, removed, postgres_url)


async def test_overlapping_processes_apply_each_move_and_time_out_once(stage, postgres_url):
    await stage.bot(DATABASE_URL=postgres_url)
    table = await stage.deal()
    await stage.bot(DATABASE_URL=postgres_url)
    presses, flips = [], []
    while len(flips) < 8:  # Either may draw an older state, and then a press only redraws it.
        presses.append(await stage.answer(stage.flip(stage.discord.screen(table.id))))
        await stage.settle()
        before, flips = flips, await moves(stage.folder, postgres_url)
        assert flips in (before, [*before, "flip"])
    assert not any("Sorry" in words for sent in presses for words in sent.whispers)

    timed = await stage.deal(2, timer=5)
    await until(lambda: "⏰" in stage.discord.screen(timed.id))
    await until(lambda: 1 in stage.discord.pinged(2))  # The next turn is well under way.
    assert (await moves(stage.folder, postgres_url))[8:] == ["timeout"]
    assert sum(screen.is_panel for screen in stage.discord.channel(2)) == 1


async def test_a_database_outage_costs_only_the_presses_made_during_it(stage, postgres_url):
    bot = await stage.bot(DATABASE_URL=postgres_url)
    table = await stage.deal()
    name = urlsplit(postgres_url).path[1:]
    admin = await asyncpg.connect(postgres_url, database="postgres")
    # What a client sees of a restart, without restarting the server under the other tests.
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await admin.execute(
        "SELECT pg_terminate_backend(pid, 1000) FROM pg_stat_activity WHERE datname = $1", name
    )
    assert "Sorry" in (await stage.press(table.active, table, "Flip")).whispers[0]
    bot.expected_errors = 1
    await admin.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await admin.close()
    assert not (await stage.shown(stage.flip(table))).whispers
    assert await moves(stage.folder, postgres_url) == ["flip"]


async def test_a_backup_taken_during_play_restores(stage):
    bot = await stage.bot()
    kept = await stage.deal(1)
    await stage.deal(2, players=(3, 4, 5))
    await stage.flip(kept)
    kept = await stage.changed(kept)

    async def keep_writing():
        while True:
            for name in ("leave", "join"):
                await stage.answer(stage.discord.command(5, 2, name))
                await asyncio.sleep(0.11)  # The pace of a thumb.

    writing = asyncio.create_task(keep_writing())
    backup = await stage.launch((sys.executable, "-m", "bot", "backup", "copy.db"))
    assert await backup.exit_status() == 0
    assert writing.cancel()
    code, output = await typed(stage, "restore", "copy.db")
    assert code == 1 and "Stop it first" in output
    await stage.shown(stage.flip(kept))
    await bot.stop(signal.SIGKILL)

    assert (await typed(stage, "restore", "copy.db"))[0] == 0
    assert (await moves(stage.folder)).count("flip") == 1
    await stage.bot()
    assert not (await stage.shown(stage.flip(kept))).whispers
    await stage.changed(kept)
    assert (await moves(stage.folder)).count("flip") == 2


async def test_games_play_through_pgbouncer(stage, postgres_url):
    async def play(channel):
        table = await stage.deal(channel)
        for _ in range(4):
            assert not (await stage.shown(stage.flip(table))).whispers
            table = await stage.changed(table)

    async with pgbouncer(postgres_url) as url:
        await stage.bot(DATABASE_URL=url)
        await asyncio.gather(*map(play, range(1, 7)))
        assert (await typed(stage, "doctor", DATABASE_URL=url))[0] == 0
    assert len(await moves(stage.folder, postgres_url)) == 24
