"""A database of every schema version opens whole and plays on, in SQLite or moved to PostgreSQL."""

import asyncio
import re
import shutil
import sys
from collections import Counter

import pytest

from bot.store import migrations
from tests.support.standin.process import until
from tests.support.stored import FIXTURES, query
from tests.support.upgrading import Regulars, install, winner

TABLES = ("places", "preferences", "games", "players", "moves", "results", "penalties")
LEFT_AT = (
    r"# .*(\d (points?|push-ups?) for|hits `Q|calls Red|rides!|Two is for you|Our rule for the 4)"
    "|Give 2 now"
)
VERSIONS = range(1, len(migrations.scripts()) + 1)


@pytest.mark.parametrize("version", VERSIONS)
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
        for table in (*TABLES, *["card_rules"] * (version > 3)):
            rows = f"SELECT * FROM {table} ORDER BY 1, 2, 3"
            assert await query(folder, rows, url) == await query(folder, rows) != []
        again = await stage.launch(command, DATABASE_URL=url)
        assert await again.exit_status() == 1 and "already holds data" in again.log

    await stage.bot(DATABASE_URL=url or "")
    board = await stage.command(1, 1, "stats", guild_id=guild, board="sips")
    assert "ben · **7 points**" in board and "ana · **1 push-up**" in board

    assert len(live) == (11 if version > 3 else 6)
    for _, channel in live:
        [table] = await until(lambda channel=channel: discord.channel(channel))
        assert re.search(LEFT_AT, table.text), table
        [(user,)] = await query(
            folder, f"SELECT MIN(user_id) FROM players WHERE name = '{table.on_turn}'"
        )
        discord.declare(channel, guild_id=guild)
        custom_id, values = table.way_on
        where = user, table.id, custom_id
        await (discord.pick(*where, *values) if values else discord.press(*where))
        await stage.changed(table)

    if has_cups:
        assert "· **1**" in await stage.command(1, 1, "stats", guild_id=guild, board="cups")
        [(channel,)] = await query(
            folder, "SELECT channel_id FROM games WHERE live = 1 AND kind = 'cup'"
        )
        [bracket] = await until(lambda: discord.channel(channel))
        assert "playing: 1" in bracket and "getting ready: 2" in bracket


@pytest.mark.long
@pytest.mark.parametrize("version", VERSIONS[3:])
async def test_its_games_its_cup_and_its_parties_are_played_to_the_end(stage, config, version):
    discord, folder, url = stage.discord, stage.folder, config.database_url
    await install(FIXTURES / f"schema-{version}.sqlite", folder / "bridge.db", url)
    users = dict(await query(folder, "SELECT name, user_id FROM players"))
    live = await query(
        folder, "SELECT kind, place_id, channel_id, parent_channel_id FROM games WHERE live = 1"
    )
    guild, channels = live[0][1], {"table": [], "cup": [], "party": []}
    discord.gateway.guilds, discord.nicknames = [guild], {n: name for name, n in users.items()}
    for kind, _, channel, parent in live:
        thread = {"kind": "thread", "parent_id": parent} if kind == "heat" else {}
        discord.declare(channel, guild_id=guild, **thread)
        channels.get(kind, []).append(channel)
    discord.declare(1, guild_id=guild)
    await stage.bot(DATABASE_URL=url or "")
    regulars = Regulars(stage, users, host="eli")
    titles = await regulars.board(1, "cups")

    async def play(kind):
        return await asyncio.gather(*map(regulars.play, channels[kind]))

    games, [cup], parties = await asyncio.gather(*map(play, channels))

    assert len(games) == 11 and all(map(winner, games)), games
    results = await query(folder, "SELECT DISTINCT variant FROM results WHERE won = 1", url)
    assert len(results) == 9
    champion = re.search(r"(\w+) wins the cup", cup.text)[1]
    assert await regulars.board(1, "cups") == titles + Counter([champion])
    assert len(parties) == 2
    for channel, end in zip(channels["party"], parties, strict=True):
        # The round before the upgrade is not among these endings, and the final is.
        rounds = sum("Game log" in s.labels for s in discord.channel(channel))
        assert "wins the party" in end and f"{rounds} rounds" in end

    cards = await stage.command(users["ana"], 1, "cards")
    assert all(f"Our rule for the {rank} 🎴" in cards for rank in (2, 3, 4, 5))
    assert "Our own card rules · 5-card bridge · Guesses" in await stage.start(users["ana"], 1)
