"""Whole games played by stand-ins, who never time out, call red and take the leftmost card."""

from hashlib import sha256
from typing import Any

from bot.rules.base import Rules
from bot.rules.game import Game


def autoplay(rules: Rules[Any], players: int, series: str, number: int) -> Game:
    """Play one numbered game of a series to its end. The same arguments give the same game."""
    name = f"{series}/{number}".encode(errors="surrogateescape")
    game: Game = rules.start(sha256(name).hexdigest(), players)
    while not game.ending:
        game = rules.play(game, rules.choices(game)[0])
    return game
