"""Everything at once, and then calm. `--chaos-seeds 50` gives fifty runs."""

import asyncio
import signal
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing, suppress
from random import Random

import pytest

from bot.client import create_bot
from bot.ops.config import Config
from bot.store import saving
from bot.tables.table import Table
from tests.support.decks import VARIANTS
from tests.support.standin.process import until
from tests.support.standin.server import Fault
from tests.support.tabletop import as_screen

pytestmark = pytest.mark.long

CHANNELS = dict(enumerate(VARIANTS, 1))
# Only tokens can draw there. A follow-up whose answer is lost cannot be found, so nobody there
# is reminded.
PRIVATE = 1
ROUNDS, FLIPS, STEPS, SLOWEST = 3, 20, 50, 0.8
# The last round goes on until there has been a gift, a pick in Kings and a call on the bus.
OWN_EVENTS = {"give_or_go": "gift-given", "kings": "player-picked", "bus": "called"}
# The bot, with tables that move down as often as they are asked to.
RESTLESS = "import bot.cli, bot.commands.app as app; app.MOVE_DOWN_SECONDS = 0; bot.cli.main([])"


def pytest_generate_tests(metafunc):
    metafunc.parametrize("seed", range(metafunc.config.getoption("chaos_seeds")))


def players(channel):
    return range(channel * 10, channel * 10 + 4)


class Chaos:
    def __init__(self, discord, seed):
        self.discord, self.random, self.faults = discord, Random(seed), Random(-seed)
        self.seen, self.turns, self.deleted = defaultdict(list), defaultdict(list), set()
        discord.watcher = self.watch

    def watch(self, message_id):
        screen = self.discord.screen(message_id)
        if screen.labels:
            self.seen[int(self.discord.messages[message_id]["channel_id"])].append(screen)
        if screen.on_turn:
            step = next(p["custom_id"] for p in screen.parts if "custom_id" in p).split(":")[2]
            self.turns[message_id].append(int(step.partition(".")[0]))

    def fault(self, route):
        if route.split("/")[1] not in ("interactions", "webhooks", "channels"):
            return None
        seconds = self.faults.uniform(0, SLOWEST)
        kinds = {"held": seconds}, {"delay": seconds}, {"answer_lost": True}, {"status": 503}
        [kind] = self.faults.choices(
            [{}, *kinds, {"status": 502, "applied": True}], (66, 12, 12, 4, 3, 3)
        )
        return Fault(route, **kind)

    async def step(self):
        """Nobody waits for an answer."""
        discord, random = self.discord, self.random
        channel, luck = random.choice([*CHANNELS]), random.random()
        user = random.choice(players(channel))
        screens = [screen for screen in self.seen[channel][-8:] if screen.id in discord.messages]
        if not screens or luck < 0.02:
            timer = {"speed": {"timer": 5}, "bus": {}}.get(CHANNELS[channel], {"guesses": True})
            await discord.command(user, channel, "start", variant=CHANNELS[channel], **timer)
        elif luck < 0.18:
            name = random.choice(["table", "table", "table", "flip", "flip", "join", "rules"])
            await discord.command(user, channel, name)
        elif luck < 0.19 and channel != PRIVATE:
            self.deleted.add(channel)
            await discord.delete_message(screens[-1].id)
        else:
            screen = random.choice(screens) if luck < 0.35 else screens[-1]
            usual = [b for b in screen.buttons if b["label"].startswith(("Join", "Deal", "Next"))]
            button = random.choice(usual if usual and not screen.on_turn else screen.buttons)
            if luck > 0.6 and (screen.on_turn or "").startswith("user"):
                user, button = screen.active, screen.buttons[0]
                if screen.pickable and luck > 0.8:
                    seat = random.choice([*screen.pickable.values()])
                    await discord.pick(user, screen.id, screen.player_menu["custom_id"], seat)
                    return
            await discord.press(user, screen.id, button["custom_id"])


