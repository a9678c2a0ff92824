import re
from collections import Counter, defaultdict
from contextlib import suppress
from random import Random

import pytest

from bot.ops.databases import open_database
from bot.rules.cards import weight
from bot.rules.events import Flipped, Hit
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.stats import podium
from bot.stats.nights import read_night
from bot.tables import deadlines, guests_and_bots, lobby, seating, timeouts, turns
from bot.tables.seat import User
from tests.support.decks import VARIANTS, seed, seed_dealing
from tests.support.games import win
from tests.support.guess_points import Recount
from tests.support.tabletop import Tabletop

HOUR = 3600


async def test_each_end_screen_has_the_nights_standings_and_the_recap_its_champion(party):
    await win(party, party.ben, party.ana)
    await win(party, party.cy, party.ana)
    assert "🥇 ben 1 · 🥇 cy 1" in party.table and "· game 2" in party.table
    assert "ben and cy share the night" in await party.command(party.dee, "night")
    await party.deal(party.ana, party.cy, cards="nnnnn", length=5)
    end = await party.move("Run")
    assert "🥇 cy 2 · 🥈 ben 1" in end and "**ana** · 1 sip · 3 sips tonight" in end

    recap = await party.press(party.dee, "Recap")
    assert not recap.private and recap.has_picture and not recap.stored.ping_user_ids
    title, games, *rest, _ = recap.text.splitlines()
    assert title == "## 🏆 cy wins the night!" and "3 games" in games
    assert rest == [
        "🥇 **cy** · 2 wins",
        "🥈 **ben** · 1 win",
        "▫️ **ana**",
        "🔥 **cy**",
        "-# Longest run · 5 safe cards",
        "🍀 **cy**",
        "-# Luckiest · 2.5 hits dodged",
    ]
    assert "cy · **2**" in await party.press(party.ana, "Leaderboard", on=recap)


async def test_a_night_is_the_twelve_hours_up_to_the_latest_game_in_its_channel(party):
    home = party.channel
    for winner, hours in ((party.ana, 7), (party.ben, 6), (party.ben, 11)):
        await win(party, winner, party.dee)
        await party.wait(hours * HOUR)
    party.channel = party.guild.create_text_channel("elsewhere")
    await win(party, party.cy, party.dee)
    party.channel = home
    await party.lobby(party.ana)
    assert "Defending" not in party.table
    await party.command(party.ana, "stop")

    await party.wait(2 * HOUR)
    morning_after = await party.command(party.ana, "night")
    assert "ben wins the night" in morning_after and "2 games" in morning_after
    assert "ana" not in morning_after and "cy" not in morning_after
    assert "ana wins the night" in await party.press(party.ana, "Recap", on=party.messages[0])
    await party.lobby(party.ana)
    assert "Defending the title: ben" in party.table and "game 3" not in party.table


async def test_a_queue_is_offered_quick_duels_and_told_its_wait(party):
    await party.lobby(party.ana, party.ben, variant="diamond")
    assert "Quick duels" not in party.table.labels and "waits" not in party.table
    for friend in (party.cy, party.dee):
        await party.press(friend, "Join")

    def minutes():
        return [int(n) for n in re.findall(r"bout (\d+) minute", party.table.text)]

    duel, wait = minutes()
    assert wait == 2 * duel
    assert "First to 1 crossing" in await party.more(party.dee, "Quick duels")
    assert minutes()[1] < wait / 2 and "First to 1 crossing" in party.table
    assert "Quick duels" not in (await party.press(party.dee, "More")).labels


