"""Give or Go, and steps in the line game, on stacked decks. Seat 1 starts."""

import pytest

from bot.rules.events import Gave, Move, StakeLost
from bot.rules.line import LineRules
from bot.rules.refusals import NotNow, Refused
from tests.support.decks import play, sips, stack
from tests.support.tabletop import LuckyRules

GIVE = LineRules(give=True)


def deal(top="2♠", players=3, rules=GIVE):
    return rules.deal(stack(top), players)


@pytest.mark.parametrize(("flips", "stake"), [(1, 1), (2, 2), (3, 4), (6, 4)])
def test_a_gift_is_the_stake_ends_the_turn_and_adds_no_card(flips, stake):
    game = play(GIVE, deal(), *["flip"] * flips, 0)
    assert game.events == (Gave(1, 0, stake),) and sips(game) == [stake, 0, 0]
    assert (game.active, game.stake, len(game.ahead)) == (2, 0, 10 - flips)


def test_there_is_nothing_to_give_before_a_safe_card_or_without_the_rule():
    for rules, moves in ((GIVE, ()), (GIVE, ("flip", 0)), (LineRules(), ("flip",))):
        game = play(rules, deal(rules=rules), *moves)
        assert rules.choices(game) == [Move("flip", game.active)]
        with pytest.raises(Refused, match="cannot be picked"):
            play(rules, game, game.others[-1])


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Move("give", 1, target=1), "cannot be picked"),
        (Move("give", 1, target=7), "has left"),
        (Move("give", 1), "Pick a player"),
        (Move("give", 0, target=2), "someone else's turn"),
        (Move("flip", 1, target=0), "cannot be picked"),
        (Move("run", 1), "one card at a time"),
    ],
)
def test_what_is_refused(move, why):
    with pytest.raises(Refused, match=why):
        GIVE.play(play(GIVE, deal(), "flip"), move)


@pytest.mark.parametrize(("loss", "owed"), [("flip", 3), ("timeout", 2), ("skip", 0), ("leave", 0)])
def test_the_stake_is_lost(loss, owed):
    rules = LineRules(give=True, timer=30)
    game = play(rules, deal("2♠ 3♠ K♠", rules=rules), "flip", "flip", loss)
    assert game.events[-1] == StakeLost(1, 2) and sips(game) == [0, owed, 0]
    assert (game.active, game.stake) == (2, 0)


def test_leaving_and_coming_back_does_not_bring_the_stake_back():
    game = GIVE.play(play(GIVE, deal(), "flip", "flip", "leave"), Move("join", 1))
    assert game.active == 1 and not GIVE.targets(game, "give")


def test_a_hit_that_waits_for_its_call_cannot_be_dodged_by_giving():
    rules = LineRules(give=True, double_down=True)
    game = play(rules, deal("2♠ K♠", rules=rules), "flip", "flip")
    assert not rules.targets(game, "give") and game.view().stake == 0
    assert play(rules, game, "take").events[-1] == StakeLost(1, 1)


def test_a_crossing_deals_only_the_closing_drink():
    game = play(GIVE, deal(), *["flip"] * 10)
    assert game.ending.winner == 1 and sips(game) == [1, 0, 1]


def test_the_last_receiver_is_spared_the_next_gift_unless_only_two_play():
    game = play(GIVE, deal("2♠ K♠", 4), "flip", 0, "flip", "flip")
    assert game.active == 3 and GIVE.targets(game, "give") == [1, 2]
    assert GIVE.targets(play(GIVE, game, 1, "flip", "skip", "flip"), "give") == [0, 2, 3]
    for seat, left in ((1, [2]), (2, [0])):
        game = GIVE.play(game, Move("leave", seat))
        assert GIVE.targets(game, "give") == left


@pytest.mark.parametrize(
    ("length", "flips", "kinds"), [(10, 2, {"flip"}), (7, 3, {"give"}), (6, 3, {"flip"})]
)
def test_bots_give_four_unless_three_cards_or_fewer_are_left(length, flips, kinds):
    rules = LineRules(give=True, length=length)
    choices = rules.bot_choices(play(rules, deal(rules=rules), *["flip"] * flips))
    assert {move.kind for move in choices} == kinds
    assert [move.target for move in choices] == ([0, 2] if "give" in kinds else [None])


def test_one_override_makes_a_step_that_run_flip_choices_and_skips_respect():
    rules = LuckyRules()
    game = play(rules, deal("2♠ 7♠ 3♠", rules=rules), "run")
    assert game.trail == ("2♠", "7♠")
    assert rules.choices(game) == [Move("give", 1, target=0), Move("give", 1, target=2)]
    for kind in ("flip", "run"):
        with pytest.raises(NotNow):
            play(rules, game, kind)
    given, skipped = play(rules, game, 2), play(rules, game, "skip")
    assert sips(given) == [0, 0, 1] and rules.choices(given) == [Move("flip", 1)]
    assert sips(skipped) == [0, 0, 0] and rules.choices(skipped) == [Move("flip", 2)]


def test_a_step_is_not_played_alone_or_on_the_card_that_crosses_and_leaves_a_stake_whole():
    rules = LuckyRules(length=3)
    assert play(rules, deal("2♠ 3♠ 7♠", rules=rules), "run").ending
    assert play(rules, deal("7♠", 1, rules), "run").ending
    rules = LuckyRules(give=True)
    assert sips(play(rules, deal("2♠ 7♠", rules=rules), "flip", "flip", 0, 2)) == [1, 0, 2]
