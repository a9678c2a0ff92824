"""The lobby that follows a game."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.refusals import Refused
from bot.tables import access, lobby, names
from bot.tables.gathering import G
from bot.tables.seat import Seat, User
from bot.tables.table import Table

# Of those who are kicked, and of absent guests who take points.
_MOST_REMEMBERED = 50


def series(table: Table) -> int:
    """The id of the game from which Next game has led to this one, or else its own."""
    return table.state.first_game_id or table.id


def unheard(table: Table, user_id: int) -> set[int]:
    """The ids of this user's seats that missed a turn, if they have pressed nothing since."""
    missed = {seat.id for seat in table.present if seat.user_id == user_id and seat.misses}
    return missed - table.state.heard_since_a_miss


def still_about(table: G, now: float, user_id: int) -> G:
    if not (isinstance(table, Table) and (new := unheard(table, user_id))):
        return table
    return table.with_state(heard_since_a_miss=table.state.heard_since_a_miss | new)


def next_table(old: Table, now: float, user: User, game_id: int, most_guests: int) -> Table:
    """For whoever asks and those who stayed. Kicks hold."""
    table = lobby.new_table(
        now,
        game_id=game_id,
        address=old.address._replace(message_id=None),
        host=user,
        variant=old.variant,
        options=old.state.options,
    ).with_state(
        first_game_id=series(old),
        chosen=old.state.chosen,
        guesses_wanted=old.state.guesses_wanted,
        language=old.state.language,
    )
    if not old.mode.shared:
        return table
    access.require_welcome(old, user)
    order = next_order(old, old.find(user.id) or table.seats[0]._replace(id=-1))
    expected = (seat for seat in old.seats if seat.present or (seat.left_out and not old.game))
    away = [seat for seat in expected if seat.user_id and seat not in order]
    seated = _within_limit(order, most_guests)
    if len(seated) > old.variant.room:
        raise Refused("Those who stayed fill the table. Let one of them open the next game.")
    seats = [
        *(seat._replace(status="here", misses=0) for seat in seated),
        *(seat._replace(status="watching", misses=1) for seat in away),
        *(seat._replace(misses=0) for seat in _remembered(old, [*seated, *away])),
    ]
    fresh = [seat._replace(id=n, number=None, guess_points=0) for n, seat in enumerate(seats)]
    table = replace(table, seats=names.without_spare_numbers(fresh, old.seats))
    if asker := table.find(user.id):
        table = table.with_seat(asker._replace(name=access.name_for(table, user)))
    host = table.find(old.host_id)
    return replace(table, host_id=old.host_id) if host and host.present else table


def next_order(old: Table, asker: Seat | None = None) -> list[Seat]:
    """The winner deals, or stays on while the loser goes to the back of the queue."""
    awake = [s for s in old.present if not s.misses or s.id in old.state.heard_since_a_miss]
    people = {seat.person_id for seat in awake} - {None}

    def stays(seat: Seat) -> bool:
        if asker and seat.user_id == asker.user_id:
            return seat.present or seat == asker or seat.left_out
        return seat in awake and (seat.controller == "bot" or seat.user_id in people)

    staying = list(filter(stays, old.seats))
    staying += [asker] if asker and asker not in staying else []
    played = sorted((s for s in staying if s.number is not None), key=lambda s: s.number or 0)
    queue = [seat for seat in staying if seat.number is None]
    winner = old.game.ending.winner if old.game and old.game.ending else None
    first = next((n for n, seat in enumerate(played) if seat.number == winner), None)
    if first is None:
        return played + queue
    return [played[first], *queue, *played[first + 1 :], *played[:first]]


def _within_limit(order: Sequence[Seat], most_guests: int) -> list[Seat]:
    kept: list[Seat] = []
    for seat in order:
        brought = sum(s.controller == "guest" and s.user_id == seat.user_id for s in kept)
        if seat.controller != "guest" or brought < most_guests:
            kept.append(seat)
    return kept


def _remembered(old: Table, seated: Sequence[Seat]) -> list[Seat]:
    """So that a kick holds, and a guest who is added again still takes points."""
    absent = [seat for seat in old.seats if seat.user_id and seat not in seated]
    dry = [s._replace(status="left") for s in absent if s.dry and s.status != "kicked"]
    return [*dry, *(seat for seat in absent if seat.status == "kicked")][-_MOST_REMEMBERED:]
