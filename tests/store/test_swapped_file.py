"""A sync client, an upload or a slip of the hand replaces or deletes the database in use."""

import os
import shutil
import signal

import pytest

from tests.support.standin.process import until
from tests.support.stored import moves
from tests.support.terminal import status_once, typed

pytestmark = pytest.mark.long


def replace_it(folder):
    (folder / "old.db").rename(folder / "bridge.db")


def delete_it(folder):
    (folder / "bridge.db").unlink()


def delete_all_its_files(folder):
    for path in folder.glob("bridge.db*"):
        path.unlink()


async def flips(stage, table, number):
    for _ in range(number):
        await stage.flip(table)
        table = await stage.changed(table)
    return table


async def begin(stage):
    """A bot whose game has two flips, and a copy from before that game."""
    bot = await stage.bot(BACKUP_KEEP="0")
    await typed(stage, "backup", "old.db")
    return bot, await flips(stage, await stage.deal(), 2)


async def assert_plays_on(stage, table, flipped):
    bot = await stage.bot()
    await flips(stage, table, 1)
    assert await bot.stop(signal.SIGTERM) == 0
    assert await moves(stage.folder) == ["flip"] * (flipped + 1)
    assert not list(stage.folder.glob(".in-use*"))
    return bot


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
@pytest.mark.parametrize(
    ("mishap", "said"),
    [(replace_it, "replaced"), (delete_it, "deleted"), (delete_all_its_files, "deleted")],
)
async def test_it_is_put_back_and_games_go_on(stage, mishap, said, stop):
    bot, table = await begin(stage)
    copy = (stage.folder / "old.db").read_bytes()
    mishap(stage.folder)
    table = await flips(stage, table, 2)
    await until(lambda: f"{said} while in use" in bot.log)
    table = await flips(stage, table, 2)
    assert "already running" in (await typed(stage))[1]
    await bot.stop(stop)
    assert "WARNING" not in (await assert_plays_on(stage, table, 6)).log
    kept = [path.read_bytes() for path in stage.folder.glob("*-set-aside.db")]
    assert kept == [copy] * (said == "replaced")


@pytest.mark.parametrize("mishap", [replace_it, delete_it, delete_all_its_files])
async def test_a_bot_that_is_killed_before_it_notices_puts_it_back_at_its_start(stage, mishap):
    bot, table = await begin(stage)
    os.kill(bot.pid, signal.SIGSTOP)
    mishap(stage.folder)
    await bot.stop(signal.SIGKILL)
    assert "has put its own back" in (await assert_plays_on(stage, table, 2)).log


async def test_a_file_that_was_moved_away_after_a_kill_keeps_what_it_had(stage):
    bot, table = await begin(stage)
    await bot.stop(signal.SIGKILL)
    moved = (stage.folder / "bridge.db").rename(stage.folder / "last-season.db")
    had = moved.read_bytes()
    await assert_plays_on(stage, table, 2)
    assert moved.read_bytes() == had


async def test_a_stale_copy_of_the_links_does_not_overrule_the_database(stage):
    """As when a folder is copied to a new host once while the bot runs, and again after."""
    bot, table = await begin(stage)
    copies = {path: path.read_bytes() for path in stage.folder.glob(".in-use*")}
    table = await flips(stage, table, 2)
    await bot.stop(signal.SIGTERM)
    for path, content in copies.items():
        path.write_bytes(content)
    assert copies and "WARNING" not in (await assert_plays_on(stage, table, 4)).log


async def test_after_a_clean_stop_or_by_restore_the_operator_may_replace_it(stage):
    bot, _ = await begin(stage)
    await bot.stop(signal.SIGKILL)
    assert (await typed(stage, "restore", "old.db"))[0] == 0
    bot = await stage.bot()
    await flips(stage, await stage.deal(2), 1)
    await bot.stop(signal.SIGTERM)
    assert await moves(stage.folder) == ["flip"]
    delete_it(stage.folder)
    assert "WARNING" not in (await stage.bot()).log and await moves(stage.folder) == []


async def test_with_its_whole_folder_gone_it_is_written_anew_and_takes_no_more_moves(stage):
    bot, table = await begin(stage)
    os.kill(bot.pid, signal.SIGSTOP)
    for path in stage.folder.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    os.kill(bot.pid, signal.SIGCONT)
    await until(lambda: "Restart it to play on" in bot.log)
    refused = await stage.flip(table)
    await until(lambda: "Sorry" in "".join(refused.whispers))
    assert (await status_once(stage, "restart the bot"))[0] == 1
    bot.expected_errors = 2
    await bot.stop(signal.SIGTERM)
    await assert_plays_on(stage, table, 2)
