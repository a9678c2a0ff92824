import pytest
from msgspec.structs import replace

from bot.rules.cards import ALL_CARDS, NUMBERS, weight
from bot.rules.events import Ended, Hit, Joined, Move, TimedOut
from bot.rules.line import LineRules
from bot.rules.refusals import CallFirst, GameOver, NotYourTurn, Refused
from tests.support.decks import play, sips, stack

CLASSIC = LineRules()
SHORT = LineRules(length=3)
GAMBLE = LineRules(length=3, double_down=True)
SHUFFLE = LineRules(length=3, restart="shuffle")
REDEAL = LineRules(length=3, restart="redeal")


def test_numbers_are_safe_and_faces_and_aces_are_hits():
    assert len(set(ALL_CARDS)) == 52 and len(NUMBERS) == 36
    assert [weight(card) for card in ("2♠", "10♥", "J♦", "Q♣", "K♠", "A♥")] == [0, 0, 1, 2, 3, 4]


def test_ten_cards_lie_in_a_line_and_the_seat_after_the_dealer_starts():
    deck = stack("")
    game = CLASSIC.deal(deck, 3)
    assert (game.ahead, game.active) == (deck.cards[:10], 1)


def test_a_number_is_discarded_and_the_same_player_goes_on():
    game = play(CLASSIC, CLASSIC.deal(stack("7♥"), 2), "flip")
    assert (game.deck.discards, len(game.ahead), game.active) == (("7♥",), 9, 1)
    assert sips(game) == [0, 0]


@pytest.mark.parametrize(("card", "cost"), [("J♠", 1), ("Q♠", 2), ("K♠", 3), ("A♠", 4)])
def test_a_hit_costs_its_weight_and_the_next_seat_continues_on_a_longer_bridge(card, cost):
    game = play(SHORT, SHORT.deal(stack(f"7♥ {card} 8♥ 2♦ 3♦ 4♦ 5♦"), 3), "flip", "flip")
    assert sips(game) == [0, cost, 0]
    assert game.deck.discards == ("7♥", card)
    assert game.ahead == ("8♥", *("2♦", "3♦", "4♦", "5♦")[:cost])
    assert game.active == 2


def test_seats_run_in_order_and_the_dealer_plays_too():
    game, order = SHORT.deal(stack("J♠ J♥ J♦"), 3), []
    for _ in range(3):
        game = play(SHORT, game, "flip")
        order.append(game.active)
    assert order == [2, 0, 1]


def test_a_number_on_the_last_card_crosses_and_everyone_else_drinks_one():
    game = play(SHORT, SHORT.deal(stack(""), 3), "flip", "flip", "flip")
    assert (game.ending, sips(game)) == (Ended("crossed", 1), [1, 0, 1])
    assert game.tallies[1].handed_out == 2
    with pytest.raises(GameOver):
        play(SHORT, game, "flip")


def test_a_hit_on_the_last_card_is_an_ordinary_hit():
    game = play(SHORT, SHORT.deal(stack("2♥ 3♥ Q♠"), 2), "run")
    assert (game.ending, sips(game), len(game.ahead), game.active) == (None, [0, 2], 2, 0)


def test_run_stops_at_the_first_hit():
    game = play(CLASSIC, CLASSIC.deal(stack("2♥ 3♥ J♠ K♠"), 2), "run")
    assert (game.trail, game.ahead[0]) == (("2♥", "3♥", "J♠"), "K♠")


def test_only_the_active_seat_moves():
    with pytest.raises(NotYourTurn):
        CLASSIC.play(CLASSIC.deal(stack(""), 2), Move("flip", 0))


def test_an_empty_deck_is_refilled_from_the_discards():
    game = SHORT.deal(stack("Q♠"), 2)
    game = replace(game, deck=replace(game.deck, cards=("9♣",), discards=("5♦", "6♦")))
    game = play(SHORT, game, "flip")
    assert game.ahead[2] == "9♣" and game.deck.discards == ()
    assert {game.ahead[3], *game.deck.cards} == {"5♦", "6♦", "Q♠"}


def test_with_no_deck_and_no_discards_fewer_cards_are_dealt():
    game = SHORT.deal(stack("A♠"), 2)
    game = play(SHORT, replace(game, deck=replace(game.deck, cards=())), "flip")
    assert game.events[-1] == Hit(1, "A♠", 4, added=1) and len(game.ahead) == 3


def test_shuffle_keeps_the_numbers_and_starts_again_on_a_shuffled_bridge():
    game = play(SHUFFLE, SHUFFLE.deal(stack("7♥ K♠ 8♥ 2♦ 3♦ 4♦"), 2), "run")
    in_order = ("7♥", "8♥", "2♦", "3♦", "4♦")
    assert sorted(game.ahead) == sorted(in_order) and game.ahead != in_order
    assert (game.deck.discards, game.behind, game.attempt) == (("K♠",), (), 2)


def test_redeal_replaces_the_numbers_that_were_turned():
    game = play(REDEAL, REDEAL.deal(stack("7♥ Q♠ 8♥ 2♦ 3♦ 4♦"), 2), "run")
    assert game.ahead == ("2♦", "8♥", "3♦", "4♦")
    assert sorted(game.deck.discards) == ["7♥", "Q♠"]


