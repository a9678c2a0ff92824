"""Presses, posts, timers and reminders that meet at one table, with slow and lost answers."""

import asyncio
import re
import signal

import pytest

from tests.support.guessers import CARDS, EVERYONE, guessing_crowd
from tests.support.standin.process import until
from tests.support.standin.server import Fault
from tests.support.stored import moves

pytestmark = pytest.mark.long

CALLBACK = "POST /interactions/*"
NEVER = 600
LOST = {"an error": {"status": 503, "applied": True}, "a broken line": {"answer_lost": True}}


def live_copies(discord, channel=1):
    return [screen for screen in discord.channel(channel) if screen.active]


def reminders(discord, channel=1):
    return [screen for screen in discord.channel(channel) if not screen.is_panel]


async def moved_down(stage, old, channel=1):
    """Returns the new copy, once the old one says so and a time-out has been drawn on it."""
    await stage.shows(old.id, "moved")
    *_, new = (screen for screen in stage.discord.channel(channel) if screen.is_panel)
    await stage.shows(new.id, "Time's up")
    assert [screen.id for screen in live_copies(stage.discord, channel)] == [new.id]
    return new


async def losing_the_first_answers(stage, how):
    """To the bot's own post in channel 1, and to a follow-up in the private chat 2."""
    discord = stage.discord
    await stage.bot()
    discord.declare(2, "group_dm")
    discord.faults += [
        Fault("POST /channels/1/messages", **LOST[how]),
        Fault("POST /webhooks/*", **LOST[how]),
    ]
    return discord


async def test_a_table_moves_down_while_a_press_on_the_old_copy_waits_to_edit(stage):
    discord = stage.discord
    await stage.bot()
    old = await stage.deal(timer=5)
    discord.faults.append(slow := Fault(CALLBACK, delay=1.2))
    await stage.flip(old)
    await until(lambda: not slow.times)
    discord.faults.append(posting := Fault(CALLBACK, held=0.2))
    await discord.command(1, 1, "table")
    await until(lambda: not posting.times)
    await discord.press(3, old.id, old.button("Join"))
    assert "user3" in await stage.shows((await moved_down(stage, old)).id, "user3")


async def test_a_press_on_the_old_copy_that_lands_after_the_move_down_revives_nothing(stage):
    discord = stage.discord
    await stage.bot()
    old = await stage.deal(timer=5)
    discord.faults.append(slow := Fault(CALLBACK, held=1.2))
    press = await stage.flip(old)
    await until(lambda: not slow.times)
    await stage.command(1, 1, "table")
    await until(press.answered.is_set)
    await moved_down(stage, old)


async def test_a_kill_just_after_a_post_leaves_the_new_copy_live_and_retires_the_old(stage):
    discord = stage.discord
    bot = await stage.bot()
    discord.declare(2, "group_dm")
    answered, unanswerable, deleted = [await stage.deal(n, timer=5) for n in (1, 2, 3)]
    await discord.delete_message(deleted.id)
    discord.faults += [Fault(CALLBACK, delay=NEVER, times=2), Fault("POST /ch*/3/*", delay=NEVER)]
    for channel in (1, 2):
        await stage.command(1, channel, "table")
    await stage.command(1, 3, "rules")
    await until(lambda: live_copies(discord, 3))
    await bot.stop(signal.SIGKILL)

    await stage.bot()
    await asyncio.gather(moved_down(stage, answered, 1), moved_down(stage, unanswerable, 2))
    await until(lambda: ["Time's up" in copy for copy in live_copies(discord, 3)] == [True])


async def test_a_slow_opening_and_another_command_make_one_table(stage):
    discord = stage.discord
    await stage.bot()
    discord.faults.append(slow := Fault(CALLBACK, held=0.5))
    opening = await discord.command(1, 1, "start", variant="solo")
    await until(lambda: not slow.times)
    await stage.command(2, 1, "rules")
    await until(opening.answered.is_set)
    await stage.command(1, 1, "stop")
    await stage.shows(opening.message_id, "Stopped")
    assert len(discord.channel(1)) == 1


async def test_a_kill_between_a_move_and_its_answer_leaves_a_token_to_draw_with(stage):
    discord = stage.discord
    bot = await stage.bot()
    discord.declare(1, "group_dm")
    table = await stage.deal()
    discord.faults.append(unsent := Fault(CALLBACK, held=NEVER))
    await stage.flip(table)
    await until(lambda: not unsent.times)
    await bot.stop(signal.SIGKILL)
    await stage.bot()
    await stage.changed(table)


