"""What anyone may see of a cup or a heat, beyond what they see of any table."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from bot.cups.bracket import FEWEST_ENTRANTS, Heat
from bot.cups.cup import Cup, NoThreads, course
from bot.cups.heat import HeatTable, goes_on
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


class PublicHeat(NamedTuple):
    """Rounds and heats count from 0."""

    round: int
    number: int
    final: bool
    # Seat ids: those whom the deal waits for, and once it is over whoever has it.
    unready: Sequence[int]
    winner: int | None
    # The cup's channel, if the heat is in a thread.
    way_back: Address | None
    no_shows: Sequence[int]
    nobody_came: bool
    # It ended because its cup did.
    called_off: bool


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


def public_heat(table: HeatTable) -> PublicHeat:
    state, winner = table.state, None if table.live else goes_on(table)[0]
    return PublicHeat(
        state.round,
        state.number,
        state.final,
        unready=[seat.id for seat in table.unready],
        winner=winner and winner.id,
        way_back=Address(table.address.place, table.home_channel_id) if table.in_thread else None,
        no_shows=[seat.id for seat in table.no_shows],
        nobody_came=table.nobody_came,
        called_off=state.called_off,
    )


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
        no_threads=cup.state.no_threads,
        champion=champion,
        counted=bool(win and rounds[win[0]][win[1]].heat.ranked and champion in members),
    )


def _absence(cup: Cup, seat: Seat, heat: Heat) -> Absence | None:
    """One missed turn is enough to lose a walkover."""
    if cup.bracket and seat.id in cup.bracket.withdrawn:
        return _ABSENCES.get(seat.status)
    return "away" if seat.misses >= (1 if heat.stage == "undecided" else MISSES_TO_UNSEAT) else None
