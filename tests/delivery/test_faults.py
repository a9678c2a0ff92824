"""Races and injected faults, against the real process. The stand-in rejects an answer after 3 s."""

import asyncio
import re
import resource
import sqlite3
import sys
import time
from contextlib import closing

import pytest

from tests.support.standin.process import until
from tests.support.standin.server import Fault
from tests.support.stored import moves, query, until_no_rows

pytestmark = pytest.mark.long

CALLBACK = "POST /interactions/*"


async def test_two_simultaneous_starts_make_one_game(stage):
    await stage.bot()
    starts = await asyncio.gather(
        *(stage.shown(stage.discord.command(u, 1, "start")) for u in (1, 2))
    )
    await until(lambda: stage.discord.channel(1))
    assert sorted("already" in "".join(sent.whispers) for sent in starts) == [False, True]
    assert (
        len(stage.discord.channel(1)) == len(await query(stage.folder, "SELECT 1 FROM games")) == 1
    )


async def test_simultaneous_presses_play_one_turn_and_are_all_answered(stage):
    await stage.bot()
    table = await stage.deal()
    presses = [stage.discord.press(user, table.id, table.next_move) for user in (1, 2) * 25]
    sent = await asyncio.gather(*map(stage.answer, presses))
    await until(lambda: stage.discord.screen(table.id).active != 2)
    after = stage.discord.screen(table.id)
    assert not any(press.whispers for press in sent[1::2])
    owed = int(re.fullmatch(r"💥 (\d) sips? for user2", after.headline)[1])
    assert re.search(rf"Total: user2 {owed} sips?\n", after.text)
    assert f"{20 - len(await moves(stage.folder)) + owed} cards to go" in after


async def test_an_interaction_delivered_twice_counts_once(stage):
    await stage.bot()
    table = await stage.deal()
    sent = await stage.flip(table, times=2)
    await stage.changed(table)
    assert await moves(stage.folder) == ["flip"] and not sent.whispers


async def test_whatever_befalls_the_answer_the_move_counts_once_and_the_table_catches_up(stage):
    await stage.bot()
    faults = [
        Fault(CALLBACK, 500),
        Fault(CALLBACK, 502, applied=True),
        Fault(CALLBACK, 429),
        Fault(CALLBACK, 404, code=10062),
        Fault(CALLBACK, 400, code=40060),
        Fault(CALLBACK, 503, times=99),
    ]
    tables = [await stage.deal(channel) for channel in range(1, len(faults) + 1)]
    stage.discord.faults = faults
    for table, fault in zip(tables, faults, strict=True):
        fault.route = f"POST /interactions/{(await stage.flip(table)).id}/*"
    for table in tables:
        await stage.changed(table)
    assert await moves(stage.folder) == ["flip"] * len(faults)
    assert all(fault.times < 1 for fault in faults[:-1]) and faults[-1].times < 99


async def test_a_start_whose_receipt_is_lost_posts_one_table(stage):
    await stage.bot()
    stage.discord.faults.append(Fault(CALLBACK, 502, applied=True))
    sent = await stage.answer(stage.discord.command(1, 1, "start"))
    await until(
        lambda: any(route.startswith("GET /webhooks") for _, route in stage.discord.requests)
    )
    await until_no_rows(stage.folder, "SELECT 1 FROM games WHERE message_id IS NULL")
    assert [screen.id for screen in stage.discord.channel(1)] == [sent.message_id]


async def test_a_stalled_edit_holds_up_neither_the_next_press_nor_another_channel(stage):
    await stage.bot()
    stalled, other = await stage.deal(1), await stage.deal(2)
    stage.discord.faults.append(Fault(CALLBACK, delay=100))
    await stage.flip(stalled)
    stalled = await stage.changed(stalled)
    waiting = await stage.answer(stage.flip(stalled))
    elsewhere = await stage.shown(stage.flip(other))
    await stage.changed(stalled)
    assert not (elsewhere.whispers or waiting.whispers)
    assert await moves(stage.folder) == ["flip"] * 3


async def test_a_press_during_a_gateway_drop_is_applied_once_on_resume(stage):
    await stage.bot()
    table = await stage.deal()
    await stage.discord.gateway.drop()
    await stage.flip(table)
    await stage.changed(table)
    assert stage.discord.gateway.resumes == 1 and await moves(stage.folder) == ["flip"]


async def test_a_time_out_and_a_simultaneous_press_are_settled_once(stage):
    await stage.bot()
    channels = range(1, 10)
    tables = await asyncio.gather(*(stage.deal(channel, timer=5) for channel in channels))
    states = await query(
        stage.folder,
        "SELECT json_extract(state, '$.clock.deadline') FROM games ORDER BY channel_id",
    )

    async def run_out(table, deadline, offset):
        await asyncio.sleep(deadline + offset - time.time())
        await stage.answer(stage.discord.press(2, table.id, table.next_move))
        await until(lambda: stage.discord.screen(table.id).active == 1)
        return stage.discord.screen(table.id)

    offsets = [(n - 6) / 400 for n in channels]
    for after in await asyncio.gather(*map(run_out, tables, (d for (d,) in states), offsets)):
        assert "Before" not in after and re.search(r"Total: user2 \d sips?\n", after.text)


async def test_a_locked_database_apologises_to_every_waiting_press_in_time(stage):
    bot = await stage.bot()
    table = await stage.deal()
    with closing(sqlite3.connect(stage.folder / "bridge.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        presses = await asyncio.gather(*(stage.answer(stage.flip(table)) for _ in range(4)))
        await until(lambda: all("Sorry" in "".join(sent.whispers) for sent in presses))
    bot.expected_errors = 4
    await stage.flip(table)
    await stage.changed(table)
    assert await moves(stage.folder) == ["flip"]


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_disk_with_no_room_refuses_moves_retries_calmly_and_recovers(stage):
    bot = await stage.bot()
    table = await stage.deal(timer=5)
    size = (stage.folder / "bridge.db-wal").stat().st_size
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))
    await until(lambda: "waits for the database" in bot.log)
    since = time.monotonic()
    presses = await asyncio.gather(*(stage.answer(stage.flip(table)) for _ in range(3)))
    await until(lambda: all("Sorry" in "".join(sent.whispers) for sent in presses))
    await stage.settle()
    assert bot.log.count("waits for the database") <= 3 + (time.monotonic() - since) / 5
    bot.expected_errors = 3
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    await stage.flip(table)
    await stage.changed(table)
    assert await moves(stage.folder) == ["flip"]


async def test_a_press_on_a_copy_that_was_not_retired_retires_it(stage):
    await stage.bot()
    old = await stage.deal()
    stage.discord.faults.append(Fault("PATCH *", 400, code=30046, times=2))
    new = await stage.command(1, 1, "table")
    await until(lambda: not stage.discord.faults[0].times)
    await stage.flip(old)
    await stage.changed(new)
    assert "moved" in await stage.changed(old)
