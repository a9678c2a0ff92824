"""What a finished game adds to the stats."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.tables import names
from bot.tables.endings import is_decided
from bot.tables.table import Table


class Result(NamedTuple):
    game_id: int
    seat: int
    place_id: int
    user_id: int | None
    name: str
    ended_at: float
    variant: str
    # `bot` is any game for several in which fewer than two users were dealt in.
    league: Literal["group", "solo", "bot"]
    duel: bool
    decided: bool
    won: bool
    crossings: int
    sips: int
    handed_out: int
    flips: int
    hits: int
    luck: float
    best_run: int
    gambles: int
    gambles_won: int


def results(table: Table, now: float) -> list[Result]:
    """None at all for a game that ended before anything happened."""
    game = table.game
    if not (game and game.ending and any(tally.has_played or tally.sips for tally in game.tallies)):
        return []
    # A latecomer is dealt in once they play.
    dealt_in = {
        number: table.at(number)
        for number, tally in enumerate(game.tallies)
        if number < (table.state.dealt or number + 1) or tally.has_played
    }
    users = sum(seat.controller in ("person", "erased") for seat in dealt_in.values())
    decided, tallies = is_decided(table), game.tallies
    # What was taken in it is part of the night, but it is on nobody's card.
    too_soon = game.ending.outcome == "forfeit" and not decided
    if not table.rules.has_hits:  # Its cards say nothing about luck or safe runs.
        tallies = tuple(replace(t, flips=0, hits=0, expected_hits=0, best_run=0) for t in tallies)
    return [
        Result(
            game_id=table.id,
            seat=number,
            place_id=table.address.place.id,
            user_id=None if too_soon else seat.person_id,
            name=names.own_name(seat, table.seats) if seat.person_id and not too_soon else "",
            ended_at=now,
            variant=table.variant.key,
            league="bot" if table.mode.shared and users < 2 else table.mode.league,
            duel=table.mode.rivals,
            decided=decided,
            won=decided and game.ending.winner == number,
            crossings=tally.crossings,
            sips=tally.sips,
            handed_out=tally.handed_out,
            flips=tally.flips,
            hits=tally.hits,
            luck=tally.expected_hits - tally.hits,
            best_run=tally.best_run,
            gambles=tally.gambles,
            gambles_won=tally.gambles_won,
        )
        for number, tally in enumerate(tallies)
        if (seat := dealt_in.get(number))
    ]
