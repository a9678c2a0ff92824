"""Whole cups on the stand-in, with its rate limits on."""

import asyncio
import re
import signal
from collections import Counter
from functools import partial
from random import Random

import pytest

from tests.support.entrants import Entrants
from tests.support.standin.process import until
from tests.support.standin.server import Fault
from tests.support.stored import query, until_no_rows
from tests.support.terminal import typed

pytestmark = pytest.mark.long
NEW_THREAD, POST = "POST /channels/1/threads", "POST /channels/*/messages"


@pytest.fixture
def discord(stage):
    stage.discord.rate_limits = True
    stage.discord.declare(1)
    return stage.discord


async def check_ending(stage, cup, heats, url=None):
    """Each heat was opened and called once, the title is counted, and nothing is left open."""
    await until(lambda: "wins the cup" in cup.bracket and cup.bracket.has_picture)
    await until_no_rows(stage.folder, "SELECT * FROM unseen_endings", url)
    assert not stage.discord.places.threads(archived=False)
    assert not [screen for screen in cup.screens if "More" in screen.labels]
    stored = await query(stage.folder, "SELECT message_id FROM games WHERE parent_id > 0", url)
    assert len(stored) == heats == sum("Game log" in screen.labels for screen in cup.screens)
    seated = await query(
        stage.folder,
        "SELECT message_id, user_id FROM games JOIN players ON game_id = id "
        "WHERE parent_id > 0 AND seat IS NOT NULL",
        url,
    )
    assert Counter(cup.pings) == Counter(seated)
    champion = int(re.search(r"user(\d+) wins the cup", cup.bracket.text)[1])
    titles = await query(stage.folder, "SELECT user_id FROM results WHERE cups_won > 0", url)
    assert titles == [(champion,)]


@pytest.mark.parametrize(
    ("size", "heats", "options"), [(13, 4, {"length": 3}), (5, 4, {"variant": "diamond"})]
)
async def test_kills_at_every_stage_of_a_cup(
    stage, discord, config, pytestconfig, size, heats, options
):
    url, cup, random = config.database_url, Entrants(discord, size), Random(size)
    await stage.bot(DATABASE_URL=url or "")
    kill_at = partial(stage.kill_at, cup.play, url)
    await cup.sign_up(**options)
    starting = asyncio.create_task(cup.start())
    await kill_at(NEW_THREAD)
    await starting
    await kill_at(POST)
    for _ in range(pytestconfig.getoption("kill_rounds") // 2):
        await kill_at("POST /interactions/*", random.randrange(3))
    await kill_at("PATCH /channels/" + "?" * 19)  # Between rounds, a thread is archived.
    await cup.play()
    await check_ending(stage, cup, heats, url)
    assert len(discord.places.threads()) == (3 if size == 13 else 2)
    assert discord.global_429s == 0


async def test_a_kill_as_each_heat_ends(stage, discord, config):
    url, cup = config.database_url, Entrants(discord, 7)
    bot = await stage.bot(DATABASE_URL=url or "")
    await cup.sign_up(length=3)
    await cup.start()
    for ended in (1, 2, 3):
        await cup.play(lambda n=ended: sum("Game log" in s.labels for s in cup.screens) >= n)
        await bot.stop(signal.SIGKILL)
        bot = await stage.bot(DATABASE_URL=url or "")
    await check_ending(stage, cup, 3, url)


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("voice", "this kind of chat"),
        ("thread", "this kind of chat"),
        ("group_dm", "this kind of chat"),
        ("server_without_app", "not a member of this server"),
    ],
)
async def test_where_there_are_no_threads_heats_take_turns(stage, discord, kind, words):
    discord.declare(1, kind)
    await stage.bot()
    cup = Entrants(discord, 7)
    await cup.sign_up(length=3)
    assert words in cup.bracket
    await cup.start()
    await until(lambda: cup.roll_calls and "to come: 1" in cup.bracket)
    assert words in cup.bracket and len(cup.roll_calls) == 1
    await cup.play()
    await check_ending(stage, cup, 3)
    assert not discord.places.threads()


