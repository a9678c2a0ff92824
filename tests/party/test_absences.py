"""People who come late, go early or fall asleep, and who then plays the final."""

import re
from pathlib import Path

import pytest

from bot.rules.cards import rank
from tests.support.decks import seed_dealing
from tests.support.friday import Friday

NO_HITS = "n" * 10


@pytest.fixture
async def friday(party):
    """Four, in round 1. With this deck whoever starts wins, so they win in turn."""
    friday = Friday(party, [party.ana, party.ben, party.cy, party.dee])
    party.next_seed = seed_dealing(NO_HITS)
    await friday.begin(only=["classic"])
    return friday


async def before_the_final(friday, rounds):
    for _ in range(rounds - 1):
        await friday.play_round()
        await friday.sit_out_the_break()
    await friday.play_round()
    friday.party.next_seed = seed_dealing("nn.n..n.n", True)
    return await friday.host_presses("final_now")


@pytest.mark.parametrize("how", ["button", "command"])
async def test_a_latecomer_plays_from_the_next_round(party, friday, how):
    table, late = friday.last, party.member("eli")
    assert "You're not in this round" in await friday.press(late, "flip")
    told = await (friday.press(late, "join") if how == "button" else party.command(late, "join"))
    assert told.private and "eli plays from the next game" in told
    assert (friday.last.id, friday.last.text) == (table.id, table.text)
    assert "already in" in await friday.press(late, "join")
    assert "**eli**" in await friday.play_round()
    assert "eli" in (await friday.sit_out_the_break()).text.split("👉")[1]


async def test_leaving_and_kicks_hold_in_the_round_and_after_it(party, friday):
    await friday.more(party.ben, "leave")
    assert "ben leaves" in friday.last
    await party.kick_by_menu(party.ana, "cy")
    assert "ana removes cy" in friday.last
    for action in ("join", "guess_few", "flip"):
        assert "removed from this party" in await friday.press(party.cy, action)
    between = await friday.play_round()
    assert "removed from this party" in await friday.press(party.cy, "join")
    assert "**ben**" not in between and "**ben**" in await friday.press(party.ben, "join")


async def test_a_host_who_leaves_hands_on_the_party_and_its_round(party, friday):
    await party.command(party.ana, "leave")
    assert "Stop" in (await friday.press(party.ben, "more")).labels
    await friday.play_round()
    friday.host = party.ben
    assert "Round 2" in await friday.host_presses("go_on")


async def test_whoever_lost_their_seat_sits_out_with_their_guests_until_they_join(party):
    friday = Friday(party)
    await friday.begin(guests=["Sam"], only=["classic"])
    while "Out until" not in (between := await friday.play_round(asleep=[party.ana])):
        await friday.sit_out_the_break()
    assert "Out until they press **Join**: ana and Sam" in between
    assert "Only the host" in await friday.press(party.ana, "go_on")
    await friday.sit_out_the_break()
    assert not re.search("ana|Sam", friday.last.text)
    await friday.press(party.ana, "join")
    between = await friday.play_round()
    assert "**ana**" in between and "**Sam**" in between and "Out until" not in between


async def test_missed_turns_add_up_over_rounds(party, friday):
    await party.wait(90)
    await friday.play_round()
    for _ in range(3):
        await friday.sit_out_the_break()
        between = await friday.play_round(asleep=[party.ana])
    assert "Out until they press **Join**: ana" in between


async def test_a_seat_can_be_taken_back_in_the_same_round(party):
    friday, party.next_seed = Friday(party), seed_dealing("JJJ")
    await friday.begin(only=["classic"])
    await party.wait(90)
    await party.move("Flip", "Flip")
    await party.wait(90)
    assert "ana is away" in friday.last
    assert "ana joins" in await friday.press(party.ana, "join")
    assert "Out until" not in await friday.play_round()


@pytest.mark.parametrize("bots", [0, 2])
async def test_a_round_in_which_nobody_pressed_ends_it(party, bots):
    friday = Friday(party)
    await friday.begin(bots=bots, only=["classic"])
    await friday.play_round()
    await friday.sit_out_the_break()
    recap = await friday.play_round(asleep=friday.people)
    assert recap.headline == "🎉 The party is over" and "Closed after a long quiet" in recap
    assert len(friday.tables) == 2 and "1 win" in recap and recap.has_picture


