"""Discord and the disk misbehaving, one thing at a time. Races are in test_faults.py."""

import asyncio
import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from bot.rules.line import LineRules
from bot.store.database import StorageError, try_saving
from tests.support.mishaps import cut_off, live_games, move_to_a_thread, move_where_the_bot_lacks

FULL = "CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
EDIT = ("PATCH", "*/messages/*")
CALLBACK = ("POST", "/interactions/*")


@pytest.mark.parametrize("prompt", ["timer", "flip", "start", "rules"])
async def test_a_deleted_table_is_posted_again(party, prompt):
    before = await party.deal(party.ana, party.ben)
    party.env.backend.delete_message(party.channel.id, before.id)
    await (party.wait(30) if prompt == "timer" else party.command(party.ana, prompt))
    assert party.table.headline == before.headline and party.table.id != before.id
    assert "🏆" in await party.finish()


@pytest.mark.parametrize("fate", ["deleted", "parent deleted"])
async def test_a_deleted_thread_ends_its_game(party, fate):
    parent = party.env.bot.get_channel(party.channel.id)
    thread = await move_to_a_thread(party)
    await party.deal(party.ana, party.ben)
    await (thread if fate == "deleted" else parent).delete()
    requests = len(party.env.http_requests)
    await party.wait(3600)
    assert await live_games(party) == 0 and len(party.env.http_requests) == requests


@pytest.mark.parametrize(
    ("status", "code"), [(403, 50001), (403, 50013), (404, 10003), (400, 50083), (503, 0)]
)
async def test_a_table_that_stays_out_of_reach_ends_and_nobody_pays(party, status, code):
    await party.deal(party.ana, party.ben, variant="speed", cards="K")
    await party.move("Flip")
    cut_off(party, status, code)
    requests = len(party.env.http_requests)
    await party.wait(14 * 60)
    assert await live_games(party) == (code != 10003)
    await party.wait(3600)
    assert await party.db.read("SELECT live, messages LIKE '%secret%' FROM games") == [(0, 0)]
    assert await party.db.read("SELECT won, sips FROM results ORDER BY seat") == [(0, 0), (0, 3)]
    assert len(party.env.http_requests) - requests < (400 if status == 503 else 75)


@pytest.mark.parametrize("denied", ["send_messages", "view_channel"])
async def test_a_game_runs_where_the_bot_may_not_post(party, denied):
    move_where_the_bot_lacks(party, denied)
    await party.deal(party.ana, party.ben, variant="speed")
    await party.wait(10)
    assert len(party.reminders) == 1
    await party.wait(20)
    assert "Time's up" in party.table and not party.reminders
    assert not [r for r in party.env.http_requests if r.path.startswith("/channels")]


async def test_without_attach_files_the_game_is_in_text(party):
    move_where_the_bot_lacks(party, "attach_files")
    assert "Attach Files" in await party.command(party.ana, "start", variant="solo")
    assert "Flip" in party.table.labels and not party.table.has_picture


@pytest.mark.parametrize(("status", "code"), [(400, 50035), (413, 40005)])
async def test_a_rejected_picture_is_logged_and_costs_only_that_one(party, caplog, status, code):
    await party.deal(party.ana, party.ben, cards="nn")
    party.env.inject_error(*CALLBACK, status=status, code=code, message="Bad gallery")
    table = await party.move("Flip")
    assert "9 cards to go" in table and not table.has_picture
    assert f"code {code}: 'Bad gallery'" in caplog.text
    assert (await party.move("Flip")).has_picture


async def test_a_table_that_could_not_be_drawn_catches_up(party):
    await party.deal(party.ana, party.ben, cards="n")
    party.env.inject_error(*EDIT, status=503, times=4)
    await party.command(party.ben, "flip")
    assert "10 cards to go" in party.table
    await party.wait(7)
    assert "9 cards to go" in party.table


async def test_a_rejected_answer_leaves_the_move_standing_and_drawn(party):
    await party.deal(party.ana, party.ben, cards="n", timer=60)
    party.env.inject_error(*CALLBACK, status=400, code=50035)
    await party.press(party.ben, "Flip")
    assert "9 cards to go" in party.table


@pytest.mark.parametrize("by_button", [True, False])
async def test_a_locked_database_refuses_the_move_and_recovers(party, logged_errors, by_button):
    before = await party.deal(party.ana, party.ben, cards="n")
    with closing(sqlite3.connect(party.config.database_path)) as other:
        other.execute("BEGIN IMMEDIATE")
        flip = party.press(party.ben, "Flip") if by_button else party.command(party.ben, "flip")
        answer = await flip
    error, reference = logged_errors.pop(), re.search(r"Reference: `(\w{8})`", answer.text)[1]
    assert answer.private and "Sorry" in answer and error.exc_info
    assert reference in error.getMessage()
    assert party.table.text == before.text
    assert "9 cards to go" in await party.move("Flip")


