"""SIGKILL at random instants. `--kill-rounds 200` gives more of them."""

import asyncio
import re
import signal
from collections import defaultdict
from random import Random

import msgspec
import pytest

from bot.rules.house_rules import Options
from bot.tables.state import Entry
from tests.support.decks import VARIANTS, sips
from tests.support.screen import actions
from tests.support.standin.faults import Fault
from tests.support.standin.process import until
from tests.support.stored import query

pytestmark = pytest.mark.long

CHANNELS = {
    1: {"variant": "double_down", "guesses": False},
    2: {"variant": "double_down", "give": True, "guesses": False},
    3: {"variant": "give_or_go", "guesses": False},
    4: {"variant": "kings", "guesses": False},
    5: {"variant": "kings", "double_down": True, "guesses": False},
    6: {"variant": "bus"},
}
USERS = range(1, 4)  # Few enough for the table to show every total.


def picture_of(game):
    to_go = None if game.pending or game.awaited else len(game.ahead)
    return game.step, to_go, [*filter(None, sips(game))]


class Crowd:
    """Six tables that never rest, and a note of all that they showed."""

    def __init__(self, discord):
        self.discord, self.shown, self.presses = discord, defaultdict(list), {}
        self.made = set()  # Each variant with each kind of move that is stored for it.
        discord.watcher = self.watch

    def watch(self, message_id):
        screen = self.discord.screen(message_id)
        if screen.active:
            _, game_id, step, _ = next(iter(actions(screen).values())).split(":")[:4]
            to_go = re.search(r"(\d+) cards? to go", screen.text)
            total_line = screen.text.partition("Total:")[2].partition("\n")[0]
            totals = [*map(int, re.findall(r"(\d+) sip", total_line))]
            self.shown[int(game_id)].append((step, to_go and int(to_go[1]), totals))

    async def play(self, channel):
        discord, host = self.discord, channel * 10 + 1
        while True:
            screens = [screen for screen in discord.channel(channel) if screen.labels]
            table = screens[-1] if screens else None
            if table is None or table.over:
                sent = await discord.command(host, channel, "start", **CHANNELS[channel])
            elif table.pickable:
                menu, seat = table.player_menu["custom_id"], min(table.pickable.values())
                sent = await discord.pick(table.active, table.id, menu, seat)
                self.presses[sent.id] = sent
            elif table.active:
                sent = await discord.press(table.active, table.id, table.next_move)
                self.presses[sent.id] = sent
            else:
                absent = [u for u in range(host, host + len(USERS)) if f"**user{u}**" not in table]
                who, label = (absent[0], "Join") if absent else (host, "Deal")
                sent = await discord.press(who, table.id, table.button(label))
            await sent.answered.wait()
            await asyncio.sleep(0.01)

    async def check(self, folder, url):
        logs, applied = defaultdict(list), []
        for game_id, interaction_id, played in await query(
            folder, "SELECT game_id, interaction_id, played FROM moves ORDER BY number", url
        ):
            logs[game_id] += msgspec.json.decode(played)
            applied += [interaction_id] * played.count('"kind"')
        assert len(applied) == len(set(applied)) and set(applied) <= set(self.presses)

        totals = {}
        for game_id, stored in await query(folder, "SELECT id, state FROM games", url):
            state = msgspec.json.decode(stored)
            variant = VARIANTS[state["variant_key"]]
            if "game" not in state:
                assert not self.shown[game_id]
                continue
            game = variant.read_game(state["game"])
            rules = variant.build(Options(**state["options"]))
            history = [rules.start(game.deck.seed, len(game.tallies))]
            for played in logs[game_id][1:]:
                history.append(rules.play(history[-1], variant.read(played, Entry).move))
                self.made.add((variant.key, played["move"]["kind"]))
            assert history[-1] == game
            stored_pictures = list(map(picture_of, history))
            places = [stored_pictures.index(picture) for picture in self.shown[game_id]]
            assert places == sorted(places), "the table went back in time"
            if game.ending:
                totals[game_id] = sum(sips(game))
        results = "SELECT game_id, SUM(sips) FROM results GROUP BY game_id"
        assert dict(await query(folder, results, url)) == totals
        return len(applied)


async def test_a_kill_loses_no_move_that_was_shown_and_doubles_none(stage, config, pytestconfig):
    random, crowd, url = Random(5), Crowd(stage.discord), config.database_url
    rounds = pytestconfig.getoption("kill_rounds")
    for number in range(1, rounds + 1):
        bot = await stage.bot(DATABASE_URL=url or "")
        playing = [asyncio.create_task(crowd.play(channel)) for channel in CHANNELS]
        enough = len(crowd.presses) + random.randrange(20, 120)
        async with asyncio.timeout(60):
            while len(crowd.presses) < enough:
                await asyncio.sleep(random.uniform(0, 0.03))
        await bot.stop(signal.SIGKILL)
        for task in playing:
            assert task.cancel(), task.exception()
        await stage.settle()
        await until(lambda: not stage.discord.under_way)
        if number % 20 == 0 or number == rounds:
            stored = await crowd.check(stage.folder, url)
    print(f"{rounds} kills, {len(crowd.presses)} presses, {stored} moves stored")
    assert stored >= 10 * rounds
    assert crowd.made >= {("give_or_go", "give"), ("kings", "pick-player"), ("bus", "red")}


@pytest.mark.parametrize("variant", ["give_or_go", "bus", "kings"])
async def test_a_kill_in_the_middle_of_a_pick_gives_once(stage, config, variant):
    """It is killed when the gift is stored and its answer is on the way."""
    discord, url = stage.discord, config.database_url
    bot, table = await stage.bot(DATABASE_URL=url or ""), None
    while not (table and table.pickable):
        if table is None or table.over:
            table = await stage.start(1, 1, variant=variant, guesses=False)
            for user, label in (*((n, "Join") for n in range(2, 9)), (1, "Deal")):
                await discord.press(user, table.id, table.button(label))
                table = await stage.changed(table)
        else:
            await stage.flip(table)
            table = await stage.changed(table)
    name, seat = min(
        each for each in table.pickable.items() if each[0] not in (table.on_turn, "Nobody")
    )
    pick = table.active, table.id, table.player_menu["custom_id"], seat

    async def gifts():
        sql = "SELECT 1 FROM moves WHERE played LIKE '%gift-given%' OR played LIKE '%-picked%'"
        return len(await query(stage.folder, sql, url))

    await bot.stop(signal.SIGKILL)  # With the menu open.
    bot = await stage.bot(DATABASE_URL=url or "")
    discord.faults.append(Fault("POST /interactions/*", 503))
    await discord.pick(*pick)
    while not await gifts():
        await asyncio.sleep(0.001)
    await bot.stop(signal.SIGKILL)
    discord.faults.clear()
    await stage.bot(DATABASE_URL=url or "")
    await stage.shows(
        table.id, f"{table.on_turn} {'picks' if variant == 'kings' else 'gives'} {name}"
    )
    again = await discord.pick(*pick)
    assert "earlier move" in (await until(again.whispers.copy))[0] and await gifts() == 1
