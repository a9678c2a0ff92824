"""A holder's tables, as pure actions: opening one, and making it follow its holder."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from msgspec.structs import replace

from bot.delivery import notes
from bot.rules.events import Exit
from bot.rules.variant import Variant
from bot.tables import access, deadlines, seating
from bot.tables.gathering import G, Gathering, Parent
from bot.tables.holder import Holder
from bot.tables.messages import Messages
from bot.tables.seat import Seat, User
from bot.tables.state import Clock
from bot.tables.table import T


def own_id(name: str) -> int:
    """The first of 256 that are no interaction's, since those have all been above 2**59."""
    return int.from_bytes(sha256(name.encode()).digest()[:7]) >> 5 << 8


def moved_down(holder: G, now: float) -> G:
    """To the bottom of its channel."""
    return notes.about_to_post(holder, now, own_id(f"post {holder.version} of {holder.id}"), None)


def new_table(
    kind: type[T],
    holder: Holder,
    now: float,
    *,
    game_id: int,
    channel_id: int,
    variant: Variant,
    players: Sequence[Seat],
    **state: Any,
) -> T:
    """Ready to be posted. The holder's host and any absent sponsor have a seat to be named by."""
    seated = {seat.id for seat in players}
    named = {holder.host_id, *(seat.user_id for seat in players)} - {None}
    others = [seat for seat in holder.seats if seat.person_id in named and seat.id not in seated]
    in_channel = channel_id == holder.address.channel_id
    table = kind(
        id=game_id,
        variant=variant,
        address=holder.address._replace(channel_id=channel_id, message_id=None),
        parent=Parent(holder.id, holder.address.channel_id),
        host_id=holder.host_id,
        seats=(
            *(seat._replace(number=None) for seat in players),
            *(seat._replace(number=None, status="watching") for seat in others),
        ),
        messages=Messages(
            text_only=holder.messages.text_only,
            token_only=holder.messages.token_only and in_channel,
        ),
        state=kind.state_type(
            variant_key=variant.key,
            language=holder.state.language,
            clock=Clock(0, now),
            idle_seconds=holder.state.idle_seconds,
            guesses_wanted=holder.state.guesses_wanted,
            **state,
        ),
    )
    table = notes.about_to_post(deadlines.new_wait(table, now), now, table.id, None)
    return notes.borrow_tokens(table, holder)


def seat_in(table: Gathering, member: Seat) -> Seat | None:
    """Its players have their holder's seat ids, and anyone else any that is free."""
    same = (s for s in table.seats if (s.id, s.user_id) == (member.id, member.user_id))
    return next((s for s in same if s.controller == member.controller), None)


def without(table: T, now: float, holder: Holder, gone: Sequence[Seat]) -> T:
    """Those who share a phone go together, and by the same hand as from the holder."""
    for phone in dict.fromkeys(seat.user_id for seat in gone):
        exits: dict[Seat, Exit] = {}
        theirs = (seat for seat in gone if seat.user_id == phone)
        for member in sorted(theirs, key=lambda seat: seat.controller != "guest"):
            seat = seat_in(table, member)
            if seat and seat.status in ("here", "unseated") and seat.status != member.status:
                exits[seat] = "kick" if member.status == "kicked" else "leave"
        if exits:
            by, remover = None, _user(holder, holder.state.removed_by.get([*exits][-1].id))
            if remover:
                table, by = access.with_seat_for(table, remover)
            table = seating.remove_together(table, now, exits, by)
    return table


def called_off(table: T, now: float, holder: Holder) -> T:
    """For a holder that has ended."""
    if holder.state.closed == "stopped" and (stopper := _user(holder, holder.state.news[-1].by)):
        return seating.stop(table, now, stopper)
    return seating.close(table, now, "stopped")


def with_host_and_tokens(table: T, holder: Holder) -> T:
    """It needs the tokens only until it has a message."""
    if table.host_id != holder.host_id:
        if host := holder.find(holder.host_id):
            table, _ = access.with_seat_for(table, User(host.user_id or 0, host.name))
        table = replace(table, host_id=holder.host_id)
    return table if table.address.message_id else notes.borrow_tokens(table, holder)


def _user(holder: Holder, seat_id: int | None) -> User | None:
    """Whoever acted on the holder, with the right to act on its tables."""
    seat = next((seat for seat in holder.seats if seat.id == seat_id), None)
    return User(seat.user_id, seat.name, moderator=True) if seat and seat.user_id else None
