"""Before the deal: opening a table, choosing its game, and dealing."""

from typing import Any

from msgspec.structs import replace

from bot.rules import record
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables import access, deadlines, guessing, guests_and_bots
from bot.tables.place import Address
from bot.tables.seat import Seat
from bot.tables.state import FORMAT, Clock, Entry, State
from bot.tables.table import Table, User, lineup


def new_table(
    now: float, *, game_id: int, address: Address, host: User, variant: Variant, options: Options
) -> Table:
    state = State(
        format=FORMAT,
        variant_key=variant.key,
        options=variant.settle(options),
        chosen=options,
        clock=Clock(deadlines.LOBBY_SECONDS, now + deadlines.LOBBY_SECONDS),
    )
    seats = (Seat(0, host.name, "person", host.id),)
    return Table(
        id=game_id, variant=variant, address=address, host_id=host.id, seats=seats, state=state
    )


def next_table(old: Table, now: float, user: User, game_id: int) -> Table:
    """A lobby like the last, for whoever asks and those who stayed to the end."""
    table = new_table(
        now,
        game_id=game_id,
        address=old.address._replace(message_id=None),
        host=user,
        variant=old.variant,
        options=old.state.options,
    ).with_state(
        chosen=old.state.chosen,
        guesses_wanted=old.state.guesses_wanted,
        language=old.state.language,
    )
    if not old.mode.shared:
        return table
    order = next_order(old, old.find(user.id) or table.seats[0]._replace(id=-1))
    if len(order) > old.variant.room:
        raise Refused("Those who stayed fill the table. Let one of them open the next game.")
    seats = (Seat(n, s.name, s.controller, s.user_id, dry=s.dry) for n, s in enumerate(order))
    table = replace(table, seats=tuple(seats))
    if asker := table.find(user.id):
        table = table.with_seat(asker._replace(name=access.name_for(table, user)))
    return replace(table, host_id=old.host_id) if table.find(old.host_id) else table


def next_order(old: Table, asker: Seat | None = None) -> list[Seat]:
    """The winner deals, or stays on while the loser goes to the back of the queue."""
    staying = [s for s in old.seats if s == asker or (s.present and s.controller != "erased")]
    staying += [asker] if asker and asker not in staying else []
    played = sorted((s for s in staying if s.number is not None), key=lambda s: s.number or 0)
    queue = [seat for seat in staying if seat.number is None]
    winner = old.game.ending.winner if old.game and old.game.ending else None
    first = next((n for n, seat in enumerate(played) if seat.number == winner), None)
    if first is None:
        return played + queue
    return [played[first], *queue, *played[first + 1 :], *played[:first]]


def choose_variant(table: Table, now: float, user: User, variant: Variant) -> Table:
    _require_choice(table, user)
    if len(table.present) > variant.room:
        variant.check_players(len(table.present))
    return _settled(replace(table, variant=variant), now, table.state.chosen)


def choose_rule(table: Table, now: float, user: User, name: str, value: Any) -> Table:
    _require_choice(table, user)
    table.variant.settle(Options(**{name: value}))
    return _settled(table, now, replace(table.state.chosen, **{name: value}))


def choose_guesses(table: Table, now: float, user: User, wanted: bool) -> Table:
    _require_choice(table, user)
    if wanted and table.state.options.timer:
        raise Refused("There are no guesses against the clock.")
    if wanted and not table.rules.guesses:
        raise Refused("This game has no guesses.")
    return deadlines.new_wait(table.with_state(guesses_wanted=wanted), now)


def quick_duels(table: Table, now: float, user: User) -> Table:
    """Anyone who is waiting may ask for these, not only the host."""
    table.require_lobby()
    access.require_present(table, user)
    table.variant.settle(Options(crossings=1))
    return _settled(table, now, replace(table.state.chosen, crossings=1))


def deal(table: Table, now: float, user: User, seed: str) -> Table:
    table.require_lobby()
    access.require_present(table, user)
    variant, playing = (
        table.variant,
        lineup(table.present, table.variant)[: table.variant.max_players],
    )
    if len(playing) < variant.min_players:
        raise Refused(
            "{game} needs {least} players. Ask a friend to press Join, or add a guest or a bot.",
            game=variant.name,
            least=variant.min_players,
        )
    for number, seat in enumerate(playing):
        table = table.with_seat(seat._replace(number=number))
    game = table.rules.start(seed, len(playing))
    news = (*table.state.news, Entry(None, game.events))
    table = table.with_state(
        game=game,
        rules_version=record.RULES_VERSION,
        dealt=len(playing),
        news=news,
        turn_at=now,
        guessing=guessing.wanted(table),
    )
    return deadlines.new_wait(table, now)


def play_the_bot(table: Table, now: float, user: User, seed: str) -> Table:
    """For the button that lobbies of 0.1.0 have."""
    if len(table.present) > 1:
        raise Refused("Someone has joined. Press Deal, or Add a bot.")
    return deal(guests_and_bots.add_bot(table, now, user), now, user, seed)


def _settled(table: Table, now: float, chosen: Options) -> Table:
    """The host's rules are in force wherever the variant takes them."""
    variant = table.variant
    fitting = {name: v for name, v in chosen.given().items() if v and name in variant.accepts}
    options = variant.settle(Options(**fitting))
    table = table.with_state(variant_key=variant.key, chosen=chosen, options=options)
    return deadlines.new_wait(table, now)


def _require_choice(table: Table, user: User) -> None:
    table.require_lobby()
    if user.id != table.host_id:
        host = access.host_name(table)
        raise Refused("Only the host, {host}, can change the game. Ask them!", host=host)