async def test_a_full_disk_costs_no_move_and_no_time_out(party, logged_errors):
    await party.deal(party.ana, party.ben, cards="n", timer=10)
    await party.db.write([(FULL, ())])
    assert "Sorry" in await party.press(party.ben, "Flip") and logged_errors.pop()
    await party.wait(60)
    await party.db.write([("DROP TRIGGER full", ())])
    await party.wait(9)
    assert party.active is party.ben and "sip" not in party.table
    await party.wait(10)
    assert "Time's up" in party.table


async def test_the_health_probe_needs_more_room_than_a_winning_move(party):
    wal = Path(f"{party.config.database_path}-wal")
    await party.deal(party.ana, party.ben, cards="nnn", length=3)
    sizes = [wal.stat().st_size]
    for write in (party.move("Run"), try_saving(party.db)):
        await write
        sizes.append(wal.stat().st_size)
    assert party.table.over and 0 < sizes[1] - sizes[0] < sizes[2] - sizes[1]


async def test_a_clock_that_ran_out_during_downtime_starts_again(party):
    await party.deal(party.ana, party.ben, timer=30)
    await party.restart(downtime=3600)
    assert f"<t:{party.env.now().timestamp() + 30:.0f}:R>" in party.table
    await party.wait(29)
    assert party.active is party.ben
    await party.wait(1)
    assert "ben 2" in party.table


async def test_a_clock_does_not_run_out_while_the_gateway_is_down(party):
    await party.deal(party.ana, party.ben, timer=30)
    with party.env._bot_scope():
        party.env.bot.dispatch("disconnect")
    await party.wait(300)
    with party.env._bot_scope():
        party.env.bot.dispatch("resumed")
    await party.wait(29)
    assert party.active is party.ben and "sip" not in party.table
    await party.wait(1)
    assert "ben 2" in party.table


async def test_after_a_long_stop_tables_wake_within_the_bots_own_limit(party):
    for number in range(100):
        party.channel = party.guild.create_text_channel(f"table{number}")
        await party.command(party.member(f"host{number}"), "start")
    before = len(party.env.http_requests)
    await party.restart(downtime=3600)
    counts = []
    for _ in range(4):
        await party.wait(0.9)
        counts.append(len(party.env.http_requests) - before - sum(counts))
    edits = [r for r in party.env.http_requests[before:] if r.method == "PATCH"]
    assert max(counts) <= 50 and len(edits) == 100


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET state = '{broken' WHERE channel_id = ?",
        "UPDATE games SET state = replace(state, 'classic', 'gone') WHERE channel_id = ?",
        "DELETE FROM players WHERE game_id IN (SELECT id FROM games WHERE channel_id = ?)",
    ],
)
async def test_an_unreadable_game_blocks_neither_its_channel_nor_the_others(party, damage):
    broken, fine = party.channel, party.guild.create_text_channel("fine")
    old = await party.deal(party.ana, party.ben)
    party.channel = fine
    await party.deal(party.cy, party.dee, length=3)
    await party.db.write([(damage, (broken.id,))])
    await party.restart()
    party.channel = broken
    assert "Deal" in (await party.command(party.ana, "start")).labels
    assert "can't find that game" in await party.press(party.ben, "Flip", on=old)
    party.channel = fine
    assert "🏆" in await party.finish()


async def test_a_strange_button_is_answered_and_changes_nothing(party):
    home, elsewhere = party.channel, party.guild.create_text_channel("elsewhere")
    foreign = (await party.deal(party.ana, party.ben)).button("Flip")
    party.channel = elsewhere
    table = await party.deal(party.ana, party.ben)
    game = table.button("Flip").split(":")[1]
    versions = await party.db.read("SELECT version FROM games")
    for custom_id in (
        foreign,
        "someone:elses",
        "bridge:",
        "bridge:1:1:flip",
        f"bridge:{10**19 - 1}:1:flip",
        f"bridge:{game}:7:flip",
        f"bridge:{game}:1:explode",
        f"bridge:{game}:1:rule",
        f"bridge:{game}:1:variant",
        f"bridge:{game}:1:log",
        f"bridge:{game}:1.1:log_page",
        "bridge:0:1:board:wins",
        "bridge:0:1:pick_variant:x",
        f"bridge:{game}:1:board:wins:all:*",
        f"bridge:{game}:1:rules",
    ):
        answer = await party.send_id(party.ben, custom_id, table)
        assert answer.private and "Sorry" not in answer, custom_id
    assert await party.db.read("SELECT version FROM games") == versions
    assert party.table.text == table.text
    party.channel = home
    assert "10 cards to go" in party.table


async def test_a_flood_from_one_user_is_refused_until_it_stops(party):
    await party.deal(party.ana, party.ben)
    table = party.channel.last_message
    answers = [await party.cy.click(table, label="Flip") for _ in range(31)]
    assert ["too many" in a.response.content for a in answers] == [False] * 30 + [True]
    assert not (await party.press(party.ben, "Flip")).private
    await party.wait(3)
    assert "not in this game" in await party.press(party.cy, "Flip")


