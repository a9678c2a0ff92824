"""Whole parties on the stand-in, with its rate limits on."""

import asyncio
import re
import signal
from contextlib import suppress
from functools import partial
from random import Random

import pytest

from tests.support.standin.process import until
from tests.support.stored import query, until_no_rows
from tests.support.terminal import typed

pytestmark = pytest.mark.long
POST = "POST /channels/*/messages"


class Friends:
    """They press whatever is asked. Their host cuts breaks short, and calls the final."""

    def __init__(self, discord, rounds):
        self.discord, self.rounds, self.patient = discord, rounds, False

    async def begin(self):
        await self.discord.command(1, 1, "party")
        await until(lambda: self.last and "Start" in self.last.labels)
        for user in (2, 3, 4):
            await self.press(user, "Join")
        await until(lambda: "4 of 20" in self.last)
        menu = self.last.menus["Leave games out"]["custom_id"]
        await self.discord.pick(1, self.last.id, menu, "kings", "bus", "speed")
        await until(lambda: "Kings" not in self.last)
        await self.press(1, "Start")

    async def press(self, user, *labels):
        """A bot that is down gives no answer."""
        sent = await self.discord.press(user, self.last.id, self.last.button(*labels))
        with suppress(TimeoutError):
            await asyncio.wait_for(sent.answered.wait(), 3)

    @property
    def last(self):
        return next((s for s in reversed(self.discord.channel(1)) if s.is_panel), None)

    @property
    def endings(self):
        return [screen for screen in self.discord.channel(1) if "Game log" in screen.labels]

    async def step(self):
        labels = self.last.labels
        if self.last.active:
            await self.press(self.last.active, "Take", "Run", "Flip", "Left")
        elif "Final now" in labels and len(self.endings) >= self.rounds:
            await self.press(1, "Final now")
        elif "Go on" in labels and not self.patient:
            await self.press(1, "Go on")
        await asyncio.sleep(0.11)  # No faster than a thumb.

    async def play(self, done=None):
        async with asyncio.timeout(240):
            while not (self.last.over or (done and done())):
                await self.step()
        return self.last


@pytest.fixture
def discord(stage):
    stage.discord.rate_limits = True
    stage.discord.declare(1)
    return stage.discord


async def check_ending(stage, friends, url=None):
    """Each table was dealt and posted once, each win is in the recap, and nothing is left open."""
    await until(lambda: "wins the party" in friends.last and friends.last.has_picture)
    await until_no_rows(stage.folder, "SELECT * FROM unseen_endings", url)
    stored = await query(stage.folder, "SELECT message_id FROM games WHERE parent_id > 0", url)
    assert sorted(stored) == [(screen.id,) for screen in friends.endings]
    assert len(stored) == friends.rounds + 1 and f"{friends.rounds} round" in friends.last
    won = "SELECT user_id, SUM(won) FROM results WHERE won > 0 GROUP BY user_id"
    shown = re.findall(r"user(\d)\*\* · (\d) win", friends.last.text)
    assert {(int(u), int(n)) for u, n in shown} == {*await query(stage.folder, won, url)}
    assert stage.discord.global_429s == 0


async def test_kills_at_every_stage_of_a_party(stage, discord, config, pytestconfig):
    url, friends, random = config.database_url, Friends(discord, rounds=3), Random(1)
    await stage.bot(DATABASE_URL=url or "")
    kill_at = partial(stage.kill_at, friends.play, url)
    await friends.begin()
    await until(lambda: friends.last.active)
    await kill_at(POST)  # The first break.
    await kill_at(POST)  # It is repeated with its nonce, or else the next round is posted.
    for _ in range(pytestconfig.getoption("kill_rounds")):
        await kill_at("POST /interactions/*", random.randrange(4))
    while not friends.last.over:
        await kill_at(POST, 1)
    await check_ending(stage, friends, url)
    assert not [screen for screen in discord.channel(1) if "More" in screen.labels]


