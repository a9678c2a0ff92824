"""Every change to a table goes through here: lock, decide, commit."""

import logging
from asyncio import Lock
from collections import OrderedDict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from functools import partial
from itertools import chain
from typing import ClassVar, Concatenate, ParamSpec
from weakref import WeakValueDictionary

from bot.rules.base import MAX_MOVES
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.store import games, saving
from bot.store.database import Conflict, Database, Statement, StorageError
from bot.store.saving import Change, NoSuchGame
from bot.store.settings_cache import SettingsCache
from bot.tables import seating, wording
from bot.tables.gathering import Gathering
from bot.tables.holder import Holder
from bot.tables.place import Audience
from bot.tables.table import Table

log = logging.getLogger(__name__)
P = ParamSpec("P")
# Takes a table, the time and its own arguments. It returns the same table to change nothing.
Action = Callable[Concatenate[Gathering, float, P], Gathering]

# Some 9 kB each. Beyond this, the one that changed longest ago is read again when it is needed.
MOST_IN_MEMORY = 2500


class AlreadyApplied(Exception):
    """Discord delivered an interaction twice, or to two processes. The first one answers it."""


class StoreHooks:
    """What a feature may override. `commands/app.py` has the whole `Feature`."""

    # Its own kinds of gathering.
    kinds: ClassVar[tuple[type[Gathering], ...]] = ()

    def also_saves(self, old: Gathering, new: Gathering, now: float) -> Iterable[Statement]:
        """In the same transaction as this change."""
        return ()

    def erased(self) -> None:
        """Someone has erased their data, so drop any names that are kept in memory."""