def random_game(game_id, now, random, counted):
    """Play one, and count what each name did from what could be seen of it."""
    users = [User(n, f"user{n}") for n in range(1, 22)]
    variant = random.choice([VARIANTS["double_down"], VARIANTS["classic"], VARIANTS["diamond"]])
    top = Tabletop(variant, Options(), users[0], game_id=game_id, channel=7, now=now)
    top.do(lobby.choose_guesses, users[0], True)
    top.do(guests_and_bots.add_guest, users[0], "Sam")
    top.do(guests_and_bots.add_bot, users[0])
    for user in random.sample(users[1:20], random.choice([1, 3, 17])):
        top.do(seating.join, user)
    top.do(lobby.deal, users[0], seed(game_id))
    runs, recount = Counter(), Recount(top)
    while (table := top.table).live:
        with suppress(Refused):
            recount.guess(random.choice(users), random.randrange(3))
        if table.active.user_id:
            move = random.choice(table.rules.choices(table.game))
            recount.do(turns.play, User(table.active.user_id, ""), move.kind, move.pick)
        else:
            recount.do(lambda table, _: timeouts.time_up(table, deadlines.due(table)))
        name = table.active.name
        for event in top.entries[-1].events:
            if isinstance(event, Flipped):
                runs[name] = 0 if weight(event.card) else runs[name] + 1
                counted["best_run"][name] = max(counted["best_run"][name], runs[name])
            counted["gambles"][name] += isinstance(event, Hit) and event.drawn is not None
    for number, tally in enumerate(table.game.tallies):
        counted["games"][table.at(number).name] += 1
        counted["luck"][table.at(number).name] += tally.expected_hits - tally.hits
    counted["guess_points"].update({user.name: n for user, n in recount.points.items()})
    counted["wins"][table.at(table.game.ending.winner).name] += 1
    return top


async def test_standings_and_awards_equal_a_recount(config):
    random, seen = Random(3), set()
    async with open_database(config) as db:
        for day, games in enumerate((1, 2, 3, 6), 1):
            counted = defaultdict(Counter)
            for number in range(games):
                now = day * 24 * HOUR + number * HOUR
                await random_game(day * 10 + number, now, random, counted).save(db)
            night = await read_night(db, 7, now + 9 * HOUR)
            assert len(night.game_ids) == games
            assert {e.name: e.games for e in night.standings} == counted["games"]
            assert +Counter({e.name: e.wins for e in night.standings}) == counted["wins"]
            assert [e.wins for e in night.standings] == sorted(
                (e.wins for e in night.standings), reverse=True
            )
            assert 1 <= len(night.awards) <= 3
            for feat, winners, score in night.awards:
                best = round(max(counted[feat].values()), 1)
                expected = {name for name, n in counted[feat].items() if round(n, 1) == best}
                assert ({each.name for each in winners}, score) == (expected, best)
                seen.add(feat)
    assert seen == {"guess_points", "gambles", "best_run", "luck"}


async def test_playing_the_bot_alone_does_not_take_a_groups_night(party):
    await win(party, party.ben, party.ana)
    for _ in range(2):
        await party.deal(party.dee, cards="nnn", length=3)
        end = await party.move("Run")
        assert "dee crosses" in end and "against bots alone does not count" in end
    recap = await party.command(party.ana, "night")
    assert "ben wins the night!" in recap and "dee" not in recap and "against bots alone" in recap
    await party.deal(party.dee, cards="K")
    await party.move("Flip")
    await party.command(party.dee, "stop")
    assert "1 game, and up to 3 sips each" in await party.press(party.dee, "Next game")
    await party.command(party.dee, "stop")

    await party.lobby(party.dee)
    await party.choose(party.dee, "Game", "Solo Bridge")
    assert "· game" not in await party.press(party.dee, "Deal")


async def test_solo_is_no_part_of_the_night(party):
    async def solo():
        await party.deal(party.cy, variant="solo", cards="nnn", length=3)
        return await party.move("Run")

    await solo()
    assert "Solo aside" in await party.command(party.cy, "night")
    await win(party, party.ben, party.ana)
    await party.wait(11 * HOUR)
    for _ in range(2):
        end = await solo()
        await party.wait(HOUR)
    assert "tonight" not in end and "game 2" not in end and "Recap" not in end.labels
    recap = await party.command(party.cy, "night")
    assert "ben wins the night" in recap and "1 game ·" in recap and "cy" not in recap


