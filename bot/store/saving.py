"""Tables to rows and back."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace

from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.store import games, places
from bot.store.database import Database, Statement
from bot.tables import endings, wording
from bot.tables.gathering import Gathering, Parent
from bot.tables.messages import Messages
from bot.tables.place import Address, Place
from bot.tables.settings import SettingsInForce
from bot.tables.state import Entry
from bot.tables.table import Table
from bot.text.marks import N_

log = logging.getLogger(__name__)

PENALTIES_IN_VIEW = 3
_COG_MISSING = N_(
    "I can't find that game's rules, so it is kept until whoever runs me puts its cog back. "
    "/bridge start begins another."
)
_CHANNEL_TAKEN = N_("That game is kept, and can go on once the newer one in this channel is over.")


class Unreadable(Exception):
    pass


class NoSuchGame(Refused):
    def __init__(self, sentence: str = "") -> None:
        usual = N_("I can't find that game any more. /bridge start begins a new one.")
        super().__init__(sentence or usual)


class GameOnHold(NoSuchGame):
    """It is kept whole, but cannot be played now."""


class Change(NamedTuple):
    """A table as it is to be stored, and the entries that led to it from the version before."""

    table: Gathering
    entries: list[Entry]
    in_force: SettingsInForce


def change_of(old: Gathering, new: Gathering, in_force: SettingsInForce) -> Change:
    """Number what an action returned, word its penalties, and trim its news.

    That a stranger is barred is no news. Only whoever barred them is told.
    """
    entries: list[Entry] = []
    for entry in new.state.news[len(old.state.news) :]:
        if isinstance(new, Table):
            new, entry, in_force = wording.word(new, entry, in_force)
        entries.append(replace(entry, joint=True) if entries else entry)
    if entries:
        public = (entry for entry in entries if entry.note != "barred")
        *earlier, before, latest = (None, None, *old.state.news, *public)
        owing = [entry for entry in earlier if entry and entry.owed][-PENALTIES_IN_VIEW:]
        new = new.with_state(news=tuple(filter(None, (*owing, before, latest))))
    return Change(replace(new, version=old.version + 1), entries, in_force)


def creation(table: Gathering, now: float, *, joined: bool) -> Iterator[Statement]:
    row = _row(table)
    yield places.used(table.address.place, now, joined=joined)
    yield games.create(row)
    yield from games.new_version(row, table.id, _logged(table.state.news))
    yield from games.replace_seats(table.id, table.seats)


def update(
    old: Gathering, change: Change, interaction_id: int | None, now: float
) -> Iterator[Statement]:
    """The move, and the state with its drinks: all one transaction."""
    new, entries, _ = change
    row = _row(new)
    yield from games.new_version(row, interaction_id, _logged(entries))
    if _seldom_changed(new) != _seldom_changed(old):
        yield games.update_columns(row)
    if new.seats != old.seats:
        yield from games.replace_seats(new.id, new.seats)
    for entry in entries:
        for number, amount in entry.owed.items():
            user_id = new.at(number).person_id
            yield from games.charge(new.id, number, amount, new.address.place, user_id, now)
    if old.live and not new.live:
        yield games.ended(new.id, now if endings.was_played(new) else None)
    if not new.live:  # Also when it is posted again, so that its new token is dropped in turn.
        yield games.unseen_ending(new.id)


async def load(
    db: Database, variants: Mapping[str, Variant], kinds: Iterable[type[Gathering]], game_id: int
) -> Gathering | None:
    """An unfinished game goes on hold while its cog is missing, and comes off it here too."""
    found = await games.load(db, game_id)
    if found is None:
        return None
    row, seats = found
    try:
        state = msgspec.json.decode(row.state, type=dict[str, Any])
        if state["variant_key"] not in variants:
            if row.live == 1:
                await games.put_on_hold(db, game_id)
                log.warning("Game %d is kept until a cog has %r", game_id, state["variant_key"])
            raise GameOnHold(_COG_MISSING)
        table = {kind.kind: kind for kind in kinds}[row.kind].read(
            state,
            variants,
            id=row.id,
            version=row.version,
            address=Address(Place(row.place_id, bool(row.private)), row.channel_id, row.message_id),
            parent=Parent(row.parent_id, row.parent_channel_id or 0) if row.parent_id else None,
            host_id=row.host_id,
            seats=seats,
            messages=msgspec.json.decode(row.messages or "{}", type=Messages),
        )
    except (msgspec.DecodeError, LookupError, TypeError, AttributeError) as error:
        raise Unreadable(repr(error)) from error
    if row.live == games.ON_HOLD and not await games.take_off_hold(db, game_id):
        raise GameOnHold(_CHANNEL_TAKEN)
    return None if table.live and not row.live else table  # A game that was put away stays so.


def _logged(entries: Sequence[Entry]) -> str:
    """The deal and the moves. A mere note is no part of the log."""
    return msgspec.json.encode([e for e in entries if e.move or not e.note]).decode()


def _seldom_changed(table: Gathering) -> tuple[object, ...]:
    return table.kind, table.address.message_id, table.host_id, table.live


def _row(table: Gathering) -> games.GameRow:
    place, channel_id, message_id = table.address
    return games.GameRow(
        id=table.id,
        kind=table.kind,
        place_id=place.id,
        private=place.private,
        channel_id=channel_id,
        message_id=message_id,
        host_id=table.host_id,
        live=table.live,
        version=table.version,
        state=msgspec.json.encode(table.state).decode(),
        messages=msgspec.json.encode(table.messages).decode(),
        parent_id=table.parent and table.parent.id,
        parent_channel_id=table.parent and table.parent.channel_id,
    )