async def test_a_bot_that_wins_before_anyone_had_a_turn_does_not_end_it(party):
    friday, party.next_seed = Friday(party, [party.ana]), seed_dealing(NO_HITS)
    await friday.begin(bots=1, only=["classic"])
    await friday.play_round()
    await friday.sit_out_the_break()
    assert "The bot wins round 2" in await friday.play_round()


@pytest.mark.parametrize("in_a_break", [False, True])
async def test_with_too_few_it_ends_and_the_last_to_leave_is_asked_first(party, friday, in_a_break):
    if in_a_break:
        await friday.play_round()
    await party.command(party.dee, "leave")
    await party.command(party.cy, "leave")
    question = await friday.more(party.ben, "leave")
    assert "The party ends" in question and not friday.over
    await friday.agree(party.ben, question)
    assert friday.over and "Too few players are left" in friday.last
    assert "Deal" in (await party.command(party.ana, "start")).labels


async def test_a_stopped_round_moves_on(party, friday):
    assert "Only the host" in await party.command(party.ben, "stop")
    question = await party.command(party.mod, "stop")
    assert question.labels == ["Stop this round", "Stop the party", "Keep playing"]
    assert "The party goes on" in question and friday.playing
    await friday.agree(party.mod, question)
    assert "Round 1 has no winner" in friday.last
    assert "Round 2" in await friday.sit_out_the_break()


@pytest.mark.parametrize("in_a_break", [False, True])
async def test_the_party_is_stopped_after_a_question(party, friday, in_a_break):
    await friday.play_round()
    if not in_a_break:
        await friday.sit_out_the_break()
    question = await friday.more(party.ana, "ask_stop")
    assert not friday.over
    await party.press(party.ana, "Stop the party", question)
    assert friday.over and "Stopped by ana" in friday.last and "**ana** · 1 win" in friday.last
    await party.wait(60)
    assert friday.over and not [screen for screen in party.messages if "More" in screen.labels]


async def test_wins_and_then_right_guesses_decide_who_plays_the_final(party, friday):
    await friday.press(party.dee, "guess_many")
    await friday.press(party.cy, "guess_none")
    between = await before_the_final(friday, rounds=1)
    assert "The final: ana against dee" in between and "✂️" not in between
    await friday.sit_out_the_break()
    assert "is for two" in await friday.press(party.cy, "flip")
    assert "is for two" in await party.command(party.mod, "join")
    await friday.press(party.cy, "guess_many")
    recap = await friday.finish()
    assert "👑 ana wins the party!\n⚔️ In the final, against dee\ndee takes **5 sips**" in recap
    assert "🥇 **ana** · 2 wins\n🥈 **dee** · 🔮 1\n▫️ **cy** · 🔮 1" in recap


async def test_a_tie_for_a_place_is_cut_by_the_cards(friday):
    between = await before_the_final(friday, rounds=1)
    cut = dict(re.findall(r"(\w+) `(\w+.)`", between.text))
    best = max(cut, key=lambda name: (rank(cut[name]), "♣♦♥♠".index(cut[name][-1])))
    assert {*cut} == {"ben", "cy", "dee"} and f"The final: ana against {best}" in between
    assert f"{best} cuts" in await friday.sit_out_the_break()


async def test_a_finalist_who_has_left_gives_way_unless_they_are_back_in_time(party, friday):
    assert re.search("ana against ben|ben against ana", (await before_the_final(friday, 2)).text)
    between = await friday.press(party.ben, "leave")
    assert re.search("ana against (cy|dee)", between.text) and "give way: ben" in between
    assert "give way" not in await friday.press(party.ben, "join")


@pytest.mark.parametrize("how", ["asleep", "leaves", "kicked"])
async def test_a_finalist_who_does_not_play_gives_way_for_good(party, friday, how):
    await before_the_final(friday, rounds=2)
    await friday.sit_out_the_break()
    absent = await friday.on_turn()
    if how == "asleep":
        await party.wait(90)
    elif how == "leaves":
        await party.command(absent, "leave")
    else:
        await party.command(party.mod, "kick", player=absent)
    assert "The final is dealt again" in friday.last
    await friday.press(absent, "join")
    assert f"give way: {absent.name}" in friday.last
    recap = await friday.finish()
    assert "wins the party" in recap and absent.name not in recap.text.split("-#")[0]


async def test_a_finalist_who_gives_way_is_named_even_if_they_only_won_the_cut(party, friday):
    await before_the_final(friday, rounds=1)
    final = await friday.sit_out_the_break()
    [absent] = [who for who in (party.ben, party.cy, party.dee) if f"{who.name} cuts" in final]
    await party.command(absent, "leave")
    assert f"give way: {absent.name}" in friday.last


