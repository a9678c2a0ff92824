"""What anyone may see of a cup, beyond what they see of any table."""

from collections.abc import Mapping
from typing import Literal, NamedTuple
from zlib import crc32

from bot.cups.bracket import FEWEST_ENTRANTS, Heat
from bot.cups.cup import Cup, NoThreads, course
from bot.tables.place import Address
from bot.tables.seat import MISSES_TO_UNSEAT, Seat, Status

# Someone who is `away` has lost their seat in a heat by missing turns, and may take it back.
Absence = Literal["left", "kicked", "no-show", "away"]
_ABSENCES: dict[Status, Absence] = {"left": "left", "kicked": "kicked", "unseated": "no-show"}


class Listed(NamedTuple):
    """One line of the bracket."""

    number: int
    heat: Heat
    # None until it has a table.
    address: Address | None
    # By seat id, those who are missing from it, or who won it and went no further.
    absent: dict[int, Absence]


class Outcome(NamedTuple):
    """What an action would come to, at any table. People are seat ids."""

    gone: tuple[int, ...]
    barred: tuple[int, ...]
    # A game ends, or a heat of a cup that goes on.
    ended: bool
    forfeit_to: int | None
    # It happens in a cup whose draw is made.
    drawn: bool = False
    goes_on: tuple[int, ...] = ()
    cup_ends: bool = False
    champion: int | None = None

    @property
    def mark(self) -> str:
        """For a button, which must tell later whether this still holds."""
        return f"{crc32(repr(tuple(self)).encode()):x}"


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
    drawn = bracket.rounds if bracket else ()
    last = {player: heat for each in drawn for heat in each for player in heat.players}
    seats = {seat.id: seat for seat in cup.seats}

    def listed(round_: int, number: int, heat: Heat) -> Listed:
        no_further = (seats[player] for player in heat.players if last[player] is heat)
        absent = {seat.id: why for seat in no_further if (why := _absence(cup, seat, heat))}
        return Listed(number, heat, heats.get(cup.table_id(round_, number)), absent)

    rounds = [
        [listed(round_, *heat) for heat in enumerate(each)] for round_, each in enumerate(drawn)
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


def _absence(cup: Cup, seat: Seat, heat: Heat) -> Absence | None:
    """One missed turn is enough to lose a walkover."""
    if cup.bracket and seat.id in cup.bracket.withdrawn:
        return _ABSENCES.get(seat.status)
    return "away" if seat.misses >= (1 if heat.stage == "undecided" else MISSES_TO_UNSEAT) else None
