"""Every game that a release stored is rewritten once, and then reads as it did before.

`released/as_read.json` is what the last code to read the old formats made of each fixture. Never
edit it.
"""

import json
import logging
import sqlite3
import time
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from typing import get_args

import msgspec
import pytest

from bot.client import create_bot
from bot.ops.databases import open_database
from bot.stats import boards
from bot.store import games, migrations
from bot.store.migrations import one_format
from bot.store.saving import NoSuchGame
from bot.tables import endings
from bot.tables.messages import Messages, Token
from tests.support.stored import query
from tests.support.upgrading import install

TESTS = Path(__file__).parents[1]
AS_READ = json.loads((TESTS / "released/as_read.json").read_bytes())
FIRST = TESTS / "released/posted.sqlite"


@pytest.fixture(autouse=True)
def released_cogs(install_cog):
    for path in TESTS.glob("released/0.*/*.py"):
        install_cog(path.stem, path.read_text("utf-8"))


@pytest.fixture
def edited(tmp_path):
    """A copy of a fixture, after these statements."""

    def edited(fixture, *statements):
        copy = tmp_path / "edited.sqlite"
        copy.write_bytes(fixture.read_bytes())
        with closing(sqlite3.connect(copy)) as connection, connection:
            for statement in statements:
                connection.execute(statement)
        return copy

    return edited


async def read_all(config, db):
    tables, found = create_bot(config, db).app.tables, {"games": {}, "boards": {}}
    for (game_id,) in await db.read("SELECT id FROM games"):
        table = await tables.get(game_id)
        found["games"][game_id] = facts = [table.live, [seat.name for seat in table.present]]
        if table.game:
            log = endings.entries(table, await games.log(db, game_id))
            facts += [table.state.taken, [entry.owed for entry in table.state.news]]
            facts += [[entry.owed for entry in log if entry.owed]]
        if table.game and not table.live:
            record = sha256(endings.record(table, log).encode()).hexdigest()[:16]
            facts += [endings.is_decided(table), record]
    [(place_id,)] = await db.read("SELECT DISTINCT place_id FROM results")
    scope = boards.Scope(place_id)
    for ranking in get_args(boards.Ranking):
        found["boards"][ranking] = await boards.leaderboard(db, scope, ranking)
    takers = [standing.user_id for standing in found["boards"]["sips"]]
    found["boards"]["taken"] = await boards.amounts(db, scope, takers)
    return json.loads(msgspec.json.encode(found))


@pytest.mark.parametrize("fixture", AS_READ)
async def test_its_boards_logs_and_records_are_as_they_were(config, fixture, monkeypatch):
    monkeypatch.setattr(one_format, "GAMES_AT_ONCE", 4)
    await install(TESTS / fixture, config.database_path, config.database_url)
    async with open_database(config) as db:
        assert await read_all(config, db) == AS_READ[fixture]
        assert not await db.read("SELECT 1 FROM games WHERE token > '' OR state LIKE '%format%'")


async def test_games_of_0_1_that_later_releases_never_loaded_are_rewritten_too(config, edited):
    """Those releases ran their scripts, and left each game's JSON alone until it was needed."""
    path = edited(FIRST)
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("".join(migrations.scripts()[1:3]) + "PRAGMA user_version = 3")
    await install(path, config.database_path, config.database_url)
    async with open_database(config) as db:
        assert await read_all(config, db) == AS_READ["released/posted.sqlite"]


@pytest.mark.parametrize(("moves", "counts"), [(0, True), (1, False)])
async def test_only_under_0_1_was_an_early_forfeit_a_win(config, edited, moves, counts):
    forfeited = (
        "UPDATE games SET live = 0, state = json_set(state, '$.game.ending', "
        f"""json('{{"event":"ended","outcome":"forfeit","winner":0}}'), '$.moves', {moves}) """
        "WHERE json_extract(state, '$.variant_key') = 'diamond' AND state LIKE '%tallies%'"
    )
    path = edited(TESTS / "store/fixtures/schema-2.sqlite", forfeited)
    await install(path, config.database_path, config.database_url)
    async with open_database(config) as db:
        [(game_id,)] = await db.read("SELECT id FROM games WHERE state LIKE '%forfeit%'")
        table = await create_bot(config, db).app.tables.get(game_id)
    assert endings.is_decided(table) == counts