async def test_in_a_break_the_rules_are_those_of_the_next_game(party):
    friday = Friday(party)
    await friday.begin(only=["classic", "bus"])
    assert "Next: Ride the Bus" in await friday.play_round()
    assert "### Ride the Bus" in await party.command(party.ben, "rules")
    assert party.messages[-3].text.startswith("-# [Go to the party](")


async def test_finals_are_not_dealt_to_an_empty_room(party):
    friday = Friday(party, [party.member(f"p{n}") for n in range(8)])
    await friday.begin()
    await friday.to_the_final()
    assert "long quiet" in await friday.finish(asleep=friday.people)
    assert len(friday.tables) == 1 + 3


async def test_a_host_who_presses_between_finals_shows_that_the_room_is_not_empty(party):
    friday = Friday(party, [party.member(f"p{n}") for n in range(8)])
    await friday.begin()
    await friday.to_the_final()
    friday.host = party.mod
    for _ in range(4):
        await party.wait(90)
        assert "· Final" in await friday.host_presses("go_on")


async def test_one_idle_player_does_not_end_it_for_those_who_had_no_turn(party):
    friday, party.next_seed = Friday(party, [party.ana]), seed_dealing(NO_HITS)
    await friday.open()
    await friday.more(party.ana, "add_party_bot")
    await friday.press(party.ben, "join")
    await friday.press(party.ana, "start_party")
    assert "The bot wins round 1" in await friday.play_round(asleep=[party.ana])


async def test_it_goes_on_for_one_who_presses_while_two_are_idle(party):
    friday = Friday(party, [party.ana, party.ben, party.cy, party.dee])
    party.next_seed = seed_dealing(NO_HITS)
    await friday.begin(only=["classic"])
    assert "cy wins round 1" in await friday.play_round(asleep=[party.ana, party.ben])


async def test_only_the_host_removes_a_bot_once_it_has_begun(party):
    friday = Friday(party)
    await friday.begin(bots=1)
    for _ in ("in a round", "in a break"):
        assert not (await friday.press(party.ben, "more")).menus
        await friday.play_round()


async def test_join_brings_a_guest_back_into_the_round(party):
    friday, party.next_seed = Friday(party, [party.ana, party.ben]), seed_dealing("nKJJJ")
    await friday.begin(guests=["Sam"], only=["classic"])
    for presses in (("Run", "Flip"), ("Flip", "Flip")):
        await party.move(*presses)
        await party.wait(92)
    assert "Sam is away" in friday.last
    assert "Sam joins" in await friday.press(party.ana, "join")


async def test_a_late_press_on_a_round_leads_to_the_party(party, friday):
    table = friday.last
    await friday.play_round()
    for action in ("flip", "more", "guess_few"):
        told = await friday.press(party.dee, action, table)
        assert "the party goes on" in told and told.labels == ["Go to the party"]


async def test_bots_give_way_to_people(party):
    friday, party.next_seed = Friday(party, [party.ana, party.ben]), seed_dealing(NO_HITS)
    await friday.begin(bots=1, only=["classic"])
    await friday.press(party.ben, "guess_none")
    await friday.play_round()
    await friday.sit_out_the_break()
    await friday.agree(party.ana, await party.command(party.ana, "stop"))
    await friday.sit_out_the_break()
    between = await before_the_final(friday, rounds=1)
    assert "ana against ben" in between and "give way: The bot" in between


async def test_the_final_stops_only_with_the_party(party, friday):
    await friday.to_the_final()
    question = await party.command(party.ana, "stop")
    assert question.labels == ["Stop the party", "Keep playing"]
    await friday.agree(party.ana, question)
    assert "The party is over" in friday.last and "Stopped by ana" in friday.last


async def test_a_round_whose_cog_has_gone_ends_it(party, install_cog, tmp_path):
    source = Path(__file__).parents[1] / "own_games" / "higher_or_lower.py"
    install_cog("higher_or_lower", source.read_text("utf-8"))
    await party.restart()
    friday = Friday(party)
    await friday.begin(only=["classic"])
    await friday.play_round()
    await friday.sit_out_the_break()
    (tmp_path / "cogs" / "higher_or_lower.py").unlink()
    await party.restart()
    await party.wait(1)
    assert any("The party is over" in screen and "1 win" in screen for screen in friday.panels)
    assert "Deal" in (await party.command(party.ana, "start")).labels
