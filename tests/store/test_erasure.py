"""Erased data is in none of the database's files, and a restore does not bring it back."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from bot.cli import main
from bot.ops import backup as backups
from bot.ops.config import NAMES, Config
from bot.ops.databases import open_database
from bot.store import games, people, places
from bot.tables.seat import Seat
from tests.support.cups import Cup
from tests.support.standin.process import until
from tests.support.stored import FIXTURES, creation, row


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)


def on_disk(*traces):
    data = b"".join(path.read_bytes() for path in Path().glob("bridge.db*"))
    as_stored = (t.encode() if isinstance(t, str) else t.to_bytes(8) for t in traces)
    return [trace for trace in as_stored if trace in data]


def sql(path, statement, *args):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(statement, args).fetchall()


async def forget(party, who):
    assert "erased" in await party.press(who, "Erase", on=await party.command(who, "forget"))


async def test_no_file_has_a_name_or_an_id_once_the_bot_says_so(party):
    zoe = party.member("Zoltana")
    await party.command(zoe, "me", limit=5)
    await party.deal(zoe, party.ben, length=3)
    await party.command(zoe, "join", guest="Quentin")
    await party.finish()
    assert len(on_disk("Zoltana", "Quentin", zoe.id)) == 3
    await forget(party, zoe)
    assert not on_disk("Zoltana", "Quentin", zoe.id)


async def test_nor_do_the_copies_that_sqlite_left_where_it_moved_rows():
    random, seats = Random(2), {game_id: [] for game_id in range(1, 51)}
    async with open_database(Config()) as db:
        await db.write(each for game_id in seats for each in creation(row(game_id)))
        seating = []
        for _ in range(1500):
            game_id, user_id = random.randrange(1, 51), random.randrange(40)
            seats[game_id].append(Seat(len(seats[game_id]), f"Name{user_id:02}", "person", user_id))
            seating += games.replace_seats(game_id, seats[game_id])
        await db.write(seating)
        for user_id in range(1, 40):
            await people.forget(db, user_id)
        await until(lambda: on_disk(*(f"Name{n:02}" for n in range(40))) == [b"Name00"], 10)


async def test_a_long_read_holds_up_no_move_and_the_log_is_emptied_after_it():
    async with open_database(Config()) as db:
        await db.write(
            [*creation(row(1)), *games.replace_seats(1, [Seat(0, "Zoltana", "person", 7)])]
        )
        with closing(sqlite3.connect("bridge.db")) as backing_up:
            backing_up.executescript("BEGIN; SELECT * FROM players")
            await people.forget(db, 7)
            await db.write(creation(row(2)))
            assert on_disk("Zoltana")
        await until(lambda: not on_disk("Zoltana"))


async def test_a_file_too_large_to_rewrite_during_play_is_rewritten_at_the_stop(monkeypatch):
    monkeypatch.setattr("bot.store.upkeep.REWRITTEN_UP_TO_BYTES", 0)
    async with open_database(Config()) as db:
        await db.write(each for game_id in range(1, 200) for each in creation(row(game_id)))
        await db.write([("DELETE FROM games", ())])
        await people.forget(db, 7)
        assert sql("bridge.db", "PRAGMA freelist_count") != [(0,)]
    assert sql("bridge.db", "PRAGMA freelist_count") == [(0,)]


@pytest.mark.parametrize("played_since", [True, False])
async def test_a_restore_erases_someone_who_never_played_or_else_warns(party, capsys, played_since):
    await party.lobby(party.ana)
    for who in (party.ben, party.cy):
        await party.command(who, "me", limit=5)
    await restored_after_erasing(party, party.ben, joining=party.dee if played_since else None)
    assert ("erased again: 1." if played_since else "may be back") in capsys.readouterr().out
    kept = {user_id for (user_id,) in sql("other/bridge.db", "SELECT user_id FROM preferences")}
    assert kept == ({party.cy.id} if played_since else {party.ben.id, party.cy.id})


async def test_a_place_that_is_erased_leaves_no_trace_either(party):
    await party.deal(party.member("Zoltana"), party.ben, length=3)
    await party.finish()
    await places.set_erasure(party.db, party.guild.id, 1)
    await places.erase_if_due(party.db, party.guild.id, 2)
    assert not on_disk("Zoltana")


@pytest.mark.parametrize("schema", [1, 2, 3])
async def test_a_restore_erases_again_and_keeps_the_backups_schema(capsys, schema):
    backup = FIXTURES / f"schema-{schema}.sqlite"
    shutil.copyfile(backup, "bridge.db")
    everything = (
        "SELECT game_id, seat_id, user_id, name, controller FROM players ORDER BY 1, 2",
        "SELECT game_id, seat, user_id, name, won FROM results ORDER BY 1, 2",
        "SELECT DISTINCT user_id FROM penalties ORDER BY 1",
        "SELECT id, host_id FROM games ORDER BY 1",
        "SELECT * FROM preferences",
    )
    async with open_database(Config()) as db:
        [(ben,)] = await db.read("SELECT DISTINCT user_id FROM players WHERE name = 'ben'")
        await people.forget(db, ben)
        erased = [await db.read(query) for query in everything]

    assert main(["restore", str(backup)]) == 0 and "erased again: 1." in capsys.readouterr().out
    assert sql("bridge.db", "PRAGMA user_version") == [(schema,)]
    assert not sql("bridge.db", "SELECT * FROM players WHERE name = 'ben' OR user_id = ?", ben)
    async with open_database(Config()) as db:
        assert [await db.read(query) for query in everything] == erased


@pytest.mark.parametrize("replaced", ["missing", "damaged", "new"])
async def test_a_restore_says_when_it_cannot_know(capsys, replaced):
    if replaced == "damaged":
        Path("bridge.db").write_text("not a database, by a long way")
    if replaced == "new":
        async with open_database(Config()):
            pass
    assert main(["restore", str(FIXTURES / "schema-3.sqlite")]) == 0
    assert "ask them to use /bridge forget again" in capsys.readouterr().out
    assert main(["restore", str(FIXTURES / "schema-3.sqlite")]) == 0
    assert "erased" not in capsys.readouterr().out


async def test_a_game_that_went_another_way_after_an_earlier_restore_erases_nobody(party, capsys):
    """In each of the two, another person has the second seat."""
    Path("other").mkdir()
    Path(".env").write_text("DATABASE_PATH=other/bridge.db")
    await party.lobby(party.ana)
    lobby = party.table
    backups.copy(party.config.database_path, Path("other/bridge.db").absolute())
    await party.press(party.cy, "Join")
    backups.copy(party.config.database_path, Path("later.db").absolute())
    async with open_database(Config(database_path=Path("other/bridge.db"))) as party.db:
        await party.restart()
        await party.press(party.dee, "Join", on=lobby)
        await party.command(party.dee, "leave")
        await forget(party, party.dee)
        await party.env.bot.app.scheduler.close()
    assert main(["restore", "later.db"]) == 0 and "may be back" in capsys.readouterr().out
    assert sql("other/bridge.db", "SELECT name FROM players ORDER BY 1") == [("ana",), ("cy",)]


async def restored_after_erasing(party, who, joining=None):
    """A database from a backup in which they were still seated."""
    Path("other").mkdir()
    backups.copy(party.config.database_path, Path("before.db").absolute())
    await party.command(who, "leave")
    await forget(party, who)
    if joining:
        await party.press(joining, "Join")
    backups.copy(party.config.database_path, Path("other/bridge.db").absolute())
    Path(".env").write_text("DATABASE_PATH=other/bridge.db")
    assert main(["restore", "before.db"]) == 0
    return open_database(Config(database_path=Path("other/bridge.db")))


@pytest.mark.parametrize(
    "at", ["a lobby", "a lobby of their own", "a game", "their own duel", "a cup"]
)
async def test_whoever_a_restore_erases_leaves_the_table_that_they_were_at(party, at):
    zoe, cup = party.member("Zoltana"), Cup(party)
    cup.host, cup.people = zoe, [zoe, party.ana, party.ben, party.cy]
    if at == "a cup":
        await cup.begin(length=3)
    else:
        options = {"variant": "diamond"} if "duel" in at else {"length": 3}
        await party.lobby(*cup.people[: 1 if "own" in at else 4], **options)
        await party.command(zoe, "join", guest="Quentin")
    if at in ("a game", "their own duel"):
        await party.press(zoe, "Deal")

    async with await restored_after_erasing(party, zoe) as db:
        party.db = db
        await party.restart()
        await party.wait(2)
        shown = "".join(screen.text for screen in party.messages)
        assert "Zoltana" not in shown and "Quentin" not in shown
        if at == "a lobby":
            assert "**ana** (host), **ben**, **cy**\n" in party.table
        elif at == "a game":
            assert "Next: ben, cy\n" in party.table and "🏆" in await party.finish()
        elif at == "a cup":
            await cup.ready(cup.heats[0])
            assert "wins the cup" in await cup.finish()
        else:
            assert party.table.over and "🏆" not in party.table and "forfeit" not in party.table
        await party.env.bot.app.scheduler.close()
