import pytest
from msgspec.structs import replace

from bot.rules.cards import ALL_CARDS
from bot.rules.diamond import DiamondRules
from bot.rules.events import Cut, Ended, Move
from bot.rules.refusals import Refused
from tests.support.decks import VARIANTS, all_cards, play, sips, stack

DUEL = DiamondRules()
ROYAL = VARIANTS["royal_decree"].rules()
ACROSS = ("flip", "left", "left", "left", "flip")
SAFE = "2♥ 3♥ 4♥ 5♥ 6♥ 7♥ 8♥ 9♥ 10♥"


def laid(cards=SAFE, active=0, **hits):
    """A game on these nine cards, with a hit at each `at<place>`."""
    nine = [hits.get(f"at{place}", card) for place, card in enumerate(cards.split())]
    deck, nine = stack(" ".join(nine)).draw(9)
    return replace(DUEL.deal(stack(""), 2), deck=deck, cards=nine, active=active)


@pytest.mark.parametrize(("cut", "starter"), [("A♠ K♠", 0), ("9♠ 10♠", 1), ("2♠ A♥", 1)])
def test_the_higher_cut_starts_and_aces_are_high(cut, starter):
    game = DUEL.deal(stack(cut), 2)
    assert (game.active, game.events) == (starter, (Cut(tuple(cut.split())),))


def test_a_tie_cuts_again_and_the_cut_cards_go_back():
    game = DUEL.deal(stack("5♠ 5♥"), 2)
    assert game.events[0] == Cut(("5♠", "5♥")) and len(game.events) > 1
    assert (len(game.cards), game.deck.discards, all_cards(game)) == (9, (), sorted(ALL_CARDS))


@pytest.mark.parametrize(
    ("seat", "rows"),
    [(0, [[0], [1, 2], [3, 4, 5], [6, 7], [8]]), (1, [[8], [6, 7], [3, 4, 5], [1, 2], [0]])],
)
def test_each_player_crosses_rows_of_1_2_3_2_1_from_their_own_end(seat, rows):
    game, seen = laid(active=seat), []
    for pick in ACROSS:
        seen.append(list(game.open_places.values()))
        game = play(DUEL, game, pick)
    assert seen == rows


def test_any_card_of_the_row_may_be_picked():
    game = play(DUEL, laid(), "flip", "right", "left", "right")
    assert list(game.view().trail.values()) == ["2♥", "4♥", "5♥", "9♥"]


@pytest.mark.parametrize(
    "moves", [["left"], ["flip", "flip"], ["flip", "middle"], ["run"], ["red"]]
)
def test_a_card_that_is_not_in_the_row_is_refused(moves):
    with pytest.raises(Refused):
        play(DUEL, laid(), *moves)


@pytest.mark.parametrize(("seat", "places"), [(0, (0, 1, 3, 6, 8)), (1, (8, 6, 3, 1, 0))])
@pytest.mark.parametrize("row", [1, 2, 3, 4, 5])
def test_a_hit_costs_its_row_from_the_players_own_side(seat, places, row):
    game = play(DUEL, laid(active=seat, **{f"at{places[row - 1]}": "A♠"}), *ACROSS[:row])
    assert (sips(game)[seat], sips(game)[1 - seat], game.active, game.row) == (row, 0, 1 - seat, 1)


def test_in_royal_decree_a_king_on_row_two_costs_five():
    assert sips(play(ROYAL, laid(at1="K♠"), "flip", "left")) == [5, 0]


def test_a_crossing_costs_the_opponent_five_and_the_opponent_starts():
    game = play(DUEL, laid(), *ACROSS)
    assert (sips(game), game.active, game.tallies[0].crossings, game.ending) == ([0, 5], 1, 1, None)


@pytest.mark.parametrize("last", ["left", "skip"])
def test_revealed_cards_are_replaced_and_the_others_stay(last):
    before = laid(at1="J♠")
    game = play(DUEL, before, "flip", last)
    changed = [place for place in range(9) if game.cards[place] != before.cards[place]]
    assert changed == ([0, 1] if last == "left" else [0])
    assert game.deck.discards == tuple(before.cards[place] for place in changed)
    assert tuple(game.cards[place] for place in changed) == before.deck.cards[: len(changed)]


def test_the_last_path_shows_until_the_next_flip():
    game = play(DUEL, laid(at1="J♠"), "flip", "left")
    assert game.view().trail == {0: "2♥", 1: "J♠"}
    assert play(DUEL, game, "flip").view().trail == {8: "10♥"}


@pytest.mark.parametrize(("rules", "needed"), [(DUEL, 3), (DiamondRules(crossings=1), 1)])
def test_the_first_to_the_agreed_crossings_wins(rules, needed):
    game = play(rules, laid(), *ACROSS * (2 * needed - 1))
    assert (game.ending, game.tallies[0].crossings) == (Ended("crossed", 0), needed)


@pytest.mark.parametrize("how", ["leave", "kick", "unseat"])
def test_going_forfeits_once_a_card_has_been_flipped(how):
    assert DUEL.play(laid(), Move(how, 1)).ending == Ended("abandoned")
    assert DUEL.play(play(DUEL, laid(), "flip"), Move(how, 1)).ending == Ended("forfeit", 0)
