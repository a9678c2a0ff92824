"""Before the deal: opening a table, choosing its game, and dealing."""

from typing import Any

from msgspec.structs import replace

from bot.rules.events import Played
from bot.rules.refusals import Refused
from bot.rules.variant import Options, Variant
from bot.storage.games import Player
from bot.tables.clock import Clock
from bot.tables.moves import LOBBY_SECONDS, restart_clock
from bot.tables.table import Table, User


def new_table(
    now: float,
    *,
    game_id: int,
    guild_id: int,
    channel_id: int,
    host: User,
    variant: Variant,
    options: Options,
) -> Table:
    return Table(
        id=game_id,
        guild_id=guild_id,
        channel_id=channel_id,
        host_id=host.id,
        players=(Player(host.id, host.name),),
        variant=variant,
        variant_key=variant.key,
        options=variant.settle(options),
        clock=Clock(LOBBY_SECONDS, now + LOBBY_SECONDS),
    )


def rematch(old: Table, now: float, user: User, game_id: int) -> Table:
    """A new lobby for those who stayed to the end. The winner deals, or in a duel stays on."""
    asker = old.find(user.id)
    if old.game is None or old.game.ending is None:
        raise Refused("This game is not over yet.")
    if asker is None or asker.status == "kicked":
        raise Refused("Only this game's players can call a rematch. Try `/bridge start`.")
    staying = [p for p in old.players if p.user_id and (p.present or p is asker)]
    if len(staying) > old.variant.room:
        raise Refused("Those who stayed fill the table. Let one of them call the rematch.")
    seated = sorted((p for p in staying if p.seat is not None), key=lambda p: p.seat or 0)
    queue = [p for p in staying if p.seat is None]
    first = next((n for n, p in enumerate(seated) if p.seat == old.game.ending.winner), 0)
    seated = seated[first:] + seated[:first]
    order = seated[:1] + queue + seated[1:]

    table = new_table(
        now,
        game_id=game_id,
        guild_id=old.guild_id,
        channel_id=old.channel_id,
        host=user,
        variant=old.variant,
        options=old.options,
    )
    if any(player.user_id == old.host_id for player in order):
        table = replace(table, host_id=old.host_id)
    return replace(table, players=tuple(Player(p.user_id, p.name) for p in order))


def choose_variant(table: Table, now: float, user: User, variant: Variant) -> Table:
    """House rules that the host chose carry over where the new variant takes them."""
    _require_choice(table, user)
    if len(table.present) > variant.room:
        variant.check_players(len(table.present))
    chosen = {
        name: value
        for name, value in table.options.given().items()
        if value and name in variant.accepts and value != getattr(table.variant.defaults, name)
    }
    options = variant.settle(Options(**chosen))
    table = replace(table, variant=variant, variant_key=variant.key, options=options)
    return restart_clock(table, now)


def choose_rule(table: Table, now: float, user: User, name: str, value: Any) -> Table:
    _require_choice(table, user)
    options = table.variant.settle(replace(table.options, **{name: value}))
    return restart_clock(replace(table, options=options), now)


def deal(table: Table, now: float, user: User, seed: str) -> Table:
    _require_lobby(table)
    table.require_player(user)
    variant, present = table.variant, table.present
    if len(present) < variant.min_players:
        alone = "press Play the bot" if table.rules.duel else "pick a solo game from the menu"
        raise Refused(
            f"{variant.name} needs {variant.min_players} players. "
            f"Ask a friend to press Join, or {alone}."
        )
    playing = present[: variant.max_players]
    for seat, player in enumerate(playing):
        table = table.with_player(player, player._replace(seat=seat))
    game = table.rules.start(seed, len(playing))
    table = replace(table, game=game, recent=game.events[-2:], played=(Played(None, game.events),))
    return restart_clock(table, now)


def play_the_bot(table: Table, now: float, user: User, seed: str) -> Table:
    if not table.rules.duel or len(table.present) > 1:
        raise Refused("The bot only duels someone who is alone in the lobby.")
    table = replace(table, players=(*table.players, Player(None, "The bot", status="bot")))
    return deal(table, now, user, seed)


def _require_lobby(table: Table) -> None:
    table.require_live()
    if table.game:
        raise Refused("The cards are already dealt.")


def _require_choice(table: Table, user: User) -> None:
    _require_lobby(table)
    if user.id != table.host_id:
        raise Refused(f"Only the host (<@{table.host_id}>) can change the game. Ask them!")
