"""A database of every schema version opens whole and plays on, in SQLite or moved to PostgreSQL."""

import re
import shutil
import sys

import pytest

from bot.store import migrations
from tests.support.standin.process import until
from tests.support.stored import FIXTURES, query

TABLES = ("places", "preferences", "games", "players", "moves", "results", "penalties")


@pytest.mark.parametrize("version", range(1, len(migrations.scripts()) + 1))
async def test_a_stored_database_plays_on(stage, config, version):
    discord, folder, url = stage.discord, stage.folder, config.database_url
    shutil.copy(FIXTURES / f"schema-{version}.sqlite", folder / "bridge.db")
    has_cups = version >= 3
    plain = (
        "kind = 'table'" if version > 3 else "cup IS NULL AND cup_id IS NULL" if has_cups else "1"
    )
    games = f"SELECT * FROM games WHERE live = 1 AND {plain}"
    live = [game[1:3] for game in await query(folder, games)]
    guild = live[0][0]
    discord.gateway.guilds = [guild]

    if url:
        command = (sys.executable, "-m", "bot", "move-to-postgres")
        assert await (await stage.launch(command, DATABASE_URL=url)).exit_status() == 0
        for table in TABLES:
            rows = f"SELECT * FROM {table} ORDER BY 1, 2, 3"
            assert await query(folder, rows, url) == await query(folder, rows) != []
        again = await stage.launch(command, DATABASE_URL=url)
        assert await again.exit_status() == 1 and "already holds data" in again.log

    await stage.bot(DATABASE_URL=url or "")
    board = await stage.command(1, 1, "stats", guild_id=guild, board="sips")
    assert "ben · **7 points**" in board and "ana · **1 push-up**" in board

    assert len(live) == (9 if version > 3 else 6)
    for _, channel in live:
        [table] = await until(lambda channel=channel: discord.channel(channel))
        assert re.search(
            r"\d (points?|push-ups?) for|hits `Q|calls Red|picks ana", table.headline
        ), table
        [(user,)] = await query(
            folder, f"SELECT MIN(user_id) FROM players WHERE name = '{table.on_turn}'"
        )
        await discord.press(user, table.id, table.next_move, guild)
        await stage.changed(table)

    if has_cups:
        assert "· **1**" in await stage.command(1, 1, "stats", guild_id=guild, board="cups")
        [(channel,)] = await query(
            folder, "SELECT channel_id FROM games WHERE live = 1 AND kind = 'cup'"
        )
        [bracket] = await until(lambda: discord.channel(channel))
        assert "playing: 1" in bracket and "getting ready: 2" in bracket