@pytest.mark.parametrize("how", LOST)
async def test_a_post_whose_answer_is_lost_makes_one_table(stage, how):
    discord = await losing_the_first_answers(stage, how)
    for channel in (1, 2):
        await discord.delete_message((await stage.deal(channel)).id)
        await stage.command(1, channel, "rules")
    discord.faults.append(Fault(CALLBACK, **LOST[how]))
    await stage.command(1, 3, "start", variant="solo")

    for channel in (1, 2, 3):
        await until(lambda channel=channel: live_copies(discord, channel))
    await until(lambda: sum("POST /channels/1/" in route for _, route in discord.requests) == 2)
    for channel in (1, 2, 3):
        await stage.command(1, channel, "stop")
        await until(lambda channel=channel: not live_copies(discord, channel))
    assert len(discord.channel(1)) == len(discord.channel(3)) == 1
    assert [screen.text for screen in discord.channel(2) if not screen.over] == ["🌉 …"]


@pytest.mark.parametrize("how", LOST)
async def test_a_reminder_whose_answer_is_lost_pings_once_and_is_deleted(stage, how):
    discord = await losing_the_first_answers(stage, how)
    tables = [await stage.deal(channel, timer=5) for channel in (1, 2)]
    await until(lambda: discord.pinged(1))
    [first] = reminders(discord)
    for channel, table in enumerate(tables, 1):
        await stage.turn_of(1, table)
        assert discord.pinged(channel).count(2) == 1
    await until(lambda: first.id not in discord.messages)


async def test_a_reminder_that_a_kill_hid_is_deleted_though_its_turn_is_over(stage):
    discord = stage.discord
    bot = await stage.bot()
    discord.faults.append(Fault("POST /channels/1/messages", delay=NEVER))
    table = await stage.deal(timer=5)
    await until(lambda: reminders(discord))
    await stage.command(1, 1, "stop")
    await stage.shows(table.id, "Stopped")
    await bot.stop(signal.SIGKILL)
    await stage.bot()
    await until(lambda: not reminders(discord))
    assert discord.pinged(1) == [2]


async def test_an_edit_that_lands_after_it_was_given_up_is_drawn_over(stage):
    discord = stage.discord
    await stage.bot()
    table = await stage.deal()
    discord.faults.append(late := Fault("PATCH /webhooks/*", held=12))
    await stage.command(3, 1, "join")
    await until(lambda: not late.times)
    await stage.command(4, 1, "join")
    await stage.shows(table.id, "user4")
    await until(lambda: "user4" not in discord.screen(table.id))
    await stage.shows(table.id, "user4")


async def test_nineteen_guessers_cost_few_uploads_and_bring_back_no_earlier_card(stage):
    discord = stage.discord
    await stage.bot()
    table = await stage.deal(players=EVERYONE)
    seen = await guessing_crowd(discord, table, 0.6)
    guess = discord.screen(table.id).button("0")
    await stage.answer(discord.press(99, table.id, guess))
    await stage.shows(table.id, "`0` user99")
    assert len(seen) == len(set(seen)) == CARDS + 1
    assert discord.uploads <= 30 and discord.channel_429s <= 10


async def test_no_draw_uses_a_token_before_its_press_is_answered(stage):
    discord = stage.discord
    await stage.bot()
    table = await stage.deal(guesses=True)
    discord.faults.append(slow := Fault(CALLBACK, held=1))
    guess = await discord.press(1, table.id, table.button("1–2"))
    await until(lambda: not slow.times)
    await stage.command(3, 1, "join")
    await stage.shows(table.id, "user3")
    await until(guess.answered.is_set)
    assert not discord.refusals


async def test_with_every_request_forbidden_presses_log_no_traceback_and_try_little(stage):
    discord = stage.discord
    bot = await stage.bot()
    table = await stage.deal()
    discord.faults.append(forbidden := Fault("*", 403, code=50013, times=10_000))
    for user in range(3, 13):
        for label in ("Join", "Flip", "More"):
            sent = await discord.press(user, table.id, table.button(label))
            await until(lambda sent=sent: any(sent.token in r for _, r in discord.refusals))
    await until(lambda: "could not be drawn" in bot.log)
    forbidden.times = 0
    await stage.flip(table)
    await stage.shows(table.id, "👉 **user3**")
    assert "user12" in stage.opened_by(await stage.press(1, table, "More"))
    assert "Traceback" not in bot.log and len(discord.refusals) < 30 * 5


@pytest.mark.parametrize("how", ["frozen", "suspended"])
async def test_time_in_which_the_bot_stood_still_is_given_back(stage, how):
    """A suspended machine's monotonic clock stops too, so only its wall clock jumps."""
    bot = await stage.bot()
    table = await stage.deal(timer=6)
    countdown = re.search(r"<t:\d+:R>", table.text)[0]
    await bot.freeze(4.5) if how == "frozen" else bot.step_clock(4.5)
    await until(lambda: countdown not in stage.discord.screen(table.id))
    assert await moves(stage.folder) == []
    await stage.shows(table.id, "Time's up")
