"""Every change to a table goes through here: lock, decide, commit."""

import logging
from asyncio import Lock
from collections.abc import Awaitable, Callable, Mapping
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.config import Config
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.storage import games
from bot.storage.database import Conflict, Database, StorageError
from bot.tables import saving, seating, turns
from bot.tables.alarms import Sleep, now
from bot.tables.deadlines import Deadlines
from bot.tables.table import Table

log = logging.getLogger(__name__)
P = ParamSpec("P")
Action = Callable[Concatenate[Table, float, P], Table]


class NoSuchGame(Refused):
    def __init__(self) -> None:
        super().__init__("I can't find that game any more. `/bridge start` begins a new one.")


class ChannelTaken(Refused):
    def __init__(self, table: Table) -> None:
        super().__init__(
            f"There is already [a game in this channel]({table.link}). `/bridge table` brings it "
            f"down here. To end it, the host (<@{table.host_id}>) or someone with Manage Messages "
            "can use `/bridge stop`."
        )


class AlreadyApplied(Exception):
    """Discord delivered an interaction twice, or to two processes. The first one answers it."""


class Tables:
    """The database is the truth. Live tables are kept in memory until it says otherwise."""

    def __init__(
        self,
        config: Config,
        db: Database,
        variants: Mapping[str, Variant],
        redraw: Callable[[int], Awaitable[None]],
        sleep: Sleep,
    ) -> None:
        self._config = config
        self._db = db
        self._variants = variants
        self._redraw = redraw
        self._live: dict[int, Table] = {}
        self._locks: WeakValueDictionary[int, Lock] = WeakValueDictionary()
        self.deadlines = Deadlines(config, self._pass_time, sleep)

    async def get(self, game_id: int) -> Table:
        if table := self._live.get(game_id):
            return table
        async with self._lock(game_id):
            return await self._load(game_id)

    async def in_channel(self, channel_id: int) -> Table | None:
        game_id = await games.live_in_channel(self._db, channel_id)
        try:
            return await self.get(game_id) if game_id else None
        except NoSuchGame:
            return None

    async def open(self, table: Table) -> Table:
        """Store a new table, unless its channel has a game."""
        table = await saving.with_surroundings(self._db, table, now())
        for _ in range(2):  # Looking at the game in the way may have shelved it.
            try:
                await self._db.write(saving.creation(table))
            except Conflict:
                if (await games.progress(self._db, table.id, table.id))[1]:
                    await self.get(table.id)  # Its deadline is ours to keep if the other one goes.
                    raise AlreadyApplied from None
                if other := await self.in_channel(table.channel_id):
                    raise ChannelTaken(other) from None
            else:
                return self._keep(table)
        raise Refused("Another game was just ending here. Try again.")

    async def change(
        self,
        game_id: int,
        interaction_id: int | None,
        action: Action[P],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Table:
        """Apply an action exactly once, and return the table when that is on disk."""
        _, table = await self._apply(
            game_id, interaction_id, lambda table, time: action(table, time, *args, **kwargs)
        )
        return table

    async def reload(self, affected: Callable[[Table], object]) -> None:
        """Drop tables from memory, so that they pick up new settings."""
        for table in list(filter(affected, self._live.values())):
            async with self._lock(table.id):
                self._live.pop(table.id, None)

    async def recover(self) -> None:
        """Note the games that another process left to this one. Each is loaded when needed."""
        for game_id, guild_id in (await games.needing_care(self._db)).items():
            if self._config.serves(guild_id) and game_id not in self._live:
                self.deadlines.interrupted.add(game_id)

    async def ending_shown(self, game_id: int) -> None:
        await games.ending_shown(self._db, game_id)

    def _lock(self, game_id: int) -> Lock:
        return self._locks.setdefault(game_id, Lock())

    async def _apply(
        self, game_id: int, interaction_id: int | None, action: Action[[]]
    ) -> tuple[Table, Table]:
        """The table before and after."""
        async with self._lock(game_id):
            while True:
                old = new = await self._load(game_id)
                try:
                    if game_id in self.deadlines.interrupted:
                        new = turns.start_afresh(new, now())
                    new = action(new, now())
                    return old, old if new is old else await self._commit(old, new, interaction_id)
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
                    # A failed commit may have gone through all the same.
                    self._live.pop(game_id, None)
                    self.deadlines.retry_later(game_id)
                    raise

    async def _load(self, game_id: int) -> Table:
        if table := self._live.get(game_id):
            return table
        try:
            table = await saving.load(self._db, self._variants, game_id)
        except saving.Unreadable as error:
            await games.shelve(self._db, game_id)
            log.warning("Game %d cannot be read and was closed: %s", game_id, error)
        if table is None:
            self.deadlines.drop(game_id)
            raise NoSuchGame
        return self._keep(await saving.with_surroundings(self._db, table, now()))

    async def _commit(self, old: Table, new: Table, interaction_id: int | None) -> Table:
        new = replace(new, version=old.version + 1)
        if len(new.players) != len(old.players) or not new.live:
            new = await saving.with_surroundings(self._db, new, now())
        await self._db.write(saving.change(old, new, interaction_id, now()))
        self.deadlines.interrupted.discard(new.id)
        self._keep(new)
        if not new.live and (limited := [u for u, p in new.preferences.items() if p.limit]):
            # Their other games must learn how much nearer their limit they are.
            await self.reload(lambda other: any(map(other.find, limited)))
        return new

    def _keep(self, table: Table) -> Table:
        table = replace(table, played=())
        if table.live and self._config.serves(table.guild_id):
            self._live[table.id] = table
            self.deadlines.watch(table)
        else:
            self._live.pop(table.id, None)
            self.deadlines.drop(table.id)
        return table

    async def _pass_time(self, game_id: int) -> None:
        try:
            if self.deadlines.held_up(await self.get(game_id)):
                return
            old, table = await self._apply(game_id, None, turns.pass_time)
        except NoSuchGame:
            return
        except StorageError:
            raise
        except Exception:
            log.exception("Game %d cannot go on and is closed", game_id)
            await self._give_up(game_id)
            return
        if table is old and table.live:
            self.deadlines.watch(table)
        else:
            await self._redraw(game_id)

    async def _give_up(self, game_id: int) -> None:
        """End a broken game properly if it will let us, and free its channel either way."""
        try:
            await self.change(game_id, None, seating.close, "abandoned")
        except Exception:
            await games.shelve(self._db, game_id)
            self._live.pop(game_id, None)
        else:
            await self._redraw(game_id)
