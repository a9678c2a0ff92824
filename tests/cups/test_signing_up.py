"""Opening a cup, and coming and going before its draw."""

import re

import pytest

from tests.support.cups import Cup


async def test_it_takes_four_and_only_the_host_or_a_moderator_starts_it(party):
    cup = Cup(party, 4)
    *_, last = cup.people
    cup.people = cup.people[:3]
    sign_ups = await cup.sign_up()
    assert "3 of 64 signed up" in sign_ups and "It needs 1 more player." in sign_ups
    assert sign_ups.labels[:3] == ["Join", "Leave", "Start"]
    assert "A cup needs 4 players" in await cup.press(cup.host, "start_cup")
    await cup.press(last, "join")
    await party.wait(200)  # A lobby's host would have been taken over from by now.
    assert "Only the host, **p1**, or someone with Manage" in await cup.press(last, "start_cup")
    await cup.press(party.mod, "start_cup")
    assert "Final" in await cup.settled() and not cup.threads
    assert "already begun" in await cup.press(cup.host, "start_cup", sign_ups)
    assert "The draw is made" in await cup.press(party.dee, "join", sign_ups)


async def test_the_sixty_fifth_is_turned_away_until_someone_leaves(party):
    cup = Cup(party, 64)
    full = await cup.sign_up()
    assert "64 of 64" in full and "3 rounds · 11 heats" in full and "Join" not in full.labels
    assert "full" in await party.command(party.ana, "join")
    await cup.press(cup.people[5], "leave")
    await party.command(party.ana, "join")
    assert "64 of 64" in cup.bracket and "ana" in cup.bracket and "p6," not in cup.bracket


async def test_a_host_who_leaves_hands_over_and_quiet_sign_ups_close(party):
    cup = Cup(party, 3)
    await cup.sign_up()
    await cup.press(cup.host, "leave")
    assert "p2 (host)" in cup.bracket
    await party.wait(600)
    assert "Closed after a long quiet" in cup.bracket
    assert "Deal" in (await cup.press(party.ana, "rematch")).labels


async def test_an_entrant_can_take_over_from_a_silent_host(party):
    cup = Cup(party, 4)
    await cup.sign_up()
    other = cup.people[1]
    assert "Take over as host" not in (await cup.press(other, "more")).labels
    await party.wait(120)
    await cup.more(other, "take_over")
    await cup.press(other, "start_cup")
    await party.wait(30)
    assert cup.heats and "Take over as host" not in (await cup.press(cup.host, "more")).labels


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"variant": "solo"}, "for one player, so it has no cup"),
        ({"crossings": 2}, "`crossings` does not apply"),
        ({"variant": "speed", "guesses": True}, "no guesses against the clock"),
    ],
)
async def test_what_does_not_fit_is_refused(party, options, words):
    assert words in await party.command(party.ana, "cup", **options)
    assert not party.messages


async def test_a_place_that_usually_plays_solo_still_gets_a_cup(party):
    await party.command(party.admin, "settings", variant="solo")
    assert "Cup · Across the Bridge" in await party.command(party.ana, "cup")


@pytest.mark.parametrize(
    ("asked", "words"), [({}, "1 crossing"), ({"crossings": 3}, "3 crossings")]
)
async def test_a_duel_is_to_one_crossing_unless_asked(party, asked, words):
    cup = Cup(party, 4)
    await cup.begin(variant="diamond", **asked)
    assert all(f"First to {words}" in heat for heat in cup.heats) and len(cup.heats) == 2


async def test_the_forecast_is_for_every_round_and_heeds_dry_mode(party):
    def sips(screen):
        return int(re.search(r"(\d+) sips each", screen.text)[1])

    cup = Cup(party, 16)
    everyone, cup.people = cup.people, cup.people[:4]
    two_rounds = sips(await cup.sign_up(variant="diamond"))
    await party.command(everyone[1], "me", dry=True)
    for person in everyone[4:]:
        await cup.press(person, "join")
    assert "If you reach the final" in cup.bracket and "or points for p2" in cup.bracket
    assert sips(cup.bracket) == 2 * two_rounds


