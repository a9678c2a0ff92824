"""What an action would come to, at any table: the facts that a question about it states."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.cups import heats
from bot.cups.bracket import Heat
from bot.cups.cup import Cup
from bot.cups.listing import Outcome
from bot.tables import endings
from bot.tables.table import Table


class Surroundings(NamedTuple):
    """The cup that a table is or is a heat of, and that cup's open heats by their ids."""

    cup: Cup | None
    heats: Mapping[int, Table | Heat]


def outcome(before: Table, after: Table, now: float, around: Surroundings) -> Outcome:
    """In a cup, it is followed through the heats and back to the bracket."""
    still_here = {seat.id for seat in after.present}
    gone = tuple(seat.id for seat in before.present if seat.id not in still_here)
    barred = tuple(seat.id for seat in after.seats if seat.id in gone and seat.status == "kicked")
    was = before if isinstance(before, Cup) else around.cup
    if not (was and was.bracket):
        return Outcome(gone, barred, after.game is not None and not after.live, _by_forfeit(after))

    cup, found = (after, {}) if isinstance(after, Cup) else (was, {after.id: after})
    tables = {
        game_id: heats.keep_to_the_cup(table, now, cup)
        for game_id, table in {**around.heats, **found}.items()
        if isinstance(table, Table)
    }
    cup = heats.catch_up(cup, now, tables)
    assert cup.bracket
    forfeit_to = next((id_ for id_ in map(_by_forfeit, tables.values()) if id_ is not None), None)
    so_far = Outcome(gone, barred, False, forfeit_to, drawn=True)
    if not cup.live:
        return so_far._replace(cup_ends=True, champion=cup.bracket.champion)
    round_ = zip(was.bracket.heats, cup.bracket.rounds[len(was.bracket.rounds) - 1], strict=True)
    winners = [heat.winner for earlier, heat in round_ if heat.over and not earlier.over]
    goes_on = tuple(seat.id for seat in cup.present if seat.id in winners)
    return so_far._replace(ended=bool(winners), goes_on=goes_on)


def _by_forfeit(table: Table) -> int | None:
    ending = table.game and table.game.ending
    if not ending or ending.winner is None or not endings.is_decided(table):
        return None
    return table.at(ending.winner).id