async def test_a_kill_as_each_table_ends_and_as_each_break_does(stage, discord, config):
    url, friends = config.database_url, Friends(discord, rounds=2)
    bot = await stage.bot(DATABASE_URL=url or "")
    await friends.begin()

    def dealing():
        return "▶️" in friends.last or friends.last.active

    for ended in (1, 2, 3):
        for done in (dealing, lambda n=ended: len(friends.endings) >= n):
            await friends.play(done)
            await bot.stop(signal.SIGKILL)
            bot = await stage.bot(DATABASE_URL=url or "")
    await check_ending(stage, friends, url)


async def outlive_the_tokens(stage, discord, bot, friends):
    await friends.play(lambda: friends.last.active)
    await stage.settle()
    await until(lambda: not discord.under_way)
    discord.expire_tokens()
    bot.step_clock(300)


@pytest.mark.parametrize("kind", ["group_dm", "server_without_app"])
async def test_on_tokens_alone_it_outlives_every_one_of_them(stage, discord, kind):
    discord.declare(1, kind)
    bot, friends = await stage.bot(), Friends(discord, rounds=2)
    await friends.begin()
    for ended in (1, 2, 3):
        await outlive_the_tokens(stage, discord, bot, friends)
        await friends.play(lambda n=ended: len(friends.endings) >= n)
        friends.patient = ended == 1
    await check_ending(stage, friends)


async def test_on_tokens_alone_a_latecomer_leaves_the_round_last_and_a_stop_is_shown(
    stage, discord
):
    discord.declare(1, "group_dm")
    bot, friends = await stage.bot(), Friends(discord, rounds=2)
    await friends.begin()
    await outlive_the_tokens(stage, discord, bot, friends)
    table = friends.last
    await friends.press(5, "Join")
    await stage.settle()
    assert friends.last.id == table.id
    await stage.press(1, await stage.command(1, 1, "stop"), "Stop the party")
    await until(lambda: "The party is over" in friends.last and "Stopped by user1" in friends.last)
    await stage.shows(table.id, "Stopped by user1")


async def test_a_name_that_automod_refuses_is_on_none_of_its_screens(stage, discord):
    discord.declare(1, "server_without_app")
    await stage.bot()
    friends = Friends(discord, rounds=1)
    await friends.begin()
    await friends.play(lambda: "Go on" in friends.last.labels)
    discord.blocked_words = ("user2",)
    await friends.press(5, "Join")
    await until(lambda: "Player B" in friends.last)
    await stage.press(1, await stage.command(1, 1, "stop"), "Stop the party")
    await until(lambda: "The party is over" in friends.last and "Player B" in friends.last)


async def test_a_backup_from_mid_party_plays_on(stage, discord):
    bot, friends = await stage.bot(), Friends(discord, rounds=2)
    await friends.begin()
    await friends.play(lambda: "Round 2" in friends.last and friends.last.active)
    await stage.settle()
    assert (await typed(stage, "backup", "copy.db"))[0] == 0
    await bot.stop(signal.SIGTERM)
    (stage.folder / "bridge.db").unlink()
    assert (await typed(stage, "restore", "copy.db"))[0] == 0
    await stage.bot()
    await friends.play()
    await check_ending(stage, friends)


async def test_a_party_moves_to_postgres_and_through_a_deploy(stage, discord, postgres_url):
    bot, friends = await stage.bot(), Friends(discord, rounds=3)
    await friends.begin()
    await friends.play(lambda: "Go on" in friends.last.labels)
    await bot.stop(signal.SIGTERM)
    assert (await typed(stage, "move-to-postgres", DATABASE_URL=postgres_url))[0] == 0
    old = await stage.bot(DATABASE_URL=postgres_url)
    await stage.bot(DATABASE_URL=postgres_url)
    await friends.play(lambda: len(friends.endings) >= 3)
    await old.stop(signal.SIGTERM)
    await friends.play()
    await check_ending(stage, friends, postgres_url)
