"""Discord's limits, its outages and a wrong system clock, against the real process."""

import asyncio
import sys
import time

import pytest

from tests.support.marathon import store_marathon
from tests.support.standin.process import until
from tests.support.standin.server import Fault
from tests.support.stored import moves

pytestmark = pytest.mark.long

# Longer than any test waits, so that whatever it holds up never happens.
DELAYED_SECONDS = 600


async def past_the_deadline(table):
    await until(lambda: time.time() > table.countdown + 1.5)


async def test_a_global_429_holds_up_no_table_and_the_bot_recovers_from_it(stage):
    """It lasts longer than any time limit of ours on a request."""
    discord = stage.discord
    await stage.bot()
    discord.faults.append(Fault("POST /channels/1/*", 429, retry_after=16, is_global=True))
    struck = await stage.deal(1, timer=5, players=range(1, 6))
    await until(lambda: discord.global_429s)
    other = await stage.deal(2, timer=5, players=range(11, 16))
    await stage.turn_of(3, struck)
    await stage.turn_of(13, other)
    assert discord.pinged(2)[:1] == [12] and not discord.pinged(1)
    await until(lambda: discord.pinged(1), 30)
    await until(lambda: any(r.startswith("DELETE /channels/1/") for _, r in discord.requests))
    assert discord.pinged(2) == sorted(discord.pinged(2)) and discord.global_429s == 1


async def test_a_stuck_request_holds_up_neither_a_press_nor_a_time_out(stage):
    discord = stage.discord
    await stage.bot()
    discord.rate_limits, discord.limits.per_token = True, (10, 2)

    async def five_quick_flips_spend_none_of_the_channels_limit():
        table = await stage.deal(1)
        for _ in range(5):
            await stage.command(table.active, 1, "flip")
            table = await stage.changed(table)
        assert (await stage.press(table.active, table, "Flip")).callback_type == 7
        assert not [route for _, route in discord.requests if "/channels/1/" in route]

    async def an_edit_that_waits_out_a_limit_is_left_behind():
        table = await stage.deal(2, players=(3, 4))
        limited = Fault("PATCH /channels/2/*", 429, retry_after=DELAYED_SECONDS)
        discord.faults.append(limited)
        for sent in discord.interactions.in_channel(2):
            sent.lost = True
        await stage.command(9, 2, "skip")
        await until(lambda: not limited.times)
        await stage.answer(discord.press(5, table.id, table.button("Join")))
        assert (await stage.shows(table.id, "user5")).active == 3

    async def a_follow_up_that_hangs_does_not_stop_the_clock():
        discord.declare(3, "group_dm")
        table = await stage.deal(3, players=(6, 7), timer=5)
        [*_, deal] = discord.interactions.in_channel(3)
        hanging = Fault(f"POST /webhooks/*/{deal.token}", 503, delay=DELAYED_SECONDS)
        discord.faults.append(hanging)
        await until(lambda: discord.screen(table.id).countdown != table.countdown)
        assert discord.screen(table.id).active == 6 and not hanging.times

    await asyncio.gather(
        five_quick_flips_spend_none_of_the_channels_limit(),
        an_edit_that_waits_out_a_limit_is_left_behind(),
        a_follow_up_that_hangs_does_not_stop_the_clock(),
    )


async def test_a_token_that_uses_up_its_bucket_delays_the_table_but_no_answer(stage):
    """discord.py sleeps out the rest of the window before it reports the edit that emptied it."""
    discord = stage.discord
    await stage.bot()
    table = await stage.deal()
    discord.rate_limits, discord.limits.per_token = True, (1, 4)
    await stage.command(2, 1, "flip")
    table = await stage.changed(table)
    for user in (3, 4):
        await stage.answer(discord.press(user, table.id, table.button("Join")))
    assert "user3" in await stage.shows(table.id, "user4 joins")
    assert not discord.refusals


async def test_trouble_in_a_place_costs_nobody_a_turn(stage):
    discord = stage.discord
    discord.gateway.guilds.append(shaky := 4 << 22)
    await stage.bot()

    async def assert_turn_given_back(table):
        assert discord.screen(table.id).active == 2
        await until(lambda: discord.screen(table.id).countdown > table.countdown)
        assert "Time's up" not in discord.screen(table.id)
        await stage.turn_of(1, table)

    async def an_unavailable_server():
        discord.declare(1, guild_id=shaky)
        table = await stage.deal(1, timer=5)
        await discord.begin_outage(shaky, requests_fail=False)
        await past_the_deadline(table)
        await discord.end_outage(shaky)
        await assert_turn_given_back(table)

    async def a_locked_thread():
        discord.declare(2, "thread")
        table = await stage.deal(2, timer=5)
        await discord.update_thread(2, locked=True)
        await past_the_deadline(table)
        await discord.update_thread(2, locked=False)
        await assert_turn_given_back(table)

    async def the_cap_on_follow_ups():
        discord.declare(3, "group_dm")
        table = await stage.deal(3, timer=5)
        [*_, deal] = discord.interactions.in_channel(3)
        deal.follow_ups += range(4)
        await stage.turn_of(1, table)
        await stage.turn_of(2, table)
        assert discord.pinged(3) == [2]

    async def a_deleted_table_whose_replacement_would_be_private():
        place = discord.declare(4, "server_without_app")
        table = await stage.deal(4, timer=5)
        place.private_replies = True
        await discord.delete_message(table.id)
        await past_the_deadline(table)
        place.private_replies = False
        await stage.command(1, 4, "table")  # The table's own next try may post a newer copy.
        [*_, shown] = await until(lambda: [each for each in discord.channel(4) if each.active])
        assert shown.active == 2 and "Time's up" not in shown

    await asyncio.gather(
        an_unavailable_server(),
        a_locked_thread(),
        the_cap_on_follow_ups(),
        a_deleted_table_whose_replacement_would_be_private(),
    )


async def test_when_the_system_clock_steps_back_timers_run_and_presses_count(stage):
    bot = await stage.bot()
    timed, other = await stage.deal(1, timer=5), await stage.deal(2, players=(3, 4))

    async def twenty_presses():
        pressing = (stage.press(9, other, "More") for _ in range(20))
        return [words for sent in await asyncio.gather(*pressing) for words in sent.whispers]

    await twenty_presses()
    bot.step_clock(-DELAYED_SECONDS)
    after = await stage.turn_of(1, timed)
    assert after.countdown < time.time() - DELAYED_SECONDS + 60
    assert "too many" not in "".join(await twenty_presses())
    assert await moves(stage.folder) == ["timeout"]


# The bot, with a log that takes as long to write up as the test likes.
SLOW_LOG = """
import pathlib, time, bot.cli, bot.tables.endings as history

def entries(*args, real=history.entries):
    print("Writing up", flush=True)
    while not pathlib.Path("go").exists():
        time.sleep(0.01)
    return real(*args)

history.entries = entries
bot.cli.main([])
"""


async def test_other_tables_play_on_while_a_long_log_is_written_up(stage):
    discord, game_id = stage.discord, store_marathon(stage.folder / "bridge.db", 400)
    bot = await (await stage.launch((sys.executable, "-c", SLOW_LOG))).ready()
    table = await stage.deal(2)
    ending = int(discord.post(1, {})["id"])
    log = await discord.press(1, ending, f"bridge:{game_id}:0:log")
    await until(lambda: "Writing up" in bot.log)
    await stage.press(table.active, table, "Flip")
    (stage.folder / "go").touch()
    assert "Game log" in (await until(log.whispers.copy))[0]
