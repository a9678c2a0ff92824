"""What both databases promise."""

import asyncio

import pytest

from bot.errors import SetupError
from bot.ops.config import Config
from bot.ops.databases import check_database, open_database
from bot.store import games, migrations, people, places
from bot.store.database import Conflict, StorageError
from bot.tables.place import Address, Place
from bot.tables.seat import Seat
from bot.tables.settings import Settings, UsualGame
from tests.support.stored import BIG, creation, row


@pytest.fixture
async def db(config):
    async with open_database(config) as opened:
        yield opened


async def test_a_game_comes_back_as_it_was_stored(db):
    players = (
        Seat(4, "'; DROP TABLE games; -- ? $1 🎴", "guest", BIG, 0),
        Seat(0, "", "bot", None),
    )
    await db.write([*creation(row(BIG)), *games.replace_seats(BIG, players)])
    assert await games.load(db, BIG) == (row(BIG), players)
    assert await games.live_or_unseen(db) == {BIG: Address(Place(BIG), BIG)}
    assert await games.load(db, 1) is None


async def test_a_channel_holds_one_live_game(db):
    await db.write(creation(row(1, channel_id=5)))
    with pytest.raises(Conflict):
        await db.write(creation(row(2, channel_id=5)))
    await games.put_away(db, 1)
    await db.write(creation(row(2, channel_id=5)))
    assert await games.live_in_channel(db, 5) == 2


@pytest.mark.parametrize(("version", "interaction"), [(1, 11), (2, 10)])
async def test_a_move_number_and_an_interaction_are_each_used_once(db, version, interaction):
    await db.write([*creation(row(1)), *games.new_version(row(1, version=1), 10, "first")])
    ending = games.update_columns(row(1, live=0))
    with pytest.raises(Conflict):
        await db.write([ending, *games.new_version(row(1, version=version), interaction, "second")])
    assert await games.progress(db, 1, 10) == (1, True) and list(
        await games.live_or_unseen(db)
    ) == [1]
    assert await games.log(db, 1) == ["first"]


async def test_a_failing_transaction_fails_alone(db):
    writes = [db.write(creation(row(n))) for n in (*range(1, 30), 1, *range(30, 50))]
    writes.insert(
        9, db.write([*creation(row(99)), ("INSERT INTO moves VALUES (?, 0, 0, '')", (98,))])
    )
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert sorted(type(error).__name__ for error in outcomes if error) == [
        "Conflict",
        "StorageError",
    ]
    assert sorted(await games.live_or_unseen(db)) == list(range(1, 50))


async def test_settings_and_preferences_change_one_at_a_time(db):
    await db.write([places.set_settings(Place(1), unit="points", pictures=False)])
    await db.write([places.set_settings(Place(1), idle=30)])
    await people.update_preferences(db, 1, dry=True, pings=False)
    await people.update_preferences(db, 1, limit=5)
    assert await places.settings(db, Place(1)) == Settings("points", False, idle=30)
    assert await places.settings(db, Place(2)) == ("sips", True, UsualGame(), 90, None, 20, ())
    assert await people.preferences(db, [1, 2]) == {1: (True, 5, False, None, 0)}
    assert await people.preferences_of(db, 2) == (False, 0, True, None, 0)


async def test_forgetting_a_person_and_erasing_a_server(db):
    await db.write([*creation(row(1)), *games.replace_seats(1, [Seat(0, "ana", "person", 7)])])
    await people.forget(db, 7)
    assert await games.load(db, 1) == (
        row(1)._replace(host_id=None),
        (Seat(0, "", "erased", None),),
    )
    await places.set_erasure(db, BIG, 100.0)
    await places.erase_if_due(db, BIG, 99.0)
    assert await places.erasure_times(db) == {BIG: 100.0} and await games.load(db, 1)
    await places.erase_if_due(db, BIG, 100.0)
    assert not await places.erasure_times(db) and not await db.read("SELECT 1 FROM players")


async def test_migrations_apply_wholly_or_not_at_all_and_a_newer_schema_is_refused(
    config, monkeypatch
):
    released = migrations.scripts()

    async def open_with(*scripts):
        monkeypatch.setattr(migrations, "scripts", lambda: [*released, *scripts])
        async with open_database(config) as db:
            return await db.read("SELECT * FROM extra")

    with pytest.raises(SetupError):
        await open_with("CREATE TABLE extra (a INTEGER);", "CREATE TABLE broken (;")
    with pytest.raises(StorageError, match="extra"):
        await open_with()
    assert await open_with("CREATE TABLE extra (a INTEGER); -- A comment with no newline") == []
    with pytest.raises(SetupError, match="newer release"):
        await open_with()


async def test_postgres_takes_urls_as_hosts_hand_them_out(postgres_url):
    url = postgres_url.replace("postgresql://", "postgres://").partition("?")[0]
    hosted = Config(database_url=f"{url}?sslmode=prefer&channel_binding=prefer")
    async with open_database(hosted) as db:
        assert await games.live_or_unseen(db) == {}


async def test_a_malformed_url_is_named_without_its_password():
    with pytest.raises(SetupError, match="malformed") as refusal:
        await check_database(Config(database_url="postgres://me:hunter2@127.0.0.1:port/bridge"))
    assert "hunter2" not in str(refusal.value)
