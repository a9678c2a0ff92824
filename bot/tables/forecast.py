"""Roughly how long and how heavy a game is, from playing it a few times."""

from functools import lru_cache
from statistics import fmean
from typing import Any, NamedTuple

from bot.rules.autoplay import autoplay
from bot.rules.base import MAX_MOVES, Rules
from bot.rules.game import Tally
from bot.rules.variant import Variant
from bot.tables.table import Table

SAMPLE_GAMES = 40
# A guess at the pace of friends who are also talking.
SECONDS_PER_FLIP, SECONDS_PER_HIT, SECONDS_PER_ACTION, SECONDS_PER_LINE = 3, 10, 6, 15


class Forecast(NamedTuple):
    minutes: int
    sips_each: int


def forecast(table: Table) -> Forecast | None:
    """None for a game that may not end. The first call plays games, so make it off the loop."""
    return estimate(table.variant, table.rules, len(table.present))


def estimate(variant: Variant, rules: Rules[Any], present: int) -> Forecast | None:
    fewest = variant.min_players
    players = min(max(fewest, present), variant.max_players)
    small = _sample(rules, fewest)
    larger = small and _sample(rules, min(fewest + 1, players))
    if not (small and larger):
        return None
    # Each further player adds what the first does.
    seconds, sips = (a + (players - fewest) * (b - a) for a, b in zip(small, larger, strict=True))
    return Forecast(max(1, round(seconds / 60)), max(1, round(sips / players)))


@lru_cache(maxsize=1024)
def _sample(rules: Rules[Any], players: int) -> tuple[float, float] | None:
    seconds, sips, actions = [], [], 0
    for number in range(SAMPLE_GAMES):
        game = autoplay(rules, players, "forecast", number)
        if game.ending and game.ending.outcome == "abandoned":
            return None
        seconds.append(sum(_seconds(rules, tally) for tally in game.tallies))
        sips.append(sum(tally.sips for tally in game.tallies))
        if (actions := actions + sum(tally.actions for tally in game.tallies)) > MAX_MOVES:
            break  # A lobby is waiting for this.
    return fmean(seconds), fmean(sips)


def _seconds(rules: Rules[Any], tally: Tally) -> int:
    flipping = tally.flips * SECONDS_PER_FLIP + tally.hits * SECONDS_PER_HIT
    talking = tally.actions * SECONDS_PER_ACTION + tally.lines * SECONDS_PER_LINE
    return talking + (flipping if rules.has_hits else 0)
