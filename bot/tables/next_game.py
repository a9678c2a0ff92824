"""The lobby that follows a game."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.rules.refusals import Refused
from bot.tables import access, lobby
from bot.tables.night import identity
from bot.tables.seat import Seat
from bot.tables.table import Table, User

# Of those who are kicked, and of absent guests who take points.
_MOST_REMEMBERED = 50


def latest_of_the_group(
    pressed: Table | None, later: Sequence[Table], user: User
) -> tuple[Table | None, Sequence[Seat]]:
    """The game to follow, and the seats of a table that the group has had since but not played.

    `later` is the channel's tables after the pressed one, oldest first.
    """
    if pressed is None:
        return next(filter(_was_played, reversed(later)), None), ()
    last, since = pressed, tuple[Seat, ...]()
    for table in later if pressed.mode.shared else ():
        if _same_group(table, last) or _played_in_company(table, user):
            last, since = (table, ()) if _was_played(table) else (last, table.seats)
    return last, since


def _was_played(table: Table) -> bool:
    """By more than one person or guest."""
    return sum(seat.number is not None and seat.user_id is not None for seat in table.seats) >= 2


def _played_in_company(table: Table, user: User) -> bool:
    users = _users(table.seats)
    return _was_played(table) and user.id in users and len(users) >= 2


def _same_group(later: Table, earlier: Table) -> bool:
    """It came by Next game, or most of the group sat down to it."""
    group = _users(earlier.seats)
    return _series(later) == _series(earlier) or 2 * len(group & _users(later.seats)) > len(group)


def _series(table: Table) -> int:
    return table.state.first_game_id or table.id


def _users(seats: Sequence[Seat]) -> set[int]:
    """Those who sat down. Anyone can kick a stranger, so a kick alone shows nothing."""
    sat = (s for s in seats if s.number is not None or s.status not in ("kicked", "watching"))
    return {seat.user_id for seat in sat if seat.user_id}


def next_table(
    old: Table, now: float, user: User, game_id: int, most_guests: int, since: Sequence[Seat]
) -> Table:
    """For whoever asks and those who stayed. Kicks hold, those of a lobby `since` too."""
    table = lobby.new_table(
        now,
        game_id=game_id,
        address=old.address._replace(message_id=None),
        host=user,
        variant=old.variant,
        options=old.state.options,
    ).with_state(
        first_game_id=_series(old),
        chosen=old.state.chosen,
        guesses_wanted=old.state.guesses_wanted,
        language=old.state.language,
    )
    if not old.mode.shared:
        return table
    for seat in since:
        if seat.status == "kicked":
            old = _with_kick(old, seat)
    access.require_welcome(old, user)
    order = next_order(old, old.find(user.id) or table.seats[0]._replace(id=-1))
    order = _within_limit(order, most_guests)
    if len(order) > old.variant.room:
        raise Refused("Those who stayed fill the table. Let one of them open the next game.")
    seats = [*(seat._replace(status="here") for seat in order), *_remembered(old, order)]
    table = replace(
        table,
        seats=tuple(
            Seat(n, s.name, s.controller, s.user_id, status=s.status, dry=s.dry)
            for n, s in enumerate(seats)
        ),
    )
    if asker := table.find(user.id):
        table = table.with_seat(asker._replace(name=access.name_for(table, user)))
    host = table.find(old.host_id)
    return replace(table, host_id=old.host_id) if host and host.present else table


def next_order(old: Table, asker: Seat | None = None) -> list[Seat]:
    """The winner deals, or stays on while the loser goes to the back of the queue."""
    awake = {seat.person_id for seat in old.present if not seat.misses} - {None}

    def stays(seat: Seat) -> bool:
        if asker and seat.user_id == asker.user_id:
            return seat.present or seat == asker
        return seat.present and (
            seat.controller == "bot" or (seat.user_id in awake and not seat.misses)
        )

    staying = list(filter(stays, old.seats))
    staying += [asker] if asker and asker not in staying else []
    played = sorted((s for s in staying if s.number is not None), key=lambda s: s.number or 0)
    queue = [seat for seat in staying if seat.number is None]
    winner = old.game.ending.winner if old.game and old.game.ending else None
    first = next((n for n, seat in enumerate(played) if seat.number == winner), None)
    if first is None:
        return played + queue
    return [played[first], *queue, *played[first + 1 :], *played[:first]]


def _with_kick(table: Table, kicked: Seat) -> Table:
    """Someone's guests stay only with them, so those need no change."""
    same = next((seat for seat in table.seats if identity(seat) == identity(kicked)), None)
    if same:
        return table.with_seat(same._replace(status="kicked"))
    return replace(table, seats=(*table.seats, kicked._replace(id=-2 - kicked.id, number=None)))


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
