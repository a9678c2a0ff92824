"""Making a cup's heats and threads match its bracket. It draws nothing: table loops do that.

A cup has a task of its own, so that no table waits for a thread, and no heat for the bracket.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from bot.cups import agreement, bracket, stored
from bot.cups.cup import Cup, below_its_threads
from bot.cups.heat import HeatTable
from bot.cups.threads import Threads
from bot.delivery import failures
from bot.delivery.failures import FAILURES
from bot.delivery.supervisor import Supervisor
from bot.rules.refusals import Refused
from bot.store import games
from bot.store.database import StorageError
from bot.store.saving import NoSuchGame
from bot.store.table_store import AlreadyApplied
from bot.tables import seating
from bot.tables.gathering import Gathering

log = logging.getLogger(__name__)

RETRY_SECONDS = 2
# Beyond this many failures in a row, it does without reopening or archiving a thread.
THREAD_TRIES = 3


class _Seen(NamedTuple):
    cup_id: int
    mark: object


class CupRunner:
    def __init__(self, loops: Supervisor, new_seed: Callable[[], str]) -> None:
        self._loops, self._new_seed, self._client = loops, new_seed, loops.routes.client
        self._db, self._tables, self._scheduler = loops.db, loops.tables, loops.scheduler
        self._threads = Threads(loops.tables, loops.scheduler, loops.routes, loops.renderer)
        # By the id of a cup or a heat, what it was like when it last woke its cup.
        self._seen: dict[int, _Seen] = {}
        # For each cup whose task is running, whether it must go round again.
        self._again: dict[int, bool] = {}
        # Cups that are over, with no heat or thread left open.
        self._cleared_up: set[int] = set()

    def on_loop_pass(self, table: Gathering) -> None:
        if isinstance(table, HeatTable) and table.parent:
            stage = table.game is None, table.live, self._loops.reach.is_held(table.address)
            seen = _Seen(table.parent.id, (table.address, stage, [s.id for s in table.present]))
        elif isinstance(table, Cup) and table.bracket:
            seen = _Seen(table.id, table.version)
        else:
            return
        if self._seen.get(table.id) != seen:
            self._seen[table.id] = seen
            self._wake(seen.cup_id)
            if table.parent:  # The bracket links to its message.
                self._loops.show(table.parent.id)

    async def may_put_away(self, table: Gathering) -> bool:
        """Until then a restart looks at it again: a heat till its cup has the result."""
        if isinstance(table, Cup):
            return table.bracket is None or table.id in self._cleared_up
        if table.parent and isinstance(cup := await self._tables.holder_of(table), Cup):
            await self.catch_up(cup)
        return True

    def on_loop_finished(self, game_id: int) -> None:
        self._cleared_up.discard(game_id)
        if seen := self._seen.pop(game_id, None):
            self._wake(seen.cup_id)

    async def catch_up(self, cup: Cup) -> Cup:
        new = await stored.catch_up(self._db, self._tables, cup)
        if new.version != cup.version:
            self._loops.take_on(new)
        return new

    async def keep_in_line(self, heat_id: int, cup: Cup) -> None:
        heat = await self._tables.get(heat_id)
        corrected = await self._tables.note(heat_id, agreement.keep_to_the_cup, cup)
        if corrected.version != heat.version or (heat.live and not self._loops.has_loop(heat_id)):
            self._loops.take_on(corrected)

    def _wake(self, cup_id: int) -> None:
        if cup_id not in self._again:
            self._scheduler.start(self._run(cup_id))
        self._again[cup_id] = True

    async def _run(self, cup_id: int) -> None:
        tries = 0
        try:
            while self._again[cup_id]:
                self._again[cup_id] = False
                try:
                    await self._attend(cup_id, patient=tries < THREAD_TRIES)
                    tries = 0
                except NoSuchGame:
                    return
                except (*FAILURES, StorageError, Refused, AlreadyApplied) as error:
                    log.info("Cup %d tries again: %s", cup_id, failures.reason(error))
                    tries += isinstance(error, FAILURES)
                    self._again[cup_id] = True
                    await self._scheduler.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("Cup %d cannot go on and is closed", cup_id)
            await self._tables.note(cup_id, seating.close, "abandoned")
            self._cleared_up.add(cup_id)
            self._loops.show(cup_id)
        finally:
            del self._again[cup_id]

    async def _attend(self, cup_id: int, *, patient: bool) -> None:
        cup = await stored.get(self._tables, cup_id)
        if not self._loops.reach.is_server_up(cup.address):  # Its threads may not be known yet.
            self._seen.pop(cup_id, None)
            return
        cup = await self._threads.adopt(await self.catch_up(cup))
        await self._correct_heats(cup)
        cup = await self._open_heats(cup)
        await self._clear_up(cup, patient=patient)

    async def _correct_heats(self, cup: Cup) -> None:
        """Also one that is over, if it says that someone goes on who has since gone."""
        assert cup.bracket
        round_, withdrawn = len(cup.bracket.rounds) - 1, cup.bracket.withdrawn
        numbers = (n for n, heat in enumerate(cup.bracket.heats) if heat.winner in withdrawn)
        outdated = {cup.table_id(round_, number) for number in numbers}
        for game_id, row in (await stored.heat_rows(self._db, cup)).items():
            self._tables.drop_if_behind(game_id, row.version)
            if not row.live:
                self._loops.wake(game_id)  # In a deploy, another process may have ended it.
            if row.live or game_id in outdated:
                with suppress(NoSuchGame):
                    await self.keep_in_line(game_id, cup)

    async def _open_heats(self, cup: Cup) -> Cup:
        while cup.live and cup.bracket and (number := bracket.next_heat(cup.bracket)) is not None:
            final, why_not = cup.bracket.at_the_final, cup.state.no_threads
            channel_id = None if final else self._threads.free(cup, self._loops.channels_in_use())
            if channel_id is None:
                if not final and why_not in (None, "slow"):
                    self._threads.make_one(cup, self._thread_news)
                if not ((final or why_not) and await self._channel_is_free(cup)):
                    break
            now, channel_id = self._scheduler.now(), channel_id or cup.address.channel_id
            table = agreement.new_heat(cup, now, number, channel_id, self._new_seed())
            joined = self._client.get_guild(cup.address.place.id) is not None
            await self._tables.open(table, joined=joined)
            try:
                cup = await self.catch_up(cup)
            finally:
                self._loops.take_on(table)
        if not self._threads.is_making_one(cup) and await self._channel_is_free(cup):
            moved = await stored.note(self._tables, cup.id, below_its_threads)
            if moved.messages.posts:
                self._loops.take_on(moved)
        return cup

    def _thread_news(self, cup: Cup) -> None:
        self._loops.take_on(cup)
        self._wake(cup.id)

    async def _channel_is_free(self, cup: Cup) -> bool:
        """Not while the bracket is on its way down, or it would land below the heat."""
        playing = await games.live_in_channel(self._db, cup.address.channel_id)
        return playing == cup.id and not cup.messages.posts

    async def _clear_up(self, cup: Cup, *, patient: bool) -> None:
        """A heat's thread is kept open until the next round has taken those that it needs."""
        assert cup.bracket
        opened = await stored.heat_rows(self._db, cup)
        kept = self._loops.channels_in_use()
        for game_id, row in opened.items():
            in_thread = row.live and row.address.channel_id != cup.address.channel_id
            if patient and in_thread and await self._threads.reopen(row.address.channel_id):
                self._loops.show(game_id)
        if cup.has_heats_to_come:
            return
        if cup.live:
            round_, count = len(cup.bracket.rounds) - 1, len(cup.bracket.heats)
            rows = (opened.get(cup.table_id(round_, n)) for n in range(count))
            kept |= {row.address.channel_id for row in rows if row}
        finished = not (cup.live or any(map(self._loops.has_loop, opened)))
        if patient:
            await self._threads.archive(cup, but=kept)
        if finished and self._loops.has_loop(cup.id):
            self._cleared_up.add(cup.id)
            self._loops.wake(cup.id)