@pytest.mark.parametrize("restart", ["shuffle", "redeal"])
@pytest.mark.parametrize(("card", "ending"), [("J♠", None), ("Q♠", Ended("bridge_won"))])
def test_a_bridge_longer_than_36_wins_and_nobody_takes_the_closing_drink(restart, card, ending):
    rules = LineRules(length=36, restart=restart)
    game = play(rules, rules.deal(stack(card), 2), "flip")
    assert (game.ending, sips(game)) == (ending, [0, weight(card)])


def test_without_restarts_a_long_bridge_goes_on():
    rules = LineRules(length=36)
    assert play(rules, rules.deal(stack("A♠"), 2), "flip").ending is None


def test_a_solo_player_goes_again_and_may_give_up():
    game = play(SHUFFLE, SHUFFLE.deal(stack("J♠"), 1), "flip")
    assert (game.active, game.attempt, game.turn) == (0, 2, 2)
    assert play(SHUFFLE, game, "leave").ending == Ended("gave_up")


def test_a_time_out_costs_two_with_no_growth_and_no_gamble():
    rules = LineRules(timer=30, double_down=True)
    game = play(rules, rules.deal(stack(""), 2), "flip", "timeout")
    assert game.events == (TimedOut(1, 2),)
    assert (len(game.ahead), game.active, game.pending) == (9, 0, None)


def test_the_clock_gives_way_to_a_call():
    rules = LineRules(timer=5, double_down=True)
    game = rules.deal(stack("K♠"), 2)
    assert (rules.time_limit(game), rules.time_limit(play(rules, game, "flip"))) == (5, 30)


@pytest.mark.parametrize(
    ("rules", "kind"),
    [(LineRules(timer=30), "run"), (CLASSIC, "timeout"), (GAMBLE, "red"), (CLASSIC, "left")],
)
def test_moves_that_do_not_apply_are_refused(rules, kind):
    with pytest.raises(Refused):
        play(rules, rules.deal(stack(""), 2), kind)


@pytest.mark.parametrize(
    ("card", "costs"),
    [("J♠", (1, 1, 2)), ("Q♠", (2, 1, 4)), ("K♠", (3, 2, 6)), ("A♠", (4, 2, 8))],
)
def test_a_right_call_halves_and_a_wrong_one_doubles_but_the_bridge_grows_plainly(card, costs):
    hit = play(GAMBLE, GAMBLE.deal(stack(f"{card} 7♥ 8♥ 4♦"), 2), "flip")
    assert (sips(hit), hit.active) == ([0, 0], 1)
    for call, cost in zip(("take", "red", "black"), costs, strict=True):
        game = play(GAMBLE, hit, call)
        assert (sips(game), len(game.ahead), game.active) == ([0, cost], 2 + weight(card), 0)


def test_the_called_card_is_drawn_before_the_new_cards_and_discarded():
    game = play(GAMBLE, GAMBLE.deal(stack("J♠ 7♥ 8♥ 4♦ 5♣"), 2), "flip", "red")
    assert (game.ahead, game.deck.discards) == (("7♥", "8♥", "5♣"), ("J♠", "4♦"))


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("kind", ["timeout", "leave", "skip", "kick", "stop", "abandon"])
def test_no_call_means_the_plain_drink(kind, players):
    game = play(GAMBLE, GAMBLE.deal(stack("K♠"), players), "flip", kind)
    assert (sips(game)[1], game.pending) == (3, None)


def test_a_hit_must_be_settled_before_the_next_flip():
    with pytest.raises(CallFirst):
        play(GAMBLE, GAMBLE.deal(stack("K♠"), 2), "flip", "flip")


@pytest.mark.parametrize("kind", ["timeout", "skip", "leave"])
def test_an_unfinished_turn_tidies_the_bridge_without_changing_its_length(kind):
    shuffle, redeal = (LineRules(length=3, restart=how, timer=9) for how in ("shuffle", "redeal"))
    deck = stack("7♥ 8♥ 9♥ 2♦")
    shuffled = play(shuffle, shuffle.deal(deck, 3), "flip", kind)
    assert sorted(shuffled.ahead) == ["7♥", "8♥", "9♥"] and shuffled.deck.shuffles == 1
    assert play(redeal, redeal.deal(deck, 3), "flip", kind).ahead == ("2♦", "8♥", "9♥")


def test_a_leaver_takes_no_closing_drink_and_a_latecomer_does():
    game = SHORT.play(SHORT.deal(stack(""), 3), Move("leave", 2))
    game = play(SHORT, SHORT.play(game, Move("join", 3)), "run")
    assert sips(game) == [1, 0, 0, 1]


def test_walking_out_and_back_in_returns_the_same_card():
    game = play(CLASSIC, CLASSIC.deal(stack("A♠"), 4), "leave", "leave")
    game = CLASSIC.play(game, Move("join", 1))
    assert (game.active, game.ahead[0], game.events) == (1, "A♠", (Joined(1, resumes_turn=True),))
    assert CLASSIC.play(game, Move("join", 2)).active == 1


def test_coming_back_after_play_went_on_gains_no_turn():
    game = play(CLASSIC, CLASSIC.deal(stack(""), 3), "leave", "flip")
    assert CLASSIC.play(game, Move("join", 1)).active == 2
