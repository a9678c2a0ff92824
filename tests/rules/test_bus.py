"""Ride the Bus on stacked decks. Cards go to seat 1 first, and to the dealer, seat 0, last."""

import pytest

from bot.rules.cards import weight
from bot.rules.events import Ended, Move
from bot.rules.refusals import Refused
from tests.support.decks import VARIANTS, play, sips, stack

BUS = VARIANTS["bus"].rules()
CALLS = ("red", "higher", "inside", "spades")
# For those calls: four, three, one and none right. The last cards differ only in their suits.
ALL, MOST, ONE, NONE = "2♥ K♥ 5♥ 9♠", "2♦ K♦ 5♦ 9♦", "3♥ 2♣ K♣ 9♥", "4♣ 3♣ Q♣ 9♣"


def deal(*hands):
    """Hands by seat."""
    in_turn = [hand.split() for hand in (*hands[1:], hands[0])]
    cards = " ".join(card for round_ in zip(*in_turn, strict=True) for card in round_)
    return BUS.deal(stack(cards), len(hands))


def called(*hands):
    game = deal(*hands)
    while not game.ahead:
        game = play(BUS, game, game.others[0] if game.to_give else CALLS[game.round])
    return game


@pytest.mark.parametrize(
    ("cards", "call", "right"),
    [
        *(("5♥", "red", True), ("5♦", "black", False), ("A♣", "black", True)),
        *(("K♥ A♠", "higher", True), ("A♥ 2♠", "higher", False), ("A♥ K♠", "lower", True)),
        *(("5♥ 5♠", "higher", False), ("5♥ 5♠", "lower", False)),
        *(("9♥ 4♠ 5♣", "inside", True), ("9♥ 4♠ 5♣", "outside", False)),
        *(("9♥ 4♠ A♣", "outside", True), ("4♥ 9♠ 2♣", "outside", True)),
        *(("9♥ 4♠ 9♣", "inside", False), ("9♥ 4♠ 4♣", "outside", False)),
        *(("4♥ 4♠ 5♣", "outside", True), ("4♥ 4♠ 5♣", "inside", False)),
        *(("2♥ 3♥ 4♥ 4♣", "clubs", True), ("2♥ 3♥ 4♥ 5♦", "hearts", False)),
    ],
)
def test_each_call(cards, call, right):
    count = len(cards.split())
    game = deal(" ".join(["J♦", "Q♦", "K♦", "A♦"][:count]), cards)
    game = play(BUS, game, *["skip"] * (2 * count - 2), call)
    assert game.events[0].right == right and sips(game) == [0, 0 if right else 1]


def test_every_seat_calls_in_turn_and_only_what_the_round_asks():
    game = deal(MOST, ONE, NONE)
    for call in CALLS:
        for seat in (1, 2, 0):
            assert game.active == seat and call in {move.kind for move in BUS.choices(game)}
            for other in {*CALLS, "flip", "run"} - {call}:
                with pytest.raises(Refused, match="another move"):
                    play(BUS, game, other)
            game = play(BUS, game, call)
    assert sips(game) == [1, 3, 4] and (game.winner, game.active) == (0, 2)
    with pytest.raises(Refused, match="another move"):
        play(BUS, game, "red")


def test_a_right_suit_gives_three_to_another_even_as_the_last_call():
    game = play(BUS, deal(ALL, ONE, NONE), *["skip"] * 11, "spades")
    assert game.round == 3 and [move.target for move in BUS.choices(game)] == [1, 2]
    given, skipped = play(BUS, game, 1), play(BUS, game, "skip")
    assert sips(given) == [0, 3, 0] and sips(skipped) == [0, 0, 0]
    assert given.dealt == skipped.dealt and len(given.ahead) == len(skipped.ahead) == 5


@pytest.mark.parametrize(
    ("hands", "winner", "rider"),
    [
        ((NONE, ALL, ONE), 1, 0),
        (("4♣ 3♣ Q♣ 9♣", "4♠ 3♠ Q♠ A♥", "5♣ 2♣ J♣ 2♥"), 1, 2),
        (("4♣ 3♣ Q♣ 9♣", "4♠ 3♠ Q♠ 9♥", "5♣ 2♣ J♣ 9♦"), 0, 2),
    ],
)
def test_most_right_wins_and_fewest_rides_then_by_the_last_card_then_by_seat(hands, winner, rider):
    game = called(*hands)
    assert (game.winner, game.active) == (winner, rider)


def test_the_rider_crosses_five_alone_from_a_full_deck_with_no_closing_drink():
    game = start = called(MOST, ONE, NONE)
    assert (len(game.ahead), len(game.deck.cards)) == (5, 47)
    while not game.ending:
        assert game.active == 2
        game = play(BUS, game, "run")
    hits = sum(map(weight, game.deck.discards))
    assert hits and game.tallies[2].flips == 5 + hits and game.ending == Ended("finished", 0)
    assert sips(game) == [*sips(start)[:2], sips(start)[2] + hits]


@pytest.mark.parametrize("hands", [(MOST, NONE), (MOST, NONE, ONE)])
@pytest.mark.parametrize("how", ["leave", "skip", "kick", "stop"])
def test_a_ride_that_is_cut_short_leaves_the_winner_standing(hands, how):
    assert play(BUS, called(*hands), how).ending.winner == 0
    assert play(BUS, deal(*hands), "red", "stop").ending == Ended("stopped")


def test_an_empty_seat_gets_its_cards_for_nothing_and_can_come_back_but_takes_no_turn_twice():
    game = play(BUS, deal(MOST, ALL, NONE), "leave")
    assert BUS.play(game, Move("join", 1)).active == 2
    game = BUS.play(play(BUS, game, "red", "red", "higher", "higher"), Move("join", 1))
    assert game.hand(1) == (("2♥", False), ("K♥", False), ("5♥", False)) and sips(game)[1] == 0
    assert play(BUS, game, "inside", "inside").active == 1 and game.view().last == ("K♦", True)
    with pytest.raises(Refused, match="not free"):
        BUS.play(game, Move("join", 3))


def test_someone_who_has_left_neither_rides_nor_wins():
    game = play(BUS, deal(MOST, NONE, ONE), "leave", "red", "red", *["skip"] * 6)
    assert (game.winner, game.active) == (0, 2)
