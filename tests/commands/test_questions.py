"""A question states what its answer would really bring about."""

import pytest

from tests.support.decks import seed_dealing
from tests.support.games import ACROSS, lineup, wins


async def test_leaving_a_duel_before_any_card_forfeits_nothing(party):
    await party.deal(party.ana, party.ben, variant="diamond")
    question = await party.more(party.ben, "Leave")
    assert "no winner" in question and "forfeit" not in question
    assert question.labels == ["Leave", "Keep playing"]


async def duel_a_guest(party):
    """Each has had a turn, so a forfeit would count."""
    party.next_seed = seed_dealing("J.......J", True)
    await party.lobby(party.ana, variant="diamond")
    await party.command(party.ana, "join", guest="Sam")
    await party.press(party.ana, "Deal")
    for _ in range(2):
        await party.wait(2)
        await party.press(party.ana, "Flip")


async def test_leaving_a_duel_against_ones_own_guest_forfeits_nothing(party):
    await duel_a_guest(party)
    question = await party.more(party.ana, "Leave")
    assert "Guests who go too: Sam" in question and "no winner" in question
    await party.press(party.ana, "Leave", question)
    assert party.table.over and "🏆" not in party.table


async def test_removing_ones_own_guest_from_a_duel_is_no_kick(party):
    await duel_a_guest(party)
    question = await party.choose(
        party.ana, "Kick someone", "Sam", await party.press(party.ana, "More")
    )
    assert "no winner" in question and "cannot join" not in question
    await party.press(party.ana, "Remove", question)
    assert "ana removes Sam" in party.table and "Sam (left)" in party.table
    assert "Sam" in await party.command(party.ana, "night")
    await party.press(party.ana, "Next game")
    await party.command(party.ana, "join", guest="Sam")
    assert lineup(party.table) == ["ana", "Sam"]


async def test_a_stop_that_would_now_be_a_forfeit_is_asked_again(party):
    await party.deal(party.ana, party.mod, variant="diamond", cards="nn.n..n.n")
    question = await party.more(party.mod, "Stop")
    assert "no winner" in question
    await party.move(*ACROSS)
    while party.active is party.mod:
        await party.send_id(party.mod, party.table.next_move, party.table)
    again = await party.press(party.mod, "Stop", question)
    assert "Things have changed" in again and "ana wins by forfeit" in again
    assert not party.table.over
    assert "ana wins by forfeit" in await party.press(party.mod, "Stop", again)
    assert await wins(party) == {"ana": "1"}


async def test_a_leave_that_would_now_end_the_game_is_asked_again(party):
    await party.lobby(party.ana, party.ben, party.cy)
    await party.command(party.ben, "join", guest="Sam")
    await party.press(party.ana, "Deal")
    question = await party.more(party.ben, "Leave")
    assert "Guests who go too: Sam" in question and "ends" not in question
    await party.command(party.cy, "leave")
    again = await party.press(party.ben, "Leave", question)
    assert "The game ends with no winner" in again and not party.table.over


async def test_a_question_holds_across_a_restart_and_other_peoples_moves(party):
    await party.deal(party.ana, party.ben, party.cy, cards="JJ")
    question = await party.more(party.ana, "Stop")
    await party.move("Flip", "Flip")
    await party.restart()
    assert "Stopped by ana" in await party.press(party.ana, "Stop", question)


@pytest.mark.parametrize("dealt", [False, True])
async def test_the_kick_menu_asks_first(party, dealt):
    await (party.deal if dealt else party.lobby)(party.ana, party.ben, party.cy, party.dee)
    await party.command(party.ben, "join", guest="Sam")
    before, panel = party.table, await party.press(party.ana, "More")
    question = await party.choose(party.ana, "Kick someone", "ben", panel)
    assert "Remove ben?" in question and "ben cannot join this game or its next" in question
    assert "Guests who go too: Sam" in question and party.table.text == before.text
    assert "ana removes ben" in await party.press(party.ana, "Remove", question)
    assert "already gone" in await party.press(party.ana, "Remove", question)


async def test_the_hosts_role_passes_over_someone_who_is_away(party):
    await party.deal(party.ana, party.ben, party.cy, party.dee)
    await party.wait(90)
    assert "cy is now the host" in await party.command(party.ana, "leave")


async def test_a_bot_that_wins_a_duel_gives_way_to_the_queue(party):
    for _ in range(10):
        await party.lobby(party.ana, variant="diamond", crossings=1)
        await party.press(party.ana, "Deal")
        await party.press(party.ben, "Join")
        if "The bot wins" in (end := await party.finish()).headline:
            break
    assert "The bot wins" in end.headline and "Up next: ben against ana" in end
    assert lineup(await party.press(party.ana, "Next game")) == ["ben", "ana", "The", "bot"]