class TableStore:
    """The database is the truth. Busy tables are kept in memory until it says otherwise."""

    def __init__(
        self,
        audience: Audience,
        db: Database,
        variants: Mapping[str, Variant],
        now: Callable[[], float],
        features: Sequence[StoreHooks] = (),
    ) -> None:
        self._audience = audience
        self._db = db
        self._variants = variants
        self._now = now
        self._features = features
        self.settings = SettingsCache(db, now)
        self.failed_saves = 0
        self._live: OrderedDict[int, Gathering] = OrderedDict()
        self._locks: WeakValueDictionary[object, Lock] = WeakValueDictionary()

    async def get(self, game_id: int) -> Gathering:
        if table := self._live.get(game_id):
            return table
        async with self._lock(game_id):
            return await self._load(game_id)

    async def in_channel(self, channel_id: int, *, or_latest: bool = False) -> Gathering | None:
        game_id = await games.live_in_channel(self._db, channel_id)
        if game_id is None and or_latest:
            game_id = await games.latest_in_channel(self._db, channel_id)
        try:
            return await self.get(game_id) if game_id else None
        except NoSuchGame:
            return None

    async def holder_of(self, table: Gathering) -> Holder | None:
        """Its parent, or itself if it is one."""
        kept = self._live.get(table.parent.id) if table.parent else None
        if kept and not kept.mode.begun:  # During a deploy, another process has begun it.
            del self._live[kept.id]
        with suppress(NoSuchGame):
            table = await self.get(table.parent.id) if table.parent else table
        return table if isinstance(table, Holder) else None

    def drop_if_behind(self, game_id: int, version: int) -> None:
        """During a deploy, another process may have stored this version."""
        if game_id in self._live and self._live[game_id].version < version:
            del self._live[game_id]

    def drop_finished(self) -> None:
        """They may hold an erased name: games that are not put away yet, and what features keep."""
        for feature in self._features:
            feature.erased()
        for game_id in [table.id for table in self._live.values() if not table.live]:
            del self._live[game_id]

    async def open(self, table: Gathering, *, joined: bool) -> None:
        """Store a new table, unless its channel has a game."""
        for _ in range(2):  # Looking at the game in the way may have put it away.
            try:
                await self._db.write(saving.creation(table, self._now(), joined=joined))
            except Conflict:
                if (await games.progress(self._db, table.id, table.id))[1]:
                    raise AlreadyApplied from None
                if other := await self.in_channel(table.address.channel_id):
                    raise (await self.holder_of(other) or other).in_the_way() from None
            else:
                self._keep(table)
                return
        raise Refused("Another game was just ending here. Try again.")

    async def apply(
        self,
        game_id: int,
        interaction_id: int | None,
        action: Action[[]],
        while_saving: Callable[[Change], None] | None = None,
    ) -> Change:
        """Apply an action exactly once, and return when its result is on disk."""
        async with self._lock(game_id):
            while True:
                old, now = await self._load(game_id), self._now()
                try:
                    new = action(old, now)
                    if new is old:
                        return Change(old, [], await self.settings.at(old))
                    return await self._commit(old, new, now, interaction_id, while_saving)
                except (Refused, Conflict):
                    # During a deploy another process may have moved the game on.
                    version, applied = await games.progress(self._db, game_id, interaction_id)
                    if version != old.version:
                        self._live.pop(game_id, None)
                    if applied:
                        raise AlreadyApplied from None
                    if version == old.version:
                        raise
                except StorageError:
                    self.failed_saves += 1
                    self._live.pop(game_id, None)  # It may have gone through all the same.
                    raise

    async def note(
        self, game_id: int, action: Action[P], *args: P.args, **kwargs: P.kwargs
    ) -> Gathering:
        """Apply an action that is no interaction's."""
        change = await self.apply(game_id, None, lambda t, now: action(t, now, *args, **kwargs))
        return change.table

    async def note_in_passing(
        self, game_id: int, action: Action[P], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """For what a crash may lose. A table in memory stores it with its next change."""
        async with self._lock(game_id):
            if table := self._live.get(game_id):
                self._live[game_id] = action(table, self._now(), *args, **kwargs)
                return
        await self.note(game_id, action, *args, **kwargs)

    async def put_away(self, game_id: int, version: int | None = None) -> bool:
        """For a game whose ending has been shown at this version, or never can be."""
        async with self._lock(game_id):
            if version is not None and version != (await self._load(game_id)).version:
                return False
            await games.put_away(self._db, game_id)
            self._live.pop(game_id, None)
            return True

    async def discard(self, game_id: int) -> None:
        """As if it had never been opened."""
        async with self._lock(game_id):
            await games.delete(self._db, game_id)
            self._live.pop(game_id, None)

    def _lock(self, key: object) -> Lock:
        return self._locks.setdefault(key, Lock())

    async def _load(self, game_id: int) -> Gathering:
        if table := self._live.get(game_id):
            return table
        theirs = [kind for feature in self._features for kind in feature.kinds]
        try:
            table = await saving.load(self._db, self._variants, [Table, *theirs], game_id)
        except saving.Unreadable as error:
            await games.put_away(self._db, game_id)
            log.warning("Game %d cannot be read and was closed: %s", game_id, error)
            table = None
        if table is None:
            raise NoSuchGame
        return self._keep(table) if table.live else table

    async def _commit(
        self,
        old: Gathering,
        new: Gathering,
        now: float,
        interaction_id: int | None,
        while_saving: Callable[[Change], None] | None,
    ) -> Change:
        if isinstance(new, Table) and new.state.moves >= MAX_MOVES:
            new = seating.close(new, now, "abandoned", "too_long")
        events = [e for entry in new.state.news[len(old.state.news) :] for e in entry.events]
        charged = [new.at(number).person_id for number in wording.owed_by_seat(events)]
        # Another process would not tell this one of a changed preference.
        in_force = await self.settings.at(new, fresh=bool(charged and self._audience.shard_ids))
        limited = any(in_force.of(user_id).limit for user_id in charged)

        # Two games must not both spend what is left of one limit.
        async with self._lock(new.address.place) if limited else nullcontext():
            if limited:
                in_force = await self.settings.at(new, fresh=True)
            change = saving.change_of(old, new, in_force)
            statements = chain(
                saving.update(old, change, interaction_id, now),
                *(feature.also_saves(old, change.table, now) for feature in self._features),
            )
            await self._db.write(
                statements, partial(while_saving, change) if while_saving else None
            )
            for user_id in filter(None, charged):
                self.settings.charged(new, user_id, change.in_force.tonight.get(user_id, 0))
        if old.live and not new.live:
            ending = new.game and new.game.ending
            outcome = ending.outcome if ending else new.state.closed or "finished"
            log.info("Game %d in place %d ended: %s", new.id, new.address.place.id, outcome)
        self._keep(change.table)
        return change

    def _keep(self, table: Gathering) -> Gathering:
        self._live.pop(table.id, None)
        if self._audience.serves(table.address.place.guild_id):
            self._live[table.id] = table
            if len(self._live) > MOST_IN_MEMORY:
                self._live.popitem(last=False)
        return table
