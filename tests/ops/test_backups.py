"""Backups and restores, as an operator makes them."""

import asyncio
import re
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from threading import Event

import pytest

from bot.cli import main
from bot.errors import SetupError
from bot.ops import backup as backups
from bot.ops.backup import Backups
from bot.ops.config import NAMES, Config
from bot.ops.databases import open_database
from bot.store import migrations
from tests.support import terminal
from tests.support.entrants import Entrants
from tests.support.standin.process import until
from tests.support.stored import FIXTURES
from tests.support.upgrading import Regulars

DAY = 24 * 3600
DATABASE = Path("bridge.db")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    shutil.copyfile(FIXTURES / "schema-2.sqlite", DATABASE)


@pytest.fixture
def clock(monkeypatch):
    now = [1_800_000_000]  # 2027-01-15 08:00 UTC
    monkeypatch.setattr(time, "time", lambda: now[0])
    return now


@pytest.fixture
def typed(capsys):
    return lambda *words: (main(list(map(str, words))), "".join(capsys.readouterr()))


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def names(folder="backups"):
    return sorted(path.name for path in Path(folder).glob("*"))


async def test_one_a_day_keeping_the_newest_and_all_that_are_not_its_own(clock, typed, monkeypatch):
    monkeypatch.setattr(backups, "LOOK_SECONDS", 0.01)
    looks, listed = [], Backups.listed
    monkeypatch.setattr(Backups, "listed", lambda self: looks.append(1) or listed(self))
    typed("backup")
    Path("backups/bridge-monday.db").touch()
    Path("backups/.bridge-2027-01-01-000000-daily.db.draft-killed").mkdir()
    job = asyncio.create_task(backups.back_up_daily(Backups.of(Config(backup_keep=2))))
    for day in (15, 16, 17):
        await until(Path(f"backups/bridge-2027-01-{day}-080000-daily.db").exists)
        clock[0] += DAY - 1
        looks.clear()
        await until(lambda: len(looks) > 1)
        clock[0] += day < 17
    job.cancel()
    await until(lambda: len(names()) == 4)
    assert names() == [
        "bridge-2027-01-15-080000-manual.db",
        "bridge-2027-01-16-080000-daily.db",
        "bridge-2027-01-17-080000-daily.db",
        "bridge-monday.db",
    ]
    moves = "SELECT * FROM moves"
    assert sql(Path("backups", names()[2]), moves) == sql(DATABASE, moves) != []


async def test_a_daily_backup_that_fails_is_logged_and_tried_again(logged_errors, monkeypatch):
    monkeypatch.setattr(backups, "RETRY_SECONDS", 0.01)
    Path("backups").touch()
    job = asyncio.create_task(backups.back_up_daily(Backups.of(Config())))
    assert "Set BACKUP_DIR" in (await until(logged_errors.copy))[0].getMessage()
    Path("backups").unlink()
    await until(Backups.of(Config()).listed)
    job.cancel()
    logged_errors.clear()


def test_a_stop_ends_a_backup_and_leaves_nothing(monkeypatch):
    monkeypatch.setattr(backups, "_STEPS_BETWEEN_LOOKS", 10)
    stop = Event()
    stop.set()
    with pytest.raises(SetupError, match="interrupted"):
        Backups.of(Config()).add_daily(stop)
    assert names() == []


@pytest.mark.parametrize("where", ["backups", "."], ids=["in its folder", "failing that, beside"])
async def test_a_backup_comes_before_an_upgrade(clock, where):
    shutil.copyfile(FIXTURES / "schema-1.sqlite", DATABASE)
    if where == ".":
        Path("backups").touch()
    for _ in range(2):
        async with open_database(Config()):
            clock[0] += 1
    [backup] = Path(where).glob("bridge-*.db")
    assert backup.name == "bridge-2027-01-15-080000-schema-1.db"
    assert sql(backup, "PRAGMA user_version") == [(1,)] and sql(backup, "SELECT * FROM servers")


async def test_an_upgrade_that_keeps_failing_pushes_out_no_backup(clock, monkeypatch):
    config, scripts = Config(backup_keep=2), [*migrations.scripts(), "CREATE TABLE broken (;"]
    Backups.of(config).add_daily(Event())
    monkeypatch.setattr(migrations, "scripts", lambda: scripts)
    for _ in range(3):
        clock[0] += 60
        with pytest.raises(SetupError):
            await open_database(config).__aenter__()
    assert [backup.kind for backup in Backups.of(config).listed()] == [
        "daily",
        "schema-2",
    ]


async def test_keeping_none_makes_none():
    shutil.copyfile(FIXTURES / "schema-1.sqlite", DATABASE)
    async with open_database(Config(backup_keep=0)):
        assert not Path("backups").exists()


