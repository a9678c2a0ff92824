"""Ride the Bus as a group plays it. Ben starts."""

import re
from pathlib import Path

from bot.rules.cards import colour
from bot.rules.deck import Deck
from bot.ui.pictures import hand
from tests.support.decks import seed
from tests.support.games import lineup, wins

CARDS = Deck(seed(1)).gathered().cards
SUITS = ["♠\ufe0e Spades", "♥\ufe0e Hearts", "♦\ufe0e Diamonds", "♣\ufe0e Clubs"]


async def deal(party, *players):
    party.next_seed = seed(1)
    return await party.deal(*players or (party.ana, party.ben, party.cy), variant="bus")


async def to_the_ride(party):
    while "Flip" not in party.table.labels:
        await party.play_on()
    return re.search(r"(\w+) wins, and (\w+) rides", party.table.text).groups()


def test_it_is_about_200_lines():
    assert len((Path(__file__).parents[2] / "cogs/bus.py").read_text("utf-8").splitlines()) < 210


async def test_each_caller_sees_their_cards_and_the_rows_change_only_between_rounds(party):
    await deal(party)
    rows = [["Red", "Black"], ["Higher", "Lower"], ["Inside", "Outside"], SUITS]
    questions = [
        "Red or black?",
        "Higher or lower than {}?",
        "Inside or outside {}?",
        "You hold {}.",
    ]
    for round_, (row, question) in enumerate(zip(rows, questions, strict=True)):
        for place, name in enumerate(("ben", "cy", "ana")):
            table, held = party.table, CARDS[place : 3 * round_ : 3]
            assert table.on_turn == name and table.labels == [*row, "Join", "More"]
            assert question.format(" ".join(f"`{card}`" for card in held)) in table
            assert table.has_picture and table.player_menu["disabled"]
            assert ("Next:" in table) == ((round_, name) != (3, "ana"))
            if (round_, place) == (2, 1):
                await party.restart()
            card = CARDS[3 * round_ + place]
            call = next(label for label in row if label[0] != card[-1])
            assert f"{name} calls {call.split()[-1]}" in await party.move(call)
            assert f"and gets `{card}`" in party.table
    assert party.table.rows[0] == ["Flip", "Run"] and "bus alone\n5 cards to go" in party.table


async def test_a_right_suit_is_given_and_the_game_is_logged_and_counted(party, tmp_path):
    await deal(party)
    wrong = "Red" if colour(CARDS[0]) == "black" else "Black"
    assert (await party.move(wrong)).headline == "💥 1 sip for ben"
    assert party.picture == hand.draw(hand.HandScene((), (CARDS[0], False), ("red", "black")))
    for _ in range(8):
        await party.play_on()
    table = await party.move(CARDS[9][-1])
    assert "Pick a player to take 3" in table and table.labels == ["Join", "More"]
    assert "another move" in await party.command(party.ben, "flip")
    await party.restart()
    assert (await party.pick(party.ben, "cy", table)).headline == "🎁 ben gives cy 3 sips"

    winner, rider = await to_the_ride(party)
    assert party.table.on_turn == rider and "Next:" not in party.table
    end = await party.finish()
    assert end.headline == f"🏆 {winner} wins!" and f"{rider} crosses!" in end
    assert f"`3` **{rider}**" in end and "take" not in end
    log, _ = await party.verified(tmp_path)
    assert log.text.count(" calls ") == 12 and "🎁 ben gives cy **3 sips**" in log
    assert await wins(party) == {winner: "1"}
    board = await party.command(party.ana, "stats", board="crossings", variant="bus")
    assert re.findall(r"(\w+) · \*\*1", board.text) == [rider]


async def test_a_latecomer_queues_for_the_next_game(party):
    await deal(party)
    table = await party.press(party.dee, "Join")
    assert "dee joins the queue" in table and table.on_turn == "ben"
    assert "play from the next game" in await party.press(party.dee, "Red")
    end = await party.finish()
    assert "Up next" not in end and "dee" in lineup(await party.press(party.ana, "Next game"))


async def test_nobody_calls_for_an_idle_player_who_gets_a_card_for_nothing(party):
    await deal(party)
    await party.wait(31)
    assert "It's **ben**'s turn" in await party.press(party.cy, "Red")
    await party.wait(60)
    assert party.table.headline == "⏭️ ben is skipped" and "sip" not in party.table
    assert f"ben makes no call, and gets `{CARDS[0]}`" in party.table


async def test_a_rider_who_leaves_is_told_that_the_winner_stands(party):
    await deal(party, party.ana, party.ben)
    winner, rider = await to_the_ride(party)
    question = await party.more(party.members[rider], "Leave")
    assert f"The game ends, and {winner} wins" in question and "forfeit" not in str(question)
    await party.press(party.members[rider], "Leave", question)
    assert party.table.headline == f"🏆 {winner} wins!" and await wins(party) == {winner: "1"}


async def test_the_forecast_grows_with_the_table(party):
    async def minutes(*friends):
        for friend in friends:
            await party.press(friend, "Join")
        return int(re.search(r"About (\d+) minute", party.table.text)[1])

    await party.lobby(party.ana, variant="bus")
    assert await minutes(party.ben) < await minutes(party.cy, party.dee, party.mod, party.admin)