async def test_a_table_reposted_while_the_disk_is_full_is_posted_once(party):
    before = await party.deal(party.ana, party.ben)
    party.env.backend.delete_message(party.channel.id, before.id)
    await party.db.write([(FULL, ())])
    await party.command(party.ana, "rules")
    await party.wait(30)
    await party.db.write([("DROP TRIGGER full", ())])
    await party.wait(10)
    assert [screen.labels for screen in party.messages] == [before.labels]


async def test_a_move_down_that_fails_is_tried_again(party):
    await party.deal(party.ana, party.ben)
    party.env.inject_error(*CALLBACK, status=404, code=10062)
    party.env.inject_error("POST", "/channels/*/messages", status=503)
    party.env.inject_error("POST", "/webhooks/*", status=503, times=2)
    await party.ana.slash(party.channel, "bridge table")
    await party.wait(1)
    assert ["moved" in screen for screen in party.messages] == [True, False]


async def test_a_refused_reminder_comes_as_a_follow_up_and_a_failed_one_delays_nothing(party):
    await party.deal(party.ana, party.ben, party.cy)
    party.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=None)
    await party.wait(30)
    assert [r.stored.ping_user_ids for r in party.reminders] == [[party.ben.id]]
    party.env.inject_error("POST", "/webhooks/*", status=503, times=None)
    await party.wait(60)
    assert party.active is party.cy and not party.reminders
    await party.wait(90)
    assert party.active is party.ana


async def test_nothing_is_redrawn_when_nothing_changed(party):
    await party.deal(party.ana, party.ben, variant="speed")
    requests = len(party.env.http_requests)
    await party.command(party.cy, "rules")
    await party.command(party.cy, "me", pings=False)
    await party.press(party.cy, "Flip")
    await party.wait(19)  # Until its last seconds.
    assert party.reminders
    assert "PATCH" not in [request.method for request in party.env.http_requests[requests:]]


async def test_an_ending_that_a_crash_hid_is_shown_at_the_next_start(party):
    await party.deal(party.ana, party.ben)
    await party.wait(30)
    mend = cut_off(party, 503)
    await party.command(party.ana, "stop")
    assert not party.table.over and party.reminders
    mend()
    await party.restart()
    assert party.table.over and not party.reminders
    await party.restart()
    *_, login, last = party.env.http_requests
    assert "@me" in login.path and (last.method, last.path[-9:]) == ("GET", "/commands")


async def test_a_sync_that_meets_an_outage_is_tried_again(party, caplog):
    def syncs():
        return sum(request.method == "PUT" for request in party.env.http_requests)

    party.config = replace(party.config, dev_guild_id=party.guild.id)
    party.env.inject_error("PUT", "*/commands", status=503)
    await party.restart()
    assert "asked again in a minute" in caplog.text
    before = syncs()
    await party.wait(60)
    assert syncs() == before + 1
    await party.wait(120)
    assert syncs() == before + 1


async def test_a_bug_in_a_variants_timer_ends_its_game_and_counts_it(
    party, logged_errors, monkeypatch
):
    await party.deal(party.ana, party.ben, variant="speed", cards="K")
    await party.move("Flip")
    monkeypatch.setattr(LineRules, "time_out", None)
    await party.wait(30)
    assert logged_errors.pop().exc_info and party.table.over
    assert "ben · **3 sips**" in await party.command(party.ana, "stats", board="sips")


@pytest.mark.parametrize("failing", [2, 3])
async def test_a_database_error_as_the_bot_gets_ready_stops_no_clock(party, monkeypatch, failing):
    await party.deal(party.ana, party.ben, timer=30)
    await party.db.write([("INSERT INTO places (id) VALUES (77)", ())])
    scan, calls = party.db.scan, count(1)

    async def scan_or_fail(*query):
        if next(calls) == failing:
            raise StorageError("disk I/O error")
        return await scan(*query)

    monkeypatch.setattr(type(party.db), "scan", staticmethod(scan_or_fail))
    await party.restart(downtime=60)
    await party.wait(30)
    assert "Time's up" in party.table
    assert await party.db.read("SELECT id FROM places WHERE erase_at IS NOT NULL") == [(77,)]


@pytest.mark.parametrize("by_button", [False, True])
async def test_a_leaderboard_that_is_slow_to_count_is_public_all_the_same(
    party, monkeypatch, by_button
):
    await party.deal(party.ana, party.ben, length=3, cards="nnn")
    await party.move("Run")
    recap = await party.press(party.ana, "Recap")
    scan, counted = party.db.scan, asyncio.Event()

    async def slow_scan(*query):
        await party.env.external_wait(counted.wait(), reason="other leaderboards")
        return await scan(*query)

    monkeypatch.setattr(type(party.db), "scan", staticmethod(slow_scan))
    await (
        party.press(party.cy, "Leaderboard", recap)
        if by_button
        else party.command(party.cy, "stats")
    )
    counted.set()
    await party.wait(1)
    assert "ben · **1**" in party.messages[-1] and party.messages[-2].text == recap.text
