"""What anyone may see of a cup, beyond what they see of any table."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.cups.bracket import Heat
from bot.cups.cup import FEWEST_ENTRANTS, Cup, NoThreads, course
from bot.tables.place import Address


class Listed(NamedTuple):
    """One line of the bracket."""

    number: int
    heat: Heat
    # None until it has a table.
    address: Address | None


class PublicCup(NamedTuple):
    # Empty during the sign-ups.
    rounds: list[list[Listed]]
    # The sizes of the heats that those who have signed up would have.
    course: list[list[int]]
    players_needed: int
    no_threads: NoThreads | None
    # A seat id.
    champion: int | None
    # Whether the title is on the boards.
    counted: bool


def public_cup(cup: Cup, heats: Mapping[int, Address]) -> PublicCup:
    bracket = cup.bracket
    rounds = [
        [Listed(n, heat, heats.get(cup.table_id(round_, n))) for n, heat in enumerate(each)]
        for round_, each in enumerate(bracket.rounds if bracket else ())
    ]
    win, champion = cup.title_game, bracket.champion if bracket else None
    members = {seat.id for seat in cup.seats if seat.controller != "guest"}
    return PublicCup(
        rounds=rounds,
        course=course(cup),
        players_needed=max(0, FEWEST_ENTRANTS - len(cup.present)),
        no_threads=cup.progress.no_threads,
        champion=champion,
        counted=bool(win and rounds[win[0]][win[1]].heat.ranked and champion in members),
    )
