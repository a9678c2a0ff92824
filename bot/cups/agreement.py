"""Keeping a cup and its tables in agreement: opening a heat, reading it, and correcting it."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.cups.bracket import Heat
from bot.cups.cup import Cup, moved_down
from bot.cups.heat import HeatState, HeatTable, goes_on
from bot.delivery import notes
from bot.rules.events import Exit
from bot.tables import access, deadlines, hosting, seating
from bot.tables.endings import league, was_played
from bot.tables.gathering import Gathering, Parent
from bot.tables.messages import Messages
from bot.tables.seat import Seat, User
from bot.tables.state import Clock


def new_heat(cup: Cup, now: float, number: int, channel_id: int, seed: str) -> HeatTable:
    """The cup's host is in charge of it. They and any absent sponsor have a seat to be named by."""
    assert cup.bracket
    round_, by_id = len(cup.bracket.rounds) - 1, {seat.id: seat for seat in cup.seats}
    players = [by_id[each] for each in cup.bracket.heats[number].players if by_id[each].present]
    named = {cup.host_id, *(seat.user_id for seat in players)} - {None}
    others = [seat for seat in cup.seats if seat.person_id in named and seat not in players]
    in_channel = channel_id == cup.address.channel_id
    table = HeatTable(
        id=cup.table_id(round_, number),
        variant=cup.variant,
        address=cup.address._replace(channel_id=channel_id, message_id=None),
        parent=Parent(cup.id, cup.address.channel_id),
        host_id=cup.host_id,
        seats=(
            *(seat._replace(number=None, misses=0) for seat in players),
            *(seat._replace(number=None, status="watching") for seat in others),
        ),
        messages=Messages(
            text_only=cup.messages.text_only, token_only=cup.messages.token_only and in_channel
        ),
        state=HeatState(
            variant_key=cup.variant.key,
            options=cup.state.options,
            card_rules=cup.state.card_rules,
            language=cup.state.language,
            round=round_,
            number=number,
            final=cup.bracket.at_the_final,
            seed=seed,
            clock=Clock(0, now),
            idle_seconds=cup.state.idle_seconds,
            guesses_wanted=cup.state.guesses_wanted is not False,
        ),
    )
    table = notes.about_to_post(deadlines.new_wait(table, now), now, table.id, None)
    return notes.borrow_tokens(table, cup)


def catch_up(cup: Cup, now: float, found: Mapping[int, HeatTable | Heat]) -> Cup:
    """Bring the cup level with its heats' tables, given by their ids."""
    if not (cup.live and cup.bracket):
        return cup
    new, news, round_ = cup, {}, len(cup.bracket.rounds) - 1
    for number, heat in enumerate(cup.bracket.heats):
        if heat.over or (table := found.get(cup.table_id(round_, number))) is None:
            continue
        if isinstance(table, Heat):
            news[number] = table
            if table.stage == "waiting":  # Its thread took no message.
                new = new.with_state(no_threads="permission")
            continue
        unreachable = any(entry.note == "unreachable" for entry in table.state.news)
        if unreachable and not (table.address.message_id or table.in_thread):
            return seating.close(cup, now, "abandoned", "unreachable")
        news[number] = _standing(heat, table)
        new = _with_seats_of(new, heat, table)
        new = new if table.live else _after(new, now, table)
    new = new.with_results(now, news)
    if (host := new.find(new.host_id)) and host.status == "unseated":  # They missed a roll call.
        new = hosting.passed_on(new, now)
    return cup if new == cup else new


