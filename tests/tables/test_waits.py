"""Nobody wins or loses by a wait, a skip or a stop, and each turn's cards are its own."""

import re

import pytest

from tests.support.decks import seed_dealing
from tests.support.games import ACROSS, win, wins


@pytest.mark.parametrize("how", ["time-out", "skip"])
async def test_a_run_that_was_cut_short_is_not_carried_into_a_later_turn(party, how):
    await party.deal(
        party.ana, party.ben, cards="nnJnn", variant="classic" if how == "skip" else "speed"
    )
    await party.move("Flip", "Flip")
    await (party.wait(30) if how == "time-out" else party.command(party.mod, "skip"))
    assert (await party.move("Flip", "Flip")).headline == "✅ ben is safe"
    table = await party.move("Flip")
    assert table.headline == "✅ ben: 2 safe cards"
    assert len(re.findall(r"`\d+[♠♥♦♣]`", table.text)) == 2 and "`J" not in table


async def test_a_duel_that_both_have_left_has_no_winner(party):
    await party.deal(party.ana, party.ben, variant="diamond", cards="J.......J")
    await party.move("Flip", "Flip")
    await party.wait(3 * 90)
    assert "long quiet" in party.table.headline and await wins(party) == {}


@pytest.mark.parametrize(
    ("variant", "words"), [("classic", "skip them in 30 s"), ("speed", "30 s left on the clock")]
)
async def test_nobody_seated_skips_before_the_reminder_is_due(party, variant, words):
    await party.deal(party.ana, party.ben, party.cy, cards="n", variant=variant)
    await party.move("Flip")
    assert words in await party.command(party.ana, "skip")
    await party.command(party.mod, "join")
    await party.command(party.mod, "leave")
    assert words in await party.command(party.mod, "skip")
    await party.more(party.cy, "Pause")
    refusal = await party.command(party.ana, "skip")
    assert "Resume first" in refusal and refusal.labels == ["Resume"]
    assert party.active is party.ben


@pytest.mark.parametrize("how", ["stop", "kick"])
@pytest.mark.parametrize("behind", [True, False])
async def test_ending_a_duel_from_behind_is_a_forfeit(party, behind, how):
    await win(party, party.mod, party.cy)
    await party.deal(party.ana, party.mod, variant="diamond", cards="nn.n..n.n")
    await party.move(*ACROSS)
    assert "forfeit" not in await party.more(party.mod, "Stop"), "too soon to count"
    while party.active is party.mod:
        await party.send_id(party.mod, party.table.next_move, party.table)
    assert party.table.text.count("★") == 1
    assert "ana wins by forfeit" in await party.more(party.mod, "Stop")
    one, other = (party.mod, party.ana) if behind else (party.ana, party.mod)
    await party.command(one, how, **{"player": other} if how == "kick" else {})
    assert party.table.headline == ("🏆 ana wins by forfeit" if behind else "🛑 Stopped by ana")
    assert (f"{one.name} removes {other.name}" in party.table) == (how == "kick")
    assert await wins(party) == ({"ana": "1", "mod": "1"} if behind else {"mod": "1"})
    card = await party.command(party.mod, "stats", player=party.mod)
    assert f"streak: **{0 if behind else 1}** (best 1)" in card


async def test_rejoining_late_in_an_untimed_wait_gives_a_fresh_one(party):
    await party.deal(party.ana, party.ben, party.cy)
    await party.wait(88)
    await party.command(party.ben, "leave")
    await party.press(party.ben, "Join")
    await party.wait(89)
    assert party.active is party.ben
    await party.wait(1)
    assert party.active is party.cy


async def test_a_resumed_clock_leaves_time_to_press_but_only_once(party):
    await party.deal(party.ana, party.ben, timer=30)
    await party.wait(28)
    for _ in range(2):
        await party.more(party.ben, "Pause")
        await party.press(party.ben, "Resume")
        await party.wait(2)
        assert party.active is party.ben
    await party.wait(1)
    assert party.active is party.ana


async def test_a_latecomer_who_never_gets_a_turn_has_not_played(party):
    await win(party, party.cy, party.ana)
    await party.deal(party.ana, party.ben, cards="nnn", length=3)
    await party.press(party.cy, "Join")
    await party.move("Run")
    card = await party.command(party.cy, "stats", player=party.cy)
    assert "1 game ·" in card and "streak: **1**" in card


async def test_the_log_says_who_flipped_for_an_idle_player(party):
    await party.deal(party.ana, party.ben, cards="nnK")
    await party.move("Flip")
    await party.wait(30)
    await party.press(party.ana, "Flip")
    await party.command(party.ana, "stop")
    own, helped = (await party.press(party.ana, "Game log")).text.splitlines()[1:3]
    assert own.startswith("ben flips") and "ana" not in own
    assert helped.startswith("ben flips") and helped.endswith("flipped by ana")


async def test_an_erased_players_guest_does_not_make_a_game_ranked(party):
    await party.lobby(party.ana)
    await party.command(party.ana, "join", guest="Kim")
    party.next_seed = seed_dealing("JJ")
    await party.press(party.ana, "Deal")
    await party.command(party.cy, "join")
    await party.command(party.cy, "join", guest="Lou")
    await party.command(party.ana, "flip")
    await party.command(party.mod, "skip")
    assert "Lou hits" in await party.command(party.cy, "flip")
    await party.command(party.cy, "leave")
    await party.press(party.cy, "Erase", on=await party.command(party.cy, "forget"))
    await party.command(party.ana, "stop")
    assert set(await party.db.read("SELECT league FROM results")) == {("bot",)}
