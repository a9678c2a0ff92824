"""People coming and going, and tables closing."""

from msgspec.structs import replace

from bot.rules.events import Exit, Move
from bot.rules.refusals import Refused
from bot.storage.games import Player
from bot.tables.moves import advance, restart_clock
from bot.tables.table import Closure, Table, User

# A leaver's total stays on the table, and a message has room for only so many.
MAX_SEATS = 25


def join(table: Table, now: float, user: User) -> Table:
    table.require_live()
    known = table.find(user.id)
    if known and known.status == "kicked":
        raise Refused("You were removed from this game. You can join the next one.")
    if known and known.present:
        raise Refused("You're already in.")
    if table.variant.solo:
        raise Refused("This is a game for one. Watch, or `/bridge start` in another channel.")

    seat = None
    if table.game and not table.rules.duel:
        seat = known.seat if known else len(table.game.tallies)
    if len(table.present) >= table.variant.room or seat == MAX_SEATS:
        raise Refused("This table is full. `/bridge start` a second bridge in another channel.")

    others = (player for player in table.players if player is not known)
    table = replace(table, players=(*others, Player(user.id, user.name, seat)))
    if seat is not None:
        return advance(table, now, Move("join", seat))
    return table if table.game else restart_clock(table, now)


def leave(table: Table, now: float, user: User) -> Table:
    return remove(table, now, table.require_player(user), "leave")


def kick(table: Table, now: float, user: User, target_id: int) -> Table:
    table.require_host(user, "kick a player")
    target = table.find(target_id)
    if target_id == user.id:
        raise Refused("To go yourself, use `/bridge leave`.")
    if target is None or not target.present:
        raise Refused(f"<@{target_id}> is not in this game.")
    return remove(table, now, target, "kick")


def remove(table: Table, now: float, player: Player, how: Exit) -> Table:
    if player.seat is None and how != "kick":
        table = replace(table, players=tuple(p for p in table.players if p is not player))
    else:
        gone = player._replace(status="kicked" if how == "kick" else "left")
        table = table.with_player(player, gone)
    if player.user_id == table.host_id:
        table = replace(table, host_id=next((p.user_id for p in table.present if p.user_id), None))

    if player.seat is not None:
        return advance(table, now, Move(how, player.seat))
    if table.game:
        return table
    return restart_clock(table, now) if table.present else close(table, now, "abandoned")


def stop(table: Table, now: float, user: User) -> Table:
    table.require_host(user, "stop the game")
    return close(table, now, "stopped")


def close(table: Table, now: float, why: Closure) -> Table:
    if not table.live:
        return table
    if table.game is None:
        return replace(table, closed=why)
    return advance(table, now, Move("stop" if why == "stopped" else "abandon", table.game.active))


def require_gone(table: Table, user_id: int) -> None:
    if table.live and any(player.user_id == user_id for player in table.present):
        raise Refused(f"You're still seated in [a game]({table.link}). Leave it first.")


def anonymise(table: Table, now: float, user_id: int) -> Table:
    """Forget someone who has left a game that is still going."""
    require_gone(table, user_id)
    player = table.find(user_id)
    return table.with_player(player, player._replace(user_id=None, name="")) if player else table
