"""The lobby of a heat. It deals when all are ready, or after a minute without those who are not."""

from msgspec.structs import replace

from bot.rules.refusals import ExtraTap
from bot.tables import access, lobby, names, seating
from bot.tables.endings import is_decided
from bot.tables.seat import Seat
from bot.tables.table import Table, User


def ready(table: Table, now: float, user: User) -> Table:
    """For their guests too."""
    access.require_present(table, user)
    heat = table.state.heat
    theirs = {seat.id for seat in table.present if seat.user_id == user.id}
    if heat is None or table.game or theirs <= heat.ready:
        raise ExtraTap
    table = table.with_state(heat=replace(heat, ready=heat.ready | theirs))
    return table if table.unready else go_ahead(table, now)


def go_ahead(table: Table, now: float) -> Table:
    """One player alone has a walkover. Bots make up the numbers of a game that needs more."""
    assert table.state.heat
    seed, fewest = table.state.heat.seed, table.variant.min_players
    for seat in table.unready:
        table = table.with_seat(seat._replace(status="unseated"))
    if len(table.present) < max(2, fewest - len(names.BOT_NAMES)):
        return seating.close(table, now, "expired")
    for name in names.BOT_NAMES[: max(0, fewest - len(table.present))]:
        table, _ = access.add_seat(table, name, "bot", None, "here")
    return lobby.dealt(table, now, table.present, table.rules.start(seed, len(table.present)))


def goes_on(table: Table) -> tuple[Seat | None, bool]:
    """Who has a heat that is over, and whether by play or only as the last one there."""
    ending = table.game and table.game.ending
    if ending and ending.winner is not None:
        winner = table.at(ending.winner)
        return (winner if winner.controller != "bot" else None), is_decided(table)
    awake = [seat for seat in table.present if seat.user_id and not seat.misses]
    gave_way = ending is not None or table.state.closed == "expired"
    return (awake[0] if gave_way and len(awake) == len(table.present) == 1 else None), False
