"""What a finished game adds to the stats."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bot.store.database import Statement, insert
from bot.tables import names
from bot.tables.endings import dealt_in, is_decided, league, was_played
from bot.tables.gathering import Gathering
from bot.tables.table import Table


class Result(NamedTuple):
    game_id: int
    seat: int
    place_id: int
    user_id: int | None
    name: str
    ended_at: float
    variant: str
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


def statements(old: Gathering, new: Gathering, now: float) -> Iterator[Statement]:
    if old.live and not new.live and isinstance(new, Table):
        yield from (insert("results", Result._fields, result) for result in results(new, now))


def results(table: Table, now: float) -> list[Result]:
    """None at all for a game that ended before anything happened."""
    game = table.game
    if not (game and game.ending and was_played(table)):
        return []
    dealt = dealt_in(table)
    decided, tallies = is_decided(table), game.tallies
    # What was taken in it is part of the night, but it is on nobody's card.
    too_soon = table.state.too_soon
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
            league=league(table),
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
        if (seat := dealt.get(number))
    ]