def keep_to_the_cup(table: Gathering, now: float, cup: Cup) -> HeatTable:
    """A heat loses those who are out of the cup, has the same host, and ends with it."""
    assert cup.bracket and isinstance(table, HeatTable)
    if table.state.round >= len(cup.bracket.rounds):  # Another process is ahead, in a deploy.
        return table
    heat = cup.bracket.rounds[table.state.round][table.state.number]
    withdrawn = cup.bracket.withdrawn.intersection(heat.players)
    gone = [seat for seat in cup.seats if seat.id in withdrawn]
    for phone in dict.fromkeys(seat.user_id for seat in gone):
        table = _without(table, now, cup, [seat for seat in gone if seat.user_id == phone])
    if not table.live:
        return table
    if heat.over:
        return seating.close(table, now, "expired")
    if not cup.live:
        return _called_off(table, now, cup)
    if not (table.game or table.unready):  # It waited only for those who have gone.
        table = table.after_the_wait(now)
    if table.host_id != cup.host_id:
        if host := cup.find(cup.host_id):
            table, _ = access.with_seat_for(table, User(host.user_id or 0, host.name))
        table = replace(table, host_id=cup.host_id)
    return table if table.address.message_id else notes.borrow_tokens(table, cup)


def seat_in(table: Gathering, entrant: Seat) -> Seat | None:
    """A heat's players have their cup's seat ids, and its bots and watchers any that are free."""
    same = (s for s in table.seats if (s.id, s.user_id) == (entrant.id, entrant.user_id))
    return next((s for s in same if s.controller == entrant.controller), None)


def _without(table: HeatTable, now: float, cup: Cup, entrants: Sequence[Seat]) -> HeatTable:
    """Those who share a phone go together, and by the same hand as from the cup."""
    exits: dict[Seat, Exit] = {}
    for entrant in sorted(entrants, key=lambda seat: seat.controller != "guest"):
        seat = seat_in(table, entrant)
        if seat and seat.status in ("here", "unseated") and seat.status != entrant.status:
            exits[seat] = "kick" if entrant.status == "kicked" else "leave"
    if not exits:
        return table
    by, remover = None, _user(cup, cup.state.removed_by.get([*exits][-1].id))
    if remover:
        table, by = access.with_seat_for(table, remover)
    return seating.remove_together(table, now, exits, by)


def _called_off(table: HeatTable, now: float, cup: Cup) -> HeatTable:
    table = table.with_state(called_off=True)
    if cup.state.closed == "stopped" and (stopper := _user(cup, cup.state.news[-1].by)):
        return seating.stop(table, now, stopper)
    return seating.close(table, now, "stopped")


def _user(cup: Cup, seat_id: int | None) -> User | None:
    """Whoever acted on the cup, with the right to act on its heats."""
    seat = next((seat for seat in cup.seats if seat.id == seat_id), None)
    return User(seat.user_id, seat.name, moderator=True) if seat and seat.user_id else None


def _standing(heat: Heat, table: HeatTable) -> Heat:
    if table.live:
        return replace(heat, stage="playing" if table.game else "called")
    winner, by_play = goes_on(table)
    if winner is None:
        return replace(heat, stage="empty" if table.nobody_came else "undecided")
    ranked = by_play and was_played(table) and league(table) == "group"
    return Heat(heat.players, "won" if by_play else "walkover", winner.id, ranked)


def _with_seats_of(cup: Cup, heat: Heat, table: HeatTable) -> Cup:
    """Someone who has only missed turns is still in, since they can take their seat back."""
    for entrant in cup.present:
        if entrant.id in heat.players and (seat := seat_in(table, entrant)):
            away = seat.status == "unseated" and seat not in table.no_shows
            status = "here" if away else seat.status
            cup = cup.with_seat(entrant._replace(status=status, misses=seat.misses, dry=seat.dry))
    return cup


def _after(cup: Cup, now: float, table: HeatTable) -> Cup:
    """What a cup keeps of a heat. Where only tokens can draw, the heat's are the newest."""
    users = {seat.person_id for seat in table.seats if seat.id in table.state.intervened} - {None}
    intervened = {seat.id for seat in cup.seats if seat.person_id in users}
    cup = cup.with_state(intervened=cup.state.intervened | intervened)
    cup = notes.borrow_tokens(cup, table)
    return moved_down(cup, now) if cup.messages.needs_new_token(now) else cup