def test_backup_takes_a_file_or_a_folder_and_overwrites_nothing(clock, typed):
    Path("old").mkdir()
    DATABASE.chmod(0o600)
    assert [typed("backup", target)[0] for target in ("copy.db", "old", "new/")] == [0, 0, 0]
    assert names("old") == names("new") == ["bridge-2027-01-15-080000-manual.db"]
    assert Path("copy.db").stat().st_mode == DATABASE.stat().st_mode
    assert typed("backup", "copy.db") == (1, "copy.db already exists. Choose a new name.\n")
    assert "Cannot write" in typed("backup", "missing/copy.db")[1]
    DATABASE.write_bytes(DATABASE.read_bytes()[:8192] + b"\xaa" * 100_000)
    assert "is damaged" in typed("backup", "bad.db")[1] and not Path("bad.db").exists()
    DATABASE.unlink()
    assert "no database" in typed("backup", "none.db")[1]


def test_restore_keeps_a_damaged_database_and_its_log(clock, typed):
    typed("backup", "copy.db")
    DATABASE.write_text("damaged")
    Path("bridge.db-wal").write_text("its log")
    code, output = typed("restore", "copy.db")
    kept = "bridge-2027-01-15-080000-replaced.db"
    assert code == 0 and kept in output and not Path("bridge.db-wal").exists()
    assert (Path(kept).read_text(), Path(f"{kept}-wal").read_text()) == ("damaged", "its log")
    assert sql(DATABASE, "SELECT * FROM moves") == sql("copy.db", "SELECT * FROM moves") != []
    assert typed("restore", "copy.db")[0] == 0 and Path(kept).read_text() == "damaged"


def test_restore_on_a_new_machine_from_an_older_release(typed, monkeypatch):
    monkeypatch.setenv("DATABASE_PATH", "new/bridge.db")
    code, output = typed("restore", FIXTURES / "schema-1.sqlite")
    assert code == 0 and "kept" not in output and sql("new/bridge.db", "SELECT * FROM servers")


def test_restore_refuses_what_is_no_good_and_changes_nothing(typed):
    before = DATABASE.read_bytes()
    Path("text.db").write_text("not a database, by a long way")
    Path("empty.db").touch()
    Path("cut.db").write_bytes(before[: len(before) // 2])
    Path("newer.db").write_bytes(before)
    sql("newer.db", "PRAGMA user_version = 99")
    sql("other.db", "CREATE TABLE recipes (name)")
    for file, words in {
        "text.db": "not a database",
        "empty.db": "not this bot's",
        "other.db": "not this bot's",
        "cut.db": "cannot be restored",
        "newer.db": "newer release",
        "missing.db": "not a file",
        ".": "not a file",
        "bridge.db": "the database itself",
    }.items():
        code, output = typed("restore", file)
        assert code == 1 and words in output
    assert DATABASE.read_bytes() == before and not list(Path().glob("*replaced*"))


@pytest.mark.long
async def test_a_cup_and_a_party_in_one_backup_both_get_their_champion(stage):
    discord, in_cup, in_party = stage.discord, 1, 2
    DATABASE.unlink()
    discord.declare(in_cup)
    bot, cup = await stage.bot(), Entrants(discord, 7, in_cup)
    regulars = Regulars(stage, {f"user{n}": n for n in range(1, 14)}, host="user11")
    await cup.sign_up(length=3)
    await cup.start()
    await cup.play(lambda: any(screen.active for screen in cup.screens))
    await discord.command(11, in_party, "party")
    [lobby] = await until(lambda: [s for s in discord.channel(in_party) if "Start" in s.labels])
    for user, label in ((12, "Join"), (13, "Join"), (11, "Start")):
        await discord.press(user, lobby.id, lobby.button(label))
        lobby = await stage.changed(lobby)

    def last():
        return discord.channel(in_party)[-1]

    await regulars.play(in_party, lambda: "Go on" in last().labels)
    first_winner = re.search(r"(user\d+) wins round 1", last().text)[1]
    assert (await terminal.typed(stage, "backup", "copy.db"))[0] == 0
    await bot.stop(signal.SIGKILL)
    for file in [*Path().glob("bridge.db*"), *Path().glob(".*in-use*")]:
        file.unlink()
    assert (await terminal.typed(stage, "restore", "copy.db"))[0] == 0
    live = {kind for (kind,) in sql(DATABASE, "SELECT kind FROM games WHERE live = 1")}
    assert live >= {"cup", "heat", "party"}
    discord.expire_tokens()

    await stage.bot()
    bracket, recap = await asyncio.gather(regulars.play(in_cup), regulars.play(in_party))
    champion = re.search(r"(user\d) wins the cup", bracket.text)[1]
    assert await regulars.board(in_cup, "cups") == {champion: 1}
    assert re.search(r"user1\d wins the party", recap.text)
    shown = {who: int(n) for who, n in re.findall(r"(user\d+)\*\* · (\d+) win", recap.text)}
    wins = await regulars.board(in_party, "wins")
    assert first_winner in shown and sum(shown.values()) > 1
    assert shown == {who: wins[who] for who in ("user11", "user12", "user13") if wins[who]}
