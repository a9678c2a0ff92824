"""A party's lobby."""

from pathlib import Path

import pytest

from tests.support.friday import GAMES, Friday
from tests.support.own_cards import write


@pytest.mark.parametrize(
    ("options", "length", "limit"),
    [
        ({}, 30, "more than **30 sips**"),
        ({"minutes": 15}, 15, "more than **15 sips**"),
        ({"minutes": 120}, 120, "more than **60 sips**"),
        ({"limit": 80}, 30, "more than **80 sips**"),
        ({"limit": 0}, 30, "There is no limit"),
    ],
)
async def test_the_lobby_says_how_long_it_takes_and_the_limit(party, options, length, limit):
    lobby = await Friday(party).open(**options)
    assert f"About {length} minutes" in lobby and limit in lobby and "3 of 20" in lobby


async def test_the_host_alone_changes_the_plan_and_only_before_the_start(party):
    friday = Friday(party)
    lobby = await friday.open()
    assert "Only the host" in await party.choose(party.ben, "Change the limit", "No limit")
    assert "Only the host" in await friday.leave_out(party.ben, "bus")
    assert "Only the host" in await party.press(party.ben, "Start")
    assert "**10 sips**" in await party.choose(party.ana, "Change the limit", "10 sips")
    await party.press(party.ana, "Start")
    assert "already begun" in await party.choose(party.ana, "Change the limit", "No limit", lobby)
    assert "already begun" in await party.press(party.ana, "Start", lobby)
    assert len(friday.tables) == 1


async def test_games_are_left_out_and_put_back_in_one_menu(party):
    friday = Friday(party)
    [options] = [(await friday.open()).menus["Leave games out"]["options"]]
    assert {option["value"] for option in options} == {*GAMES}
    lobby = await friday.leave_out(party.ana, "speed", "bus")
    ticked = {o["value"] for o in lobby.menus["Leave games out"]["options"] if o["default"]}
    assert ticked == {"speed", "bus"} and "Bus" not in lobby and "Double Down" in lobby
    assert "leaves no game" in await friday.leave_out(party.ana, *GAMES)
    assert "Ride the Bus" in await friday.leave_out(party.ana)

    await friday.leave_out(party.ana, "classic", "speed", "kings", "bus")
    await friday.press(party.ana, "start_party")
    for _ in range(3):
        await friday.play_round()
        await friday.host_presses("go_on")
    titles = [table.text.split(" · ")[0] for table in friday.tables]
    assert {*titles} == {"-# Double Down", "-# Give or Go"} and titles[:2] == titles[2:]


async def test_a_crowd_that_outgrows_its_only_game_plays_the_first(party):
    friday = Friday(party, [party.member(f"p{n}") for n in range(11)])
    await friday.open()
    assert "leaves no game" in await friday.leave_out(friday.host, *GAMES[:-1])
    await party.command(friday.people[-1], "leave")
    await friday.leave_out(friday.host, *GAMES[:-1])
    await friday.press(friday.host, "start_party")
    assert "Next: Ride the Bus" in await friday.play_round()
    assert "Next: Across the Bridge" in await friday.press(party.ana, "join")
    assert "Across the Bridge · Round 2" in await friday.sit_out_the_break()


async def test_it_needs_two_who_may_be_a_guest_or_a_bot(party):
    friday = Friday(party, [party.ana])
    await friday.open()
    assert "A party needs two" in await friday.press(party.ana, "start_party")
    await friday.more(party.ana, "add_party_bot")
    assert "ana (host), The bot" in friday.last
    await friday.press(party.ana, "start_party")
    assert "The bot" in await friday.to_the_final()
    assert "wins the party" in await friday.finish()


async def test_it_holds_twenty(party):
    friday = Friday(party, [party.member(f"p{n}") for n in range(20)])
    await friday.begin()
    assert "full" in await friday.press(party.ana, "join")


async def test_a_lobby_that_nobody_starts_closes(party):
    friday = Friday(party)
    await friday.open()
    await party.wait(600)
    assert "closed after a long quiet" in friday.last and not friday.tables


async def test_it_holds_its_channel(party):
    friday = Friday(party)
    await friday.begin()
    for _ in ("in a round", "in a break"):
        for command in ("start", "cup", "party"):
            assert "has a party going" in await party.command(party.dee, command)
        await friday.play_round()
    assert "No round is being played" in await party.command(party.ana, "flip")


async def test_the_places_own_card_rules_stand_in_for_ours(party):
    friday = Friday(party)
    await friday.begin(only=["kings"])
    assert "Rhymes!" in await friday.press(party.ana, "more")
    await write(party, 5, "Sing!")
    await friday.play_round()
    taught = await friday.more(party.ben, "help")
    await friday.sit_out_the_break()
    for page in (taught, await friday.press(party.ana, "more")):
        assert "Sing" in page and "Rhymes" not in page


async def test_an_operators_game_takes_its_turn(party, install_cog):
    source = Path(__file__).parents[1] / "own_games" / "higher_or_lower.py"
    install_cog("higher_or_lower", source.read_text("utf-8"))
    await party.restart()
    friday = Friday(party)
    await friday.begin(only=["classic"])
    assert "Next: Higher or Lower" in await friday.play_round()
    await friday.sit_out_the_break()
    assert "round 2" in (await friday.play_round()).headline.lower()
