"""Tables to rows and back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import asdict, replace

from bot.cups.cup import Cup, Progress
from bot.rules.variant import Variant
from bot.stats import boards, results
from bot.store import games, places
from bot.store.database import Database, Statement
from bot.tables import wording
from bot.tables.messages import PendingMessages, Token
from bot.tables.place import Address, Place
from bot.tables.settings import SettingsInForce
from bot.tables.state import Entry, State
from bot.tables.table import Parent, Table

PENALTIES_IN_VIEW = 3


class Unreadable(Exception):
    pass


class Change(NamedTuple):
    """A table as it is to be stored, and the entries that led to it from the version before."""

    table: Table
    entries: list[Entry]
    in_force: SettingsInForce


def change_of(old: Table, new: Table, in_force: SettingsInForce) -> Change:
    """Number what an action returned, word its penalties, and trim its news.

    That a stranger is barred is no news. Only whoever barred them is told.
    """
    entries: list[Entry] = []
    for entry in new.state.news[len(old.state.news) :]:
        new, entry, in_force = wording.word(new, entry, in_force)
        entries.append(replace(entry, joint=True) if entries else entry)
    if entries:
        public = (entry for entry in entries if entry.note != "barred")
        *earlier, before, latest = (None, None, *old.state.news, *public)
        owing = [entry for entry in earlier if entry and entry.owed][-PENALTIES_IN_VIEW:]
        new = new.with_state(news=tuple(filter(None, (*owing, before, latest))))
    return Change(replace(new, version=old.version + 1), entries, in_force)


def creation(table: Table, now: float, *, joined: bool) -> Iterator[Statement]:
    row = _row(table)
    yield places.used(table.address.place, now, joined=joined)
    yield games.create(row)
    yield from games.new_version(row, table.id, _logged(table.state.news))
    yield from games.replace_seats(table.id, table.seats)


def update(
    old: Table, change: Change, interaction_id: int | None, now: float
) -> Iterator[Statement]:
    """The move, the state with its drinks, and any results: all one transaction."""
    new, entries, _ = change
    row = _row(new)
    yield from games.new_version(row, interaction_id, _logged(entries))
    if _seldom_changed(new) != _seldom_changed(old):
        yield games.update_columns(row)
    if isinstance(old, Cup) or isinstance(new, Cup):
        yield games.update_cup(row)
    if isinstance(new, Cup) and old.live and (win := new.title_game):
        yield boards.record_cup(new.table_id(*win))
    if new.seats != old.seats:
        yield from games.replace_seats(new.id, new.seats)
    for entry in entries:
        for number, amount in entry.owed.items():
            user_id = new.at(number).person_id
            yield from games.charge(new.id, number, amount, new.address.place, user_id, now)
    if old.live and not new.live:
        counted = results.results(new, now)
        yield games.ended(new.id, now if counted else None)
        yield from map(boards.record, counted)
    if not new.live:  # Also when it is posted again, so that its new token is dropped in turn.
        yield games.unseen_ending(new.id)


async def load(db: Database, variants: Mapping[str, Variant], game_id: int) -> Table | None:
    found = await games.load(db, game_id)
    if found is None:
        return None
    row, seats = found
    token = Token(row.token, row.token_at or 0, bool(row.token_original)) if row.token else None
    try:
        data = msgspec.json.decode(row.state, type=dict[str, Any])
        variant = variants[data["variant_key"]]
        table = Table(
            id=row.id,
            version=row.version,
            variant=variant,
            address=Address(Place(row.place_id, bool(row.private)), row.channel_id, row.message_id),
            parent=Parent(row.cup_id, row.cup_channel_id or 0) if row.cup_id else None,
            token=token,
            reminder_id=row.reminder_id,
            pending_messages=msgspec.json.decode(
                row.pending_messages or "{}", type=PendingMessages
            ),
            host_id=row.host_id,
            seats=seats,
            state=_state(data, variant),
        )
        if row.cup:
            table = Cup(**asdict(table), progress=msgspec.json.decode(row.cup, type=Progress))
        for number in range(len(table.game.tallies) if table.game else 0):
            table.at(number)
    except (msgspec.DecodeError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(repr(error)) from error
    return None if table.live and not row.live else table  # A game that was put away stays so.


def _state(data: dict[str, Any], variant: Variant) -> State:
    game, news = data.pop("game", None), data.pop("news", ())
    if "format" not in data:  # `schema_1.py` does the rest.
        news = [{"move": None, "events": [event]} for event in data.get("recent", ())]
    return replace(
        msgspec.convert({"format": 1} | data, State, str_keys=True),
        game=game and variant.read_game(game),
        news=tuple(variant.read(entry, Entry) for entry in news),
    )


def _logged(entries: Sequence[Entry]) -> str:
    """The deal and the moves. A mere note is no part of the log."""
    return msgspec.json.encode([e for e in entries if e.move or not e.note]).decode()


def _seldom_changed(table: Table) -> tuple[object, ...]:
    return table.address.message_id, table.reminder_id, table.host_id, table.live


def _row(table: Table) -> games.GameRow:
    (place, channel_id, message_id), token = table.address, table.token
    return games.GameRow(
        id=table.id,
        place_id=place.id,
        private=place.private,
        channel_id=channel_id,
        message_id=message_id,
        reminder_id=table.reminder_id,
        host_id=table.host_id,
        live=table.live,
        token=token.secret if token else None,
        token_at=token.issued_at if token else None,
        token_original=token.original if token else None,
        version=table.version,
        state=msgspec.json.encode(table.state).decode(),
        pending_messages=msgspec.json.encode(table.pending_messages).decode(),
        cup=msgspec.json.encode(table.progress).decode() if isinstance(table, Cup) else None,
        cup_id=table.parent and table.parent.id,
        cup_channel_id=table.parent and table.parent.channel_id,
    )
