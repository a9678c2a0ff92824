"""Keeping a cup and its tables in agreement: opening a heat, reading it, and correcting it."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.cups.bracket import Heat
from bot.cups.cup import Cup
from bot.cups.heat import HeatTable, goes_on
from bot.delivery import notes
from bot.holders import children
from bot.tables import hosting, seating
from bot.tables.endings import league, was_played
from bot.tables.gathering import Gathering


def new_heat(cup: Cup, now: float, number: int, channel_id: int, seed: str) -> HeatTable:
    assert cup.bracket
    round_, by_id = len(cup.bracket.rounds) - 1, {seat.id: seat for seat in cup.present}
    players = (by_id[each] for each in cup.bracket.heats[number].players if each in by_id)
    return children.new_table(
        HeatTable,
        cup,
        now,
        game_id=cup.table_id(round_, number),
        channel_id=channel_id,
        variant=cup.variant,
        players=[seat._replace(misses=0) for seat in players],
        options=cup.state.options,
        card_rules=cup.state.card_rules,
        round=round_,
        number=number,
        final=cup.bracket.at_the_final,
        seed=seed,
    )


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
    table = children.without(table, now, cup, [s for s in cup.seats if s.id in withdrawn])
    if not table.live:
        return table
    if heat.over:
        return seating.close(table, now, "expired")
    if not cup.live:
        return children.called_off(table.with_state(called_off=True), now, cup)
    if not (table.game or table.unready):  # It waited only for those who have gone.
        table = table.after_the_wait(now)
    return children.with_host_and_tokens(table, cup)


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
        if entrant.id in heat.players and (seat := children.seat_in(table, entrant)):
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
    return children.moved_down(cup, now) if cup.messages.needs_new_token(now) else cup
