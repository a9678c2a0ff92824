"""Roughly how long and how heavy a game is, from playing it a few times."""

from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from bot.rules.autoplay import autoplay
from bot.rules.base import Rules
from bot.tables.table import Table

SAMPLE_GAMES = 40
# A guess at the pace of friends who are also talking.
SECONDS_PER_FLIP, SECONDS_PER_HIT = 3, 10


class Forecast(NamedTuple):
    minutes: int
    sips_each: int


def forecast(table: Table) -> Forecast:
    """The first call for a set of rules plays some games, so make it off the event loop."""
    fewest = table.variant.min_players
    players = min(max(fewest, len(table.present)), table.variant.max_players)
    seconds, sips = _sample(table.rules, fewest)
    if players > fewest:  # Each further player adds what the first one more does.
        sips += (players - fewest) * (_sample(table.rules, fewest + 1)[1] - sips)
    return Forecast(max(1, round(seconds / 60)), max(1, round(sips / players)))


@cache
def _sample(rules: Rules[Any], players: int) -> tuple[float, float]:
    games = [autoplay(rules, players, "forecast", n).tallies for n in range(SAMPLE_GAMES)]
    seconds = fmean(
        sum(t.flips * SECONDS_PER_FLIP + t.hits * SECONDS_PER_HIT for t in game) for game in games
    )
    return seconds, fmean(sum(tally.sips for tally in game) for game in games)