async def test_a_lobby_of_more_than_eight_becomes_a_cup_in_one_tap(party):
    cup = Cup(party, 8)
    await party.lobby(*cup.people, length=5)
    assert "Make it a cup" not in party.table.labels
    await party.more(cup.host, "Add a bot")
    await party.command(cup.people[1], "join", guest="Sam")
    lobby = party.table
    assert "Only the host" in await party.press(cup.people[1], "Make it a cup")
    await party.press(cup.host, "Make it a cup")
    assert cup.bracket.id == lobby.id and "9 of 64" in cup.bracket and "5-card" in cup.bracket
    assert "Sam" in cup.bracket and "The bot" not in cup.bracket
    for stale in ("Deal", "Make it a cup"):
        assert "This is a cup" in await party.press(cup.host, stale, lobby)
    await party.restart()
    await cup.press(cup.host, "start_cup")
    assert "wins the cup" in await cup.finish()


async def test_a_duel_offers_it_to_four_and_there_is_a_way_back(party):
    await party.lobby(party.ana, party.ben, party.cy, variant="diamond")
    await party.more(party.ana, "Add a bot")
    assert "Make it a cup" not in party.table.labels
    await party.press(party.dee, "Join")
    await party.press(party.ana, "Make it a cup")
    sign_ups = party.table
    assert "First to 1 crossing" in sign_ups and "4 of 64" in sign_ups
    assert "Back to one game" not in (await party.press(party.ben, "More")).labels

    assert "ana, ben, cy and dee" in await party.more(party.ana, "Back to one game")
    await party.restart()
    assert "First to 3 crossings" in party.table and "Queue: cy, dee" in party.table
    assert "no longer a cup" in await party.press(party.ana, "Start", sign_ups)
    await party.press(party.ana, "Deal")
    assert party.table.on_turn


async def test_there_is_no_way_back_after_the_draw_or_for_too_many(party):
    cup = Cup(party, 20)
    await cup.sign_up()
    panel = await cup.press(cup.host, "more")
    await cup.press(party.ana, "join")
    assert "Back to one game" not in (await cup.press(cup.host, "more")).labels
    assert "20" in await cup.press(cup.host, "no_cup", panel)
    await cup.press(cup.host, "start_cup")
    assert "already begun" in await cup.press(cup.host, "no_cup", panel)


async def test_a_cup_refuses_the_rule_under_which_hardly_a_heat_is_won(party):
    refusal = await party.command(party.ana, "cup", restart="redeal")
    assert "`restart:redeal`" in refusal and "`restart:shuffle`" in refusal and not party.messages
    await party.lobby(*Cup(party, 9).people, restart="redeal")
    assert "Deal" in party.table.labels and "Make it a cup" not in party.table.labels


@pytest.mark.parametrize("begun", [False, True])
@pytest.mark.parametrize("command", ["cup", "start"])
async def test_a_channel_has_one_cup_and_a_refusal_says_where(party, command, begun):
    cup = Cup(party, 4)
    await (cup.begin() if begun else cup.sign_up())
    refusal = await party.command(party.ana, command)
    assert refusal.private and "has a cup going" in refusal and "**p1**" in refusal
    assert refusal.buttons[0]["url"].endswith(f"/{party.channel.id}/{cup.bracket.id}")


async def test_a_game_in_the_channel_is_in_a_cups_way(party):
    await party.lobby(party.ana)
    assert "already a game" in await party.command(party.ben, "cup")


async def test_the_host_can_pick_anyone_of_a_crowd_to_remove(party):
    cup = Cup(party, 60)
    await cup.sign_up()
    panel = await cup.press(cup.host, "more")
    menu = next(name for name, m in panel.menus.items() if m["options"][-1]["label"] == "p9")
    assert sum(len(each["options"]) for each in panel.parts if "options" in each) == 59
    await party.press(cup.host, "Remove", await party.choose(cup.host, menu, "p9", panel))
    assert "59 of 64" in cup.bracket and "p1 removes p9" in cup.bracket
    assert "You were removed" in await cup.press(cup.people[8], "join")
