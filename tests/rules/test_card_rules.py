"""The number cards' rules, on stacked decks. Seat 1 starts."""

import pytest

from bot.rules.card_rules import KINGS, LINE_LENGTH, RANKS, CardRule
from bot.rules.events import Flipped, Gave, Move, Picked, RulePlayed
from bot.rules.house_rules import Options
from bot.rules.line import LineRules
from bot.rules.refusals import NotNow, Refused
from bot.text import catalogues
from tests.support.decks import VARIANTS, play, sips, stack
from tests.support.tabletop import LuckyRules

SET = CardRule(2, "say"), CardRule(3, "take"), CardRule(4, "everyone"), CardRule(7, "pick")
RULES = LineRules(cards="ours", card_rules=SET)


def deal(top, rules=RULES):
    return rules.deal(stack(top), 3)


def pick(game, target, rules=RULES):
    return rules.play(game, Move("pick-player", game.active, target=target))


@pytest.mark.parametrize(
    ("card", "owed"), [("2♠", [0, 0, 0]), ("3♥", [0, 1, 0]), ("4♣", [1, 1, 1]), ("5♦", [0, 0, 0])]
)
def test_an_effect_leaves_the_card_safe_and_the_turn_going(card, owed):
    game = play(RULES, deal(card), "flip")
    assert (sips(game), game.active, game.turn, len(game.ahead)) == (owed, 1, 1, 9)
    assert game.tallies[1].safe_run == 1 and RULES.choices(game) == [Move("flip", 1)]
    assert isinstance(game.events[-1], Flipped if card == "5♦" else RulePlayed)


def test_everyone_is_those_who_are_playing():
    game = RULES.play(RULES.play(deal("4♠"), Move("leave", 0)), Move("join", 3))
    assert sips(play(RULES, game, "flip")) == [0, 1, 1, 1]


@pytest.mark.parametrize(
    ("target", "owed", "handed_out"), [(0, [1, 0, 0], 1), (1, [0, 1, 0], 0), (None, [0, 0, 0], 0)]
)
def test_a_pick_names_anyone_or_nobody_and_the_turn_goes_on(target, owed, handed_out):
    game = play(RULES, deal("7♠"), "flip")
    assert [move.target for move in RULES.choices(game)] == [0, 1, 2, None]
    game = pick(game, target)
    assert game.events == (Picked(1, target),) and sips(game) == owed
    assert RULES.choices(game) == [Move("flip", 1)] and game.tallies[1].handed_out == handed_out


def test_a_pick_comes_before_any_card_and_at_no_other_time():
    picking = play(RULES, deal("7♠"), "flip")
    for kind in ("flip", "run", "give"):
        with pytest.raises(NotNow):
            play(RULES, picking, kind)
    for game in (deal("7♠"), pick(picking, None)):
        for target in (0, None):
            with pytest.raises(NotNow):
                pick(game, target)
    with pytest.raises(Refused, match="has left"):
        pick(RULES.play(picking, Move("leave", 0)), 0)


@pytest.mark.parametrize("kind", ["skip", "leave", "kick", "stop"])
def test_nobody_drinks_for_a_pick_that_is_not_made(kind):
    game = play(RULES, deal("7♠"), "flip", kind)
    assert sips(game) == [0, 0, 0] and not game.view().picking and len(game.ahead) == 9
    assert game.ending or RULES.choices(game) == [Move("flip", 2)]


@pytest.mark.parametrize("card", ["2♠", "3♠", "4♠", "7♠"])
def test_run_stops_at_a_card_with_a_rule(card):
    assert play(RULES, deal(f"5♠ 6♠ {card} 8♠"), "run").trail == ("5♠", "6♠", card)


@pytest.mark.parametrize("card", ["3♠", "4♠", "7♠"])
def test_the_crossing_cards_rule_is_not_played(card):
    rules = LineRules(length=3, cards="ours", card_rules=SET)
    game = play(rules, deal(f"5♠ 6♠ {card}", rules), "run")
    assert game.ending.winner == 1 and sips(game) == [1, 0, 1] and not game.tallies[1].lines


def test_the_card_of_a_double_down_has_no_rule():
    rules = LineRules(length=3, double_down=True, cards="ours", card_rules=SET)
    assert sips(play(rules, deal("Q♠ 5♠ 6♠ 4♥", rules), "flip", "red")) == [0, 1, 0]


def test_a_bot_picks_nobody():
    assert RULES.bot_choices(play(RULES, deal("7♠"), "flip")) == [Move("pick-player", 1)]


def test_a_cogs_own_step_comes_after_the_pick():
    rules = LuckyRules(cards="ours", card_rules=SET)
    game = pick(play(rules, deal("7♠", rules), "flip"), 2, rules)
    assert play(rules, game, 0).events == (Gave(1, 0, 1),)


@pytest.mark.parametrize("other", [{"timer": 30}, {"restart": "shuffle"}, {"give": True}])
@pytest.mark.parametrize("cards", ["kings", "ours"])
def test_what_they_do_not_combine_with(cards, other):
    with pytest.raises(Refused, match=f"cards and {next(iter(other))} do not combine"):
        VARIANTS["classic"].settle(Options(cards=cards, **other))


@pytest.mark.parametrize("code", catalogues.codes())
def test_kings_has_every_rank_and_can_be_copied_in_any_language(code):
    say = catalogues.language(code)
    assert [rule.rank for rule in KINGS] == [*RANKS]
    assert max(len(say(rule.line)) for rule in KINGS) <= LINE_LENGTH
