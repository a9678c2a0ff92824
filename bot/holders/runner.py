"""Making a holder's tables match it. It draws nothing: table loops do that.

Each holder has a task of its own, so that no table waits for it.
"""

import logging
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from bot.delivery import failures
from bot.delivery.failures import FAILURES
from bot.delivery.supervisor import Supervisor
from bot.holders.child_rows import child_rows
from bot.rules.refusals import Refused
from bot.store.database import StorageError
from bot.store.saving import NoSuchGame
from bot.store.table_store import AlreadyApplied
from bot.tables import seating
from bot.tables.gathering import Gathering
from bot.tables.holder import Holder
from bot.tables.table import Table

log = logging.getLogger(__name__)
H = TypeVar("H", bound=Holder)

RETRY_SECONDS = 2


class _Seen(NamedTuple):
    holder_id: int
    mark: object


class Runner(ABC, Generic[H]):
    holder_kind: type[H]
    table_kind: type[Table]

    def __init__(self, loops: Supervisor, new_seed: Callable[[], str]) -> None:
        self._loops, self._new_seed = loops, new_seed
        self._db, self._tables, self._scheduler = loops.db, loops.tables, loops.scheduler
        # By the id of a holder or its table, what it was like when it last woke that holder.
        self._seen: dict[int, _Seen] = {}
        # For each holder whose task is running, whether it must go round again.
        self._again: dict[int, bool] = {}
        # Holders that are over, with nothing left open.
        self._cleared_up: set[int] = set()

    # Each feature has its own of these four.

    @abstractmethod
    def _mark(self, table: Table) -> object:
        """A change in this wakes its holder."""

    @abstractmethod
    def _in_line(self, table: Gathering, now: float, holder: H) -> Table:
        """The action that makes a table follow its holder."""

    @abstractmethod
    async def _read_tables(self, holder: H) -> H:
        """Store what their results make of it. This must be safe to repeat."""

    @abstractmethod
    async def _attend(self, holder: H, failed: int) -> None:
        """One pass. `failed` counts the passes before it in a row that Discord has failed."""

    def on_loop_pass(self, table: Gathering) -> None:
        if isinstance(table, self.table_kind) and table.parent:
            seen = _Seen(table.parent.id, self._mark(table))
        elif isinstance(table, self.holder_kind) and table.mode.begun:
            seen = _Seen(table.id, table.version)
        else:
            return
        if self._seen.get(table.id) != seen:
            self._seen[table.id] = seen
            self._wake(seen.holder_id)
            if table.parent:  # Its holder may link to its message.
                self._loops.show(table.parent.id)

    async def may_put_away(self, table: Gathering) -> bool:
        """Until then a restart looks at it again: a table till its holder has the result."""
        if isinstance(table, self.holder_kind):
            return not table.mode.begun or table.id in self._cleared_up
        if table.parent and (holder := await self.holder_of(table)):
            await self.catch_up(holder)
        return True

    def on_loop_finished(self, game_id: int) -> None:
        self._cleared_up.discard(game_id)
        if seen := self._seen.pop(game_id, None):
            self._wake(seen.holder_id)

    async def holder_of(self, table: Gathering) -> H | None:
        """Its parent or itself, if that is of this feature's kind."""
        holder = await self._tables.holder_of(table)
        return holder if isinstance(holder, self.holder_kind) else None

    async def catch_up(self, holder: H) -> H:
        new = await self._read_tables(holder)
        if new.version != holder.version:
            self._loops.take_on(new)
        return new

    async def keep_in_line(self, game_id: int, holder: H) -> None:
        table = await self._tables.get(game_id)
        new = await self._tables.note(game_id, self._in_line, holder)
        if new.version != table.version or (table.live and not self._loops.has_loop(game_id)):
            self._loops.take_on(new)

    async def _correct_tables(self, holder: H, also: Collection[int] = ()) -> None:
        """Those that are live, and these."""
        for game_id, row in (await child_rows(self._db, holder)).items():
            self._tables.drop_if_behind(game_id, row.version)
            if not row.live:
                self._loops.wake(game_id)  # In a deploy, another process may have ended it.
            if row.live or game_id in also:
                with suppress(NoSuchGame):
                    await self.keep_in_line(game_id, holder)

    async def _open(self, table: Table) -> None:
        joined = self._loops.routes.client.get_guild(table.address.place.id) is not None
        await self._tables.open(table, joined=joined)

    def _let_go(self, holder: H, table_ids: Collection[int]) -> None:
        """Once it is over, and these tables are put away."""
        busy = holder.live or any(map(self._loops.has_loop, table_ids))
        if not busy and self._loops.has_loop(holder.id):
            self._cleared_up.add(holder.id)
            self._loops.wake(holder.id)

    def _wake(self, holder_id: int) -> None:
        if holder_id not in self._again:
            self._scheduler.start(self._run(holder_id))
        self._again[holder_id] = True

    async def _run(self, holder_id: int) -> None:
        kind, failed = self.holder_kind.kind.capitalize(), 0
        try:
            while self._again[holder_id]:
                self._again[holder_id] = False
                try:
                    if holder := await self.holder_of(await self._tables.get(holder_id)):
                        await self._attend(holder, failed)
                    failed = 0
                except NoSuchGame:
                    return
                except (*FAILURES, StorageError, Refused, AlreadyApplied) as error:
                    log.info("%s %d tries again: %s", kind, holder_id, failures.reason(error))
                    failed += isinstance(error, FAILURES)
                    self._again[holder_id] = True
                    await self._scheduler.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("%s %d cannot go on and is closed", kind, holder_id)
            await self._tables.note(holder_id, seating.close, "abandoned")
            self._cleared_up.add(holder_id)
            self._loops.show(holder_id)
        finally:
            del self._again[holder_id]
