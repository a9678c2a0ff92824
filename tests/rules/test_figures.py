"""The engine against figures from a separate model of the rules, and its odds against fact."""

from collections import defaultdict
from math import comb, sqrt
from statistics import fmean, stdev

import pytest

from bot.rules.autoplay import autoplay
from bot.rules.cards import weight
from bot.rules.diamond import DiamondRules
from bot.rules.events import Crossed, Flipped
from bot.rules.line import LineRules
from tests.support.decks import VARIANTS, play, seed


def assert_mean(samples, expected):
    """Within 3.5 standard errors, plus the model's own 0.3%."""
    error = stdev(map(float, samples)) / sqrt(len(samples))
    assert fmean(samples) == pytest.approx(expected, abs=3.5 * error + 0.003 * expected)


@pytest.mark.parametrize(
    ("rules", "players", "flips", "hits", "sips", "crossed"),
    [
        (LineRules(), 2, 32.4, 9.15, 23.4, 1),
        (LineRules(restart="shuffle"), 1, 81.3, 9.17, 22.4, 1),
        (LineRules(restart="redeal"), 1, 55.8, 17.5, 44.3, 0.034),
        (LineRules(give=True), 2, 32.4, 9.15, 37.2, 1),
        (VARIANTS["bus"].rules(), 2, 16.2, 4.58, 17.4, 1),
        (DiamondRules(), 2, 71.9, 21.7, 71.9, 1),
    ],
)
def test_means_match_the_model(rules, players, flips, hits, sips, crossed):
    games = [autoplay(rules, players, "figures", number) for number in range(1000)]
    for name, expected in {"flips": flips, "hits": hits, "sips": sips}.items():
        assert_mean([sum(getattr(t, name) for t in game.tallies) for game in games], expected)
    assert_mean([any(t.crossings for t in game.tallies) for game in games], crossed)


def test_classic_flips_are_ten_plus_the_weights_and_the_deck_lasts():
    for number in range(200):
        game = autoplay(LineRules(), 2, "figures", number)
        assert sum(t.flips for t in game.tallies) == 10 + sum(map(weight, game.deck.discards)) <= 50
        assert game.deck.shuffles == 1


def test_first_attempts_cross_as_often_as_counting_says():
    line, duel = LineRules(), DiamondRules()
    runs = [play(line, line.start(seed(n), 2), "run") for n in range(5000)]
    assert_mean([game.ending is not None for game in runs], comb(36, 10) / comb(52, 10))
    crossings = []
    for number in range(2000):
        game = duel.start(seed(number), 2)
        while game.turn == 1:
            game = duel.play(game, duel.choices(game)[-1])
        crossings.append(isinstance(game.events[-1], Crossed))
    assert_mean(crossings, comb(36, 5) / comb(52, 5))


@pytest.mark.parametrize(
    "rules",
    [
        LineRules(),
        LineRules(length=20, double_down=True),
        LineRules(restart="shuffle", double_down=True),
        LineRules(restart="redeal"),
        DiamondRules(),
    ],
)
@pytest.mark.long
def test_the_odds_are_calibrated(rules):
    """In each band of stated risk, the hits that come are the hits that were expected."""
    bands = defaultdict(list)
    for number in range(300):
        game = rules.start(seed(number), 2)
        while not game.ending:
            before, game = game, rules.play(game, rules.choices(game)[0])
            if isinstance(flip := game.events[0], Flipped):
                risk = (
                    game.tallies[flip.seat].expected_hits - before.tallies[flip.seat].expected_hits
                )
                assert rules.duel or risk == pytest.approx(before.view().risk)
                bands[round(risk * 10)].append((risk, weight(flip.card) > 0))
    assert len(bands) > 3
    for flips in bands.values():
        spread = sqrt(abs(sum(risk * (1 - risk) for risk, _ in flips)))
        assert abs(sum(hit - risk for risk, hit in flips)) <= 3.5 * spread + 1e-6