async def test_a_running_game_of_0_1_is_worded_within_the_limit_that_is_left(config, edited):
    """Ana has been dealt 3 in one game, and 1 in another."""
    ana = "(SELECT MIN(user_id) FROM players WHERE name = 'ana')"
    path = edited(
        FIRST,
        f"INSERT INTO preferences (user_id, sip_limit) VALUES ({ana}, 2)",
        "UPDATE results SET ended_at = 0",
    )
    await install(path, config.database_path, config.database_url)
    async with open_database(config) as db:
        tonight = f"SELECT unit, SUM(amount) FROM penalties WHERE user_id = {ana} AND dealt_at > ?"
        taken = dict(await db.read(f"{tonight} GROUP BY unit", time.time() - 3600))
    assert taken == {"sips": 2, "points": 2}


async def test_everyone_at_a_game_of_0_1_was_dealt_in(config):
    await install(FIRST, config.database_path, config.database_url)
    async with open_database(config) as db:
        tables = create_bot(config, db).app.tables
        found = [await tables.get(game_id) for (game_id,) in await db.read("SELECT id FROM games")]
    dealt = [table for table in found if table.game]
    assert any(not tally.has_played for table in dealt for tally in table.game.tallies)
    assert all(len(endings.dealt_in(table)) == len(table.game.tallies) for table in dealt)


async def test_what_delivery_kept_is_one_value_whose_tokens_go_with_the_game(config, edited):
    path = edited(
        TESTS / "store/fixtures/schema-3.sqlite",
        "UPDATE games SET token = 'abc', token_at = 1.5, token_original = 0, reminder_id = 7, "
        """pending_messages = '{"posts":{"9":null}}', state = json_patch(state, """
        """'{"text_only":true,"names_hidden_in":0,"token_only":true,"reminder_for":4}')""",
    )
    lasting = {"text_only": True, "names_hidden_in": 0, "token_only": True}
    passing = {"token": Token("abc", 1.5, False), "reminder_id": 7, "reminder_for": 4}
    await install(path, config.database_path, config.database_url)
    async with open_database(config) as db:
        tables = create_bot(config, db).app.tables
        [(game_id,)] = await db.read("SELECT MIN(id) FROM games WHERE live = 0")
        assert (await tables.get(game_id)).messages == Messages(
            **lasting, **passing, posts={9: None}
        )
        await tables.put_away(game_id)
        assert (await tables.get(game_id)).messages == Messages(**lasting)


async def test_a_damaged_game_stays_as_it_is_and_holds_up_no_other(config, edited):
    first = "(SELECT MIN(id) FROM games)"
    path = edited(FIRST, f"UPDATE games SET state = '{{broken' WHERE id = {first}")
    await install(path, config.database_path, config.database_url)
    async with open_database(config) as db:
        tables = create_bot(config, db).app.tables
        (damaged, state), *others = await db.read("SELECT id, state FROM games ORDER BY id")
        with pytest.raises(NoSuchGame):
            await tables.get(damaged)
        assert state == "{broken" and len([await tables.get(each) for each, _ in others]) == 14


async def test_it_reports_its_progress_and_a_failure_half_way_leaves_no_trace(config, caplog):
    async def stored():
        selects = (f"SELECT * FROM {table} ORDER BY 1, 2" for table in ("games", "moves"))
        return [await query(config.database_path.parent, s, config.database_url) for s in selects]

    def power_cut(record):
        if record.getMessage() == "Upgraded 8 of 15 games":
            raise KeyError("power cut")
        return True

    await install(FIRST, config.database_path, config.database_url)
    before = await stored()
    with pytest.MonkeyPatch.context() as patch, caplog.at_level(logging.INFO, "bot"):
        patch.setattr(one_format, "GAMES_AT_ONCE", 2)
        patch.setattr(one_format, "GAMES_BETWEEN_REPORTS", 4)
        patch.setattr(one_format.log, "filters", [power_cut])
        with pytest.raises(KeyError, match="power cut"):
            await open_database(config).__aenter__()
    assert "Upgraded 4 of 15 games" in caplog.text and await stored() == before
    async with open_database(config) as db:
        assert await read_all(config, db) == AS_READ["released/posted.sqlite"]
