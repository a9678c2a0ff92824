"""How people share a game. Seating and screens ask this, and never which game it is."""

from functools import cache
from typing import Literal, NamedTuple

from bot.rules.variant import Variant


class PlayMode(NamedTuple):
    league: Literal["group", "solo"] = "group"
    # Others can join, so it begins with a lobby.
    shared: bool = True
    # Latecomers wait for the next game, instead of taking a seat in this one.
    queues: bool = False
    # One player's loss is another's win, so nobody may kick or skip their way to it.
    rivals: bool = False
    # Others may flip for someone who is idle.
    stand_ins: bool = True
    # It is a cup or one of its heats, which its host alone starts, pauses and stops.
    organised: bool = False
    # A draw has settled who plays.
    drawn: bool = False


GROUP = PlayMode()
DUEL = PlayMode(queues=True, rivals=True, stand_ins=False)
SOLO = PlayMode("solo", shared=False, stand_ins=False)


@cache
def mode_of(variant: Variant, heat: bool) -> PlayMode:
    usual = SOLO if variant.solo else DUEL if variant.duel else GROUP
    return usual._replace(organised=heat, drawn=heat)
