"""Before the deal: opening a table, choosing its game, and dealing."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from bot.rules import record
from bot.rules.base import Rules
from bot.rules.card_rules import CardRules, card_set
from bot.rules.game import Game
from bot.rules.house_rules import Options, require_no_clash
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables import access, deadlines, guessing, guests_and_bots, hosting, names
from bot.tables.gathering import LOBBY_SECONDS, G
from bot.tables.place import Address
from bot.tables.seat import Seat, User
from bot.tables.state import Clock, Entry, State
from bot.tables.table import T, Table, lineup
from bot.text.marks import Label


def new_table(
    now: float, *, game_id: int, address: Address, host: User, variant: Variant, options: Options
) -> Table:
    state = State(
        variant_key=variant.key,
        options=variant.settle(options),
        chosen=options,
        clock=Clock(LOBBY_SECONDS, now + LOBBY_SECONDS),
        host_heard_at=now,
    )
    seats = (Seat(0, names.distinct(host.name, ()), "person", host.id),)
    return Table(
        id=game_id, variant=variant, address=address, host_id=host.id, seats=seats, state=state
    )


def choose_variant(table: Table, now: float, user: User, variant: Variant) -> Table:
    table = _as_host(table, now, user)
    if len(table.present) > variant.room:
        variant.check_players(len(table.present))
    return settled(replace(table, variant=variant), now, table.state.chosen)


def choose_rule(table: Table, now: float, user: User, name: str, value: Any) -> Table:
    table = _as_host(table, now, user)
    table.variant.settle(Options(**{name: value}))
    require_no_clash(replace(table.state.options, **{name: value}))
    return settled(table, now, replace(table.state.chosen, **{name: value}))


def choose_guesses(table: Table, now: float, user: User, wanted: bool) -> Table:
    table = _as_host(table, now, user)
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
    return settled(table, now, replace(table.state.chosen, crossings=1))


def with_card_rules(table: G, own: CardRules) -> G:
    """With the set that it would be dealt now. From its deal or its draw on, it keeps that one."""
    if table.game or table.mode.begun or not table.state.options.cards:
        return table
    return table.with_state(card_rules=card_set(table.state.options.cards, own))


def deal(table: Table, now: float, user: User, seed: str, own_cards: CardRules = ()) -> Table:
    """Someone who is alone gets a bot for company, and the first turn."""
    table.require_lobby()
    access.require_present(table, user)
    table = with_card_rules(table, own_cards)
    table = replace(table, seats=names.without_spare_numbers(table.seats, table.seats))
    alone = len(table.present) == 1
    for _ in names.BOT_NAMES[: table.variant.min_players - 1] if alone else ():
        table = guests_and_bots.add_bot(table, now, user)
    variant, playing = (
        table.variant,
        lineup(table.present, table.variant)[: table.variant.max_players],
    )
    if len(playing) < variant.min_players:
        raise Refused(
            "{game} needs {least} players. Ask a friend to press {join}, or add a guest or a bot.",
            join=Label("Join"),
            game=variant.name,
            least=variant.min_players,
        )
    game = table.rules.start(seed, len(playing))
    if alone:
        playing.insert(game.active, playing.pop(0))
    return dealt(table, now, playing, game)


def starter(table: Table) -> Seat | None:
    """Who would have the first turn of a lobby, if that is the same whatever the shuffle."""
    playing = lineup(table.present, table.variant)[: table.variant.max_players]
    if len(playing) < table.variant.min_players:
        return None
    first, *others = _first_turns(table.rules, len(playing))
    return None if others else playing[first]


@lru_cache(maxsize=1024)
def _first_turns(rules: Rules[Any], players: int) -> frozenset[int]:
    return frozenset(rules.start(f"{number:064x}", players).active for number in range(12))


def dealt(table: T, now: float, playing: list[Seat], game: Game) -> T:
    for number, seat in enumerate(playing):
        table = table.with_seat(seat._replace(number=number))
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


def settled(table: Table, now: float, chosen: Options) -> Table:
    """The host's rules are in force wherever the variant takes them."""
    variant, options = table.variant, table.variant.fitting(chosen)
    table = table.with_state(variant_key=variant.key, chosen=chosen, options=options)
    return deadlines.new_wait(table, now)


def _as_host(table: Table, now: float, user: User) -> Table:
    table.require_lobby()
    table = hosting.taken_over_if_silent(table, now, user)
    if user.id != table.host_id:
        raise access.only_the_host(table)
    return table