async def test_a_cup_in_a_group_chat_outlives_its_first_tokens(stage, discord):
    """Each heat ends with tokens that are younger than the bracket's."""
    discord.declare(1, "group_dm")
    bot, cup = await stage.bot(), Entrants(discord, 7)
    await cup.sign_up(length=3)
    await cup.start()
    for name in ("Heat 1", "Heat 2", "Final"):
        await cup.play(lambda name=name: any(name in heat for heat in cup.roll_calls))
        await cup.play(lambda: any(screen.active for screen in cup.screens))
        await stage.settle()
        await until(lambda: not discord.under_way)
        discord.expire_tokens()
        bot.step_clock(300)
    end = await cup.play()
    assert "wins the cup" in end and "Heat 2" in end and discord.channel(1)[-1].id == end.id


async def test_at_the_servers_limit_the_threads_that_it_has_stay_in_use(stage, discord):
    discord.most_open_threads = 1
    await stage.bot()
    cup = Entrants(discord, 9)
    await cup.sign_up(length=3)
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 2 and "as many threads as" in cup.bracket)
    await cup.play()
    await check_ending(stage, cup, 4)


@pytest.mark.parametrize(
    ("fault", "threads", "words"),
    [
        (Fault(NEW_THREAD, answer_lost=True), 2, None),
        (Fault(NEW_THREAD, 503), 2, None),
        (Fault(NEW_THREAD, 503, times=99), 0, "slow to make threads"),
        (Fault(NEW_THREAD, 429, retry_after=280), 0, "slow to make threads"),
        (Fault(NEW_THREAD, 400, 200001), 0, "would not make a thread"),
        (Fault(NEW_THREAD, 403, 50013), 0, "I lack"),
    ],
    ids=["lost answer", "hiccup", "outage", "rate limit", "rejected", "refused"],
)
async def test_it_never_fails_for_want_of_a_thread(stage, discord, fault, threads, words):
    await stage.bot()
    cup = Entrants(discord, 7)
    await cup.sign_up(length=3)
    discord.faults.append(fault)
    await cup.start()
    await until(lambda: cup.roll_calls and (words or "getting ready: 2") in cup.bracket)
    await cup.play()
    await check_ending(stage, cup, 3)
    assert len(discord.places.threads()) == threads


def thread_names(discord):
    return [s.text.split(": ")[1] for s in discord.channel(1) if "started a thread" in s]


async def test_threads_that_the_gateway_lists_late(stage, discord):
    discord.thread_event_delay = 0.3
    await stage.bot()
    cup = Entrants(discord, 8)
    await cup.sign_up(variant="diamond")
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 4 and discord.channel(1)[-1].id == cup.bracket.id)
    assert thread_names(discord) == [f"🏆 Cup table {n}" for n in (1, 2, 3, 4)]


async def test_no_thread_is_made_in_place_of_one_that_is_not_listed_yet(stage, discord):
    discord.thread_event_delay = 14
    await stage.bot()
    cup = Entrants(discord, 4)
    await cup.sign_up(variant="diamond")
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 2)
    assert len(discord.places.threads()) == 1


def limit_the_third_thread(discord, seconds):
    discord.faults += [Fault(NEW_THREAD, times=2), Fault(NEW_THREAD, 429, retry_after=seconds)]


async def test_heats_take_turns_during_a_rate_limit_and_use_threads_after_it(stage, discord):
    await stage.bot()
    cup = Entrants(discord, 10)
    await cup.sign_up(variant="diamond")
    limit_the_third_thread(discord, 25)
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 3 and "slow to make threads" in cup.bracket)
    assert len(discord.places.threads()) == 2
    assert sum("Ready" in screen.labels for screen in discord.channel(1)) == 1
    await until(lambda: len(cup.roll_calls) == 5 and "slow to make" not in cup.bracket)
    assert thread_names(discord) == [f"🏆 Cup table {n}" for n in (1, 2, 3, 4)]
    assert all(discord.channel(thread.channel_id) for thread in discord.places.threads())
    await cup.play()
    await check_ending(stage, cup, 9)


async def test_a_thread_that_comes_after_its_cup_was_stopped_is_archived(stage, discord):
    await stage.bot()
    cup = Entrants(discord, 6)
    await cup.sign_up(variant="diamond")
    limit_the_third_thread(discord, 3)
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 2)
    await stage.command(1, 1, "stop")
    await until(lambda: len(discord.places.threads(archived=True)) == 3)


