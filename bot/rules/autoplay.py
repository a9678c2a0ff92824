"""Whole games played by stand-ins, who never time out, call red and take the leftmost card."""

from hashlib import sha256
from typing import Any

from bot.rules.base import MAX_MOVES, Rules
from bot.rules.game import Game


def autoplay(rules: Rules[Any], players: int, series: str, number: int) -> Game:
    """Play one numbered game of a series. The same arguments give the same game.

    Among players, and among a cog's own moves, it picks blindly: the first might get nowhere.
    A game that does not end is abandoned, as it would be at a table.
    """
    seed = sha256(f"{series}/{number}".encode(errors="surrogateescape")).hexdigest()
    game: Game = rules.start(seed, players)
    for move in range(MAX_MOVES):
        if game.ending:
            break
        choices = rules.bot_choices(game)
        if choices[0].kind == "pick-player":  # A bot picks nobody, but these stand in for people.
            choices = [each for each in rules.choices(game) if each.target is not None]
        blind = rules.actions or choices[0].target is not None
        pick = sha256(f"{seed}/{move}".encode()).digest()[0] if blind else 0
        game = rules.play(game, choices[pick % len(choices)])
    return game if game.ending else rules.finish(game, "abandoned")