async def test_erased_players_keep_their_wins_apart_and_have_no_name(party):
    for winner in (party.ben, party.ben, party.ben, party.cy, party.cy, party.dee, party.dee):
        await win(party, winner, party.ana, party.mod)
    for who in (party.ben, party.dee, party.mod):
        await party.press(who, "Erase", on=await party.command(who, "forget"))
    recap = await party.command(party.ana, "night")
    assert recap.headline == "🏆 Someone wins the night!"
    assert re.findall(r"(\w+)\*\* · (\d) wins", recap.text)[:3] == [
        ("Someone", "3"),
        ("cy", "2"),
        ("Someone", "2"),
    ]
    assert not re.search("ben|dee|mod", recap.text) and recap.text.count("Someone") == 3


async def test_tonights_total_keeps_its_units_apart(party):
    await win(party, party.ben, party.ana)
    await party.command(party.admin, "settings", unit="push-ups")
    await win(party, party.ben, party.ana)
    assert "1 push-up · 1 push-up + 1 sip tonight" in party.table


async def test_the_podium_shows_places(party):
    for winner in (party.ben, party.ben, party.cy):
        await win(party, winner, party.ana)
    recap = await party.press(party.ana, "Recap")
    shown = party.attachment(recap)
    assert shown == podium.draw((1, 2), (1, 2)) != podium.draw((2, 1), (1, 2))


async def test_a_lobby_tells_of_the_night_so_far_and_past_thirty_sips_of_water(party):
    await party.lobby(party.ana, party.ben, length=3)
    assert "Tonight" not in party.table
    for games in range(1, 8):
        party.next_seed = seed_dealing("Annnnnn")
        await party.press(party.ana, "Deal")
        await party.move("Flip", "Run")
        lobby = await party.press(party.ana, "Next game")
        assert f"Tonight so far: {games} game" in lobby and f"up to {5 * games} sips each" in lobby
        assert ("glass of water" in lobby) == (games == 7) == ("light" not in lobby)
    await party.command(party.ben, "leave")
    assert "Tonight so far: 7 games\n" in party.table and "glass" not in party.table
    await party.command(party.ana, "stop")
    assert "glass of water" in await party.command(party.ben, "cup")


async def test_someone_who_is_erased_in_a_game_has_no_total_for_tonight(party):
    for _ in range(3):
        await win(party, party.ben, party.ana, party.cy)
    await party.deal(party.ana, party.cy, party.ben, cards="Jnnn", length=3)
    await party.move("Flip")
    await party.command(party.cy, "leave")
    await party.press(party.cy, "Erase", on=await party.command(party.cy, "forget"))
    end = await party.move("Run")
    assert "**Someone (left)** · 1 sip\n" in end and "**ana** · 1 sip · 4 sips tonight" in end


@pytest.mark.parametrize(("unit", "water"), [("sips", True), ("push-ups", False)])
async def test_what_was_taken_in_solo_makes_a_long_night_too(party, unit, water):
    await party.command(party.admin, "settings", unit=unit)
    await party.deal(party.ana, variant="solo", length=20, restart="redeal")
    for _ in range(2):
        end = await party.finish()
        await party.press(party.ana, "Next game", on=end)
    await party.command(party.ana, "stop")
    await party.lobby(party.ana, party.ben, length=3)
    assert "light" not in party.table and ("glass of water" in party.table) == water


async def test_what_a_latecomer_is_dealt_before_their_first_turn_is_part_of_the_night(party):
    await party.deal(party.ana, party.ben, length=3, cards="nnn")
    await party.press(party.cy, "Join")
    assert "cy** · 1 sip" in await party.finish()
    assert "cy" not in await party.command(party.ana, "night")
    await party.deal(party.cy, party.ben, length=3, cards="nnn")
    assert "cy** · 1 sip · 2 sips tonight" in await party.finish()
