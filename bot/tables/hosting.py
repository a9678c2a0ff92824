"""Who hosts. A lobby does not wait for a host who has gone to bed."""

from msgspec.structs import replace

from bot.rules.refusals import Refused
from bot.tables import access, deadlines
from bot.tables.gathering import G, Gathering
from bot.tables.holder import require_table
from bot.tables.seat import User

SILENT_SECONDS = 120


def heard_from(table: G, now: float, user_id: int | None) -> G:
    in_lobby = table.game is None and user_id == table.host_id
    return table.with_state(host_heard_at=now) if in_lobby else table


def handed_to(table: G, now: float, user_id: int | None) -> G:
    return heard_from(replace(table, host_id=user_id), now, user_id)


def passed_on(table: G, now: float) -> G:
    """To whoever has been seated longest, of those who have missed the fewest turns."""
    heir = min((s for s in table.present if s.person_id), key=lambda s: s.misses, default=None)
    return handed_to(table, now, heir and heir.person_id)


def may_take_over(table: Gathering, now: float, user: User) -> bool:
    seat, since = table.find(user.id), table.state.host_heard_at or deadlines.began(table)
    waiting = table.live and table.game is None and seat is not None and seat.present
    silent = now - since >= SILENT_SECONDS and not table.mode.begun
    return waiting and user.id != table.host_id and silent


def taken_over_if_silent(table: G, now: float, user: User) -> G:
    """For whatever only a host may do. An organiser waits for a crowd, so there it takes asking."""
    if table.mode.organised or not may_take_over(table, now, user):
        return table
    return _taken_over(table, now, user)


def take_over(table: G, now: float, user: User) -> G:
    if table.game or table.mode.begun:
        require_table(table).require_lobby()
    access.require_present(table, user)
    if not may_take_over(table, now, user):
        raise Refused("{host} is the host, and was here just now.", host=table.host_name)
    return deadlines.new_wait(_taken_over(table, now, user), now)


def _taken_over(table: G, now: float, user: User) -> G:
    return handed_to(table, now, user.id).with_note("hosting", about=table.find(user.id))
