"""Tables to rows and back."""

from collections.abc import Iterator, Mapping

import msgspec
from msgspec.structs import asdict, replace

from bot.rules.deck import fingerprint
from bot.rules.events import Joined, Played
from bot.rules.game import Game
from bot.rules.record import FORMAT, RULES_VERSION, Record
from bot.rules.variant import Variant
from bot.storage import games, people, servers, stats
from bot.storage.database import Database, Statement
from bot.tables.table import State, Table


class Unreadable(Exception):
    pass


async def load(db: Database, variants: Mapping[str, Variant], game_id: int) -> Table | None:
    found = await games.load(db, game_id)
    if found is None:
        return None
    row, players = found
    try:
        state = msgspec.json.decode(row.state, type=State)
        table = Table(
            **asdict(state),
            id=row.id,
            guild_id=row.guild_id,
            channel_id=row.channel_id,
            message_id=row.message_id,
            reminder_id=row.reminder_id,
            host_id=row.host_id,
            version=row.version,
            players=players,
            variant=variants[state.variant_key],
        )
        for seat in range(len(table.game.tallies) if table.game else 0):
            table.at(seat)
    except (msgspec.DecodeError, LookupError, TypeError) as error:
        raise Unreadable(repr(error)) from error
    return None if table.live and not row.live else table  # A shelved game stays shelved.


async def with_surroundings(db: Database, table: Table, now: float) -> Table:
    """Look up the settings and totals that word a table, so that a press need not."""
    users = [player.user_id for player in table.players if player.user_id]
    tonight = await stats.sips_tonight(db, table.guild_id, users, now, before_game=table.id)
    return replace(
        table,
        settings=await servers.settings(db, table.guild_id),
        preferences=await people.preferences(db, users),
        earlier_tonight=tonight,
    )


def creation(table: Table) -> Iterator[Statement]:
    row = _row(table)
    yield from games.insert(row)
    yield from games.update(row, table.id, _json(table.played))
    yield from games.replace_players(table.id, table.players)


def change(old: Table, new: Table, interaction_id: int | None, now: float) -> Iterator[Statement]:
    """The move, the state with its drinks, and any results: all one transaction."""
    row = _row(new)
    yield from games.update(row, interaction_id, _json(new.played))
    if _columns(new) != _columns(old):
        yield games.update_columns(row)
    if new.players != old.players:
        yield from games.replace_players(new.id, new.players)
    if old.live and not new.live:
        yield games.ending_unseen(new.id)
        yield from map(stats.insert, _results(new, now))


async def record(db: Database, table: Table, game: Game) -> Record:
    rows = await games.log(db, table.id)
    log = tuple(played for row in rows for played in msgspec.json.decode(row, type=list[Played]))
    seats = range(len(game.tallies))
    return Record(
        format=FORMAT,
        rules_version=RULES_VERSION,
        variant=table.variant_key,
        options=table.options,
        players=sum(_was_dealt_in(seat, log) for seat in seats),
        seed=game.deck.seed,
        fingerprint=fingerprint(game.deck.seed),
        sips=tuple(tally.sips for tally in game.tallies),
        log=log,
    )


def _was_dealt_in(seat: int, log: tuple[Played, ...]) -> bool:
    """A latecomer's seat is first heard of when they join."""
    events = (e for played in log for e in played.events if getattr(e, "seat", None) == seat)
    return not isinstance(next(events, None), Joined)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _columns(table: Table) -> tuple[int | None, int | None, int | None, int]:
    return table.message_id, table.reminder_id, table.host_id, int(table.live)


def _row(table: Table) -> games.GameRow:
    state = State(**{name: getattr(table, name) for name in State.__struct_fields__})
    return games.GameRow(
        table.id, table.guild_id, table.channel_id, *_columns(table), table.version, _json(state)
    )


def _results(table: Table, now: float) -> Iterator[stats.Result]:
    if table.game is None or table.game.ending is None:
        return
    ending = table.game.ending
    with_bot = any(player.status == "bot" for player in table.players)
    for seat, tally in enumerate(table.game.tallies):
        player = table.at(seat)
        yield stats.Result(
            game_id=table.id,
            seat=seat,
            guild_id=table.guild_id,
            user_id=player.user_id,
            name=player.name,
            ended_at=now,
            variant=table.variant_key,
            league="bot" if with_bot else "solo" if table.variant.solo else "group",
            duel=table.rules.duel,
            decided=ending.outcome not in ("stopped", "abandoned"),
            won=ending.winner == seat,
            crossings=tally.crossings,
            sips=tally.sips,
            handed_out=tally.handed_out,
            flips=tally.flips,
            hits=tally.hits,
            luck=tally.expected_hits - tally.hits,
            best_run=tally.best_run,
            gambles=tally.gambles,
            gambles_won=tally.gambles_won,
        )
