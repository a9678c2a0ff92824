"""Between the bracket and its tables: opening a heat, and reading how it stands."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.cups import bracket
from bot.cups.bracket import Heat
from bot.cups.cup import Cup, moved_down
from bot.tables import access, deadlines, messages, results, seating
from bot.tables.seat import Seat
from bot.tables.state import FORMAT, Clock, HeatState, State
from bot.tables.table import Parent, Table, User


def new_heat(cup: Cup, now: float, number: int, channel_id: int, seed: str) -> Table:
    """The cup's host is in charge of it. They and any absent sponsor have a seat to be named by."""
    assert cup.bracket
    round_, by_id = len(cup.bracket.rounds) - 1, {seat.id: seat for seat in cup.seats}
    players = [by_id[each] for each in cup.bracket.heats[number].players if by_id[each].present]
    named = {cup.host_id, *(seat.user_id for seat in players)} - {None}
    others = [seat for seat in cup.seats if seat.person_id in named and seat not in players]
    in_channel = channel_id == cup.address.channel_id
    table = Table(
        id=cup.table_id(round_, number),
        variant=cup.variant,
        address=cup.address._replace(channel_id=channel_id, message_id=None),
        parent=Parent(cup.id, cup.address.channel_id),
        host_id=cup.host_id,
        seats=(
            *(seat._replace(number=None) for seat in players),
            *(seat._replace(number=None, status="watching") for seat in others),
        ),
        state=State(
            format=FORMAT,
            variant_key=cup.variant.key,
            options=cup.state.options,
            language=cup.state.language,
            heat=HeatState(round_, number, cup.bracket.at_the_final, seed),
            clock=Clock(0, now),
            idle_seconds=cup.state.idle_seconds,
            guesses_wanted=cup.state.guesses_wanted is not False,
            text_only=cup.state.text_only,
            token_only=cup.state.token_only and in_channel,
        ),
    )
    table = messages.about_to_post(deadlines.new_wait(table, now), now, table.id, None)
    return messages.borrow_tokens(table, cup)


def catch_up(cup: Table, now: float, found: Mapping[int, Table | Heat]) -> Table:
    """Bring the bracket level with the seats, and with its heats' tables, given by their ids.

    A `Heat` stands in for a table that is gone.
    """
    assert isinstance(cup, Cup)
    if not (cup.live and cup.bracket):
        return cup
    new, news, round_ = cup, {}, len(cup.bracket.rounds) - 1
    for number, heat in enumerate(cup.bracket.heats):
        if heat.over or (table := found.get(cup.table_id(round_, number))) is None:
            continue
        if isinstance(table, Heat):
            news[number] = table
            if table.stage == "waiting":  # Its thread took no message.
                new = new.with_progress(no_threads="permission")
            continue
        if not (table.live or table.address.message_id or table.in_thread):
            return seating.close(cup, now, "abandoned", "unreachable")
        news[number] = _standing(heat, table)
        new = new if table.live else _after(new, now, heat, table)

    absent = [seat.id for seat in cup.seats if not seat.present]
    drawn = bracket.report(bracket.withdraw(cup.bracket, absent), news)
    for seat in new.present:
        if seat.id not in drawn.still_in:
            new = new.with_seat(seat._replace(status="left"))
    new = new.with_progress(bracket=drawn)
    if new == cup:
        return cup
    return new if new.live else moved_down(new.with_state(barred=()), now)


def keep_to_the_cup(table: Table, now: float, cup: Cup) -> Table:
    """A heat loses those who have left the cup, has the same host, and ends with it."""
    assert cup.bracket and table.state.heat
    if table.state.heat.round >= len(cup.bracket.rounds):  # Another process is ahead, in a deploy.
        return table
    heat = cup.bracket.rounds[table.state.heat.round][table.state.heat.number]
    if heat.over or not cup.live:
        return seating.close(table, now, "stopped")
    for entrant in cup.seats:
        gone = entrant.id in heat.players and not entrant.present
        if gone and table.live and (seat := _present(table, entrant.id)):
            table = seating.remove(
                table, now, seat, "kick" if entrant.status == "kicked" else "leave"
            )
    if table.live and table.host_id != cup.host_id:
        if host := cup.find(cup.host_id):
            table, _ = access.with_seat_for(table, User(host.user_id or 0, host.name))
        table = replace(table, host_id=cup.host_id)
    return table if table.address.message_id else messages.borrow_tokens(table, cup)


def _standing(heat: Heat, table: Table) -> Heat:
    if table.live:
        return replace(heat, stage="playing" if table.game else "called")
    winner, by_play = results.goes_on(table)
    if winner is None:
        nobody_came = table.game is None and not table.present
        return replace(heat, stage="empty" if nobody_came else "undecided")
    ranked = by_play and any(result.league == "group" for result in results.results(table, 0))
    return Heat(heat.players, "won" if by_play else "walkover", winner.id, ranked)


def _after(cup: Cup, now: float, heat: Heat, table: Table) -> Cup:
    """What a cup keeps of a heat. Where only tokens can draw, the heat's are the newest."""
    dry = {seat.id: seat.dry for seat in table.seats if seat.id in heat.players}
    cup = replace(cup, seats=tuple(s._replace(dry=dry.get(s.id, s.dry)) for s in cup.seats))
    users = {seat.person_id for seat in table.seats if seat.id in table.state.intervened} - {None}
    intervened = {seat.id for seat in cup.seats if seat.person_id in users}
    cup = cup.with_state(intervened=cup.state.intervened | intervened)
    cup = messages.borrow_tokens(cup, table)
    return moved_down(cup, now) if deadlines.needs_new_token(cup, now) else cup


def _present(table: Table, seat_id: int) -> Seat | None:
    return next((seat for seat in table.present if seat.id == seat_id), None)