class Stored:
    """The bot's database, read from outside, and what its tables should look like."""

    def __init__(self, path):
        self._path = path

    async def read(self, sql, *args):
        with closing(sqlite3.connect(self._path)) as connection:
            return connection.execute(sql, args).fetchall()

    async def flips(self):
        return len(await self.read("SELECT 1 FROM moves WHERE played LIKE '%flipped%'"))

    async def lacks_an_own_event(self):
        sql = "SELECT 1 FROM moves JOIN games ON id = game_id WHERE state LIKE ? AND played LIKE ?"
        wanted = ((f'%"{key}"%', f'%"{event}"%') for key, event in OWN_EVENTS.items())
        return not all([await self.read(sql, *each) for each in wanted])

    async def assert_shown(self, discord, channel):
        renderer = create_bot(Config(), self).app.renderer
        screens = {screen.id: screen for screen in discord.channel(channel)}
        for (game_id,) in await self.read("SELECT id FROM games WHERE channel_id = ?", channel):
            table = await saving.load(self, VARIANTS, [Table], game_id)
            copy, ends = screens.pop(table.address.message_id, None), table.messages
            assert not (ends.posts or ends.old_copies or ends.reminding), table
            assert copy or (not table.live and channel != PRIVATE), table  # It may be deleted.
            stored = as_screen(await renderer.screen(table))
            if table.live:
                assert (copy.text, copy.parts) == (stored.text, stored.parts)
            elif copy:  # Its figures for the night are those of when it was drawn.
                assert copy.over and copy.text.splitlines()[:2] == stored.text.splitlines()[:2]
            if table.live and table.state.clock.idle_since:
                screens.pop(table.messages.reminder_id, None)
        follow_ups = {
            n for sent in discord.interactions.in_channel(channel) for n in sent.follow_ups
        }
        for screen in screens.values():
            assert "moved" in screen or (screen.text == "🌉 …" and screen.id in follow_ups), screen


async def restless_bot(stage):
    return await (await stage.launch((sys.executable, "-c", RESTLESS))).ready()


async def test_when_it_calms_each_channel_has_one_true_table_and_no_stray_reminder(stage, seed):
    discord, chaos = stage.discord, Chaos(stage.discord, seed)
    stored = Stored(stage.folder / "bridge.db")
    discord.declare(PRIVATE, "group_dm")
    bot = await restless_bot(stage)
    await stage.command(1, 2, "settings", idle=15)
    for user in players(PRIVATE):
        await stage.command(user, PRIVATE, "me", pings=False)

    for round_ in range(ROUNDS):
        if round_:
            await bot.stop(signal.SIGKILL)
            await until(lambda: not discord.under_way)  # What it sent cannot be ordered.
            bot = await restless_bot(stage)
        discord.random_fault = chaos.fault
        async with asyncio.timeout(120):
            while await stored.flips() < FLIPS * (round_ + 1) or (
                round_ == ROUNDS - 1 and await stored.lacks_an_own_event()
            ):
                for _ in range(STEPS):
                    await chaos.step()
                    await asyncio.sleep(chaos.random.expovariate(50))

    discord.random_fault = lambda route: None
    await stage.command(1, 2, "settings", idle=600)
    await until(lambda: not discord.under_way)
    for channel in chaos.deleted:  # The bot hears of no deletion until it looks.
        await stage.command(1, channel, "rules")
    if await stored.read("SELECT 1 FROM games WHERE message_id IS NULL AND private = 1"):
        await stage.command(1, PRIVATE, "table")  # Its command was never answered.

    async def assert_calm():
        for channel in CHANNELS:
            await stored.assert_shown(discord, channel)

    for _ in range(120):
        with suppress(AssertionError):
            await assert_calm()
            break
        await asyncio.sleep(0.5)
    else:
        await assert_calm()
    assert all(turns == sorted(turns) for turns in chaos.turns.values()), "a table went back"