async def test_a_command_in_a_stopped_cups_thread_leaves_the_next_cup_alone(stage, discord):
    await stage.bot()
    old, cup = Entrants(discord, 4), Entrants(discord, 4)
    await old.sign_up(variant="diamond")
    await old.start()
    await until(lambda: len(old.roll_calls) == 2)
    await stage.command(1, 1, "stop")
    await until_no_rows(stage.folder, "SELECT * FROM unseen_endings")
    [stale, _] = await until(
        lambda: discord.places.threads(archived=True)[1:] and discord.places.threads()
    )

    await cup.sign_up(variant="diamond")
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 2)
    cup.absent = set(map(int, re.findall(r"user(\d+)", cup.roll_calls[1].text)))
    await cup.play(lambda: "✅" in cup.bracket)
    await until_no_rows(stage.folder, "SELECT * FROM unseen_endings")
    await discord.update_thread(stale.channel_id, archived=False)
    await stage.command(1, stale.channel_id, "table")
    await until(lambda: stale.archived)
    await until_no_rows(stage.folder, "SELECT * FROM unseen_endings")
    assert [thread.archived for thread in discord.places.threads()] == [True, True, False, False]


async def test_a_backup_from_mid_cup_plays_on_after_its_threads_were_archived(stage, discord):
    bot, cup = await stage.bot(), Entrants(discord, 7)
    await cup.sign_up(length=3)
    await cup.start()
    await cup.play(lambda: any(screen.active for screen in cup.screens))
    await stage.settle()
    assert (await typed(stage, "backup", "copy.db"))[0] == 0
    await cup.play()
    await check_ending(stage, cup, 3)
    await bot.stop(signal.SIGTERM)
    assert (await typed(stage, "restore", "copy.db"))[0] == 0
    discord.expire_tokens()

    await stage.bot()
    await until(lambda: sum("More" in screen.labels for screen in cup.screens) == 3)
    await until(lambda: len(discord.places.threads(archived=False)) == 2)
    await cup.play(lambda: any("Final" in heat for heat in cup.roll_calls))


async def test_a_thread_that_is_deleted_while_the_bot_is_down(stage, discord):
    bot, cup = await stage.bot(), Entrants(discord, 7)
    await cup.sign_up(length=3)
    await cup.start()
    await until(lambda: len(cup.roll_calls) == 2 and cup.bracket.text.count("](") == 2)
    await until_no_rows(stage.folder, "SELECT id FROM games WHERE message_id IS NULL")
    await bot.stop(signal.SIGKILL)
    await discord.delete_thread(discord.places.threads()[0].channel_id)
    await stage.bot()
    end = await cup.play()
    assert "no winner" in end and "wins the cup" in end


async def test_a_roll_call_that_is_posted_again_pings_nobody(stage, discord):
    await stage.bot()
    cup = Entrants(discord, 4)
    await cup.sign_up()
    await cup.start()
    [first] = await until(lambda: cup.roll_calls)
    await until_no_rows(stage.folder, "SELECT id FROM games WHERE message_id IS NULL")
    await discord.delete_message(first.id)
    await stage.command(1, 1, "me")  # Any command brings back a table.
    [second] = await until(lambda: cup.roll_calls)
    await discord.command(1, 1, "table")
    await until(lambda: cup.roll_calls and cup.roll_calls[0].id > second.id)
    await until(lambda: len(discord.pinged(1)) == 8)
    assert sorted(discord.pinged(1)) == [1, 1, 2, 2, 3, 3, 4, 4], "in its panel, and in plain text"


async def test_two_processes_in_a_deploy_open_no_heat_twice(stage, discord, postgres_url):
    old = await stage.bot(DATABASE_URL=postgres_url)
    cup = Entrants(discord, 9)
    await cup.sign_up(length=3)
    await stage.bot(DATABASE_URL=postgres_url)
    await cup.start()
    await cup.play(lambda: any("Final" in heat for heat in cup.roll_calls))
    await old.stop(signal.SIGTERM)
    await cup.play()
    await check_ending(stage, cup, 4, postgres_url)
