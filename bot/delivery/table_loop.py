"""One table's turns with Discord: when its writer draws, and running its clock once it is seen."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from math import inf
from typing import NamedTuple

from bot.delivery import failures
from bot.delivery.failures import FAILURES
from bot.delivery.gateway import Gateway, Reach
from bot.delivery.hooks import DeliveryHooks
from bot.delivery.reminders import Reminders
from bot.delivery.reply import Reply
from bot.delivery.scheduler import Scheduler
from bot.delivery.writer import Missing, Writer
from bot.store.database import StorageError
from bot.store.saving import NoSuchGame
from bot.store.table_store import TableStore
from bot.tables import deadlines, seating, timeouts
from bot.tables.gathering import Gathering
from bot.tables.place import Address
from bot.tables.settings import SettingsInForce
from bot.ui import notices

log = logging.getLogger(__name__)

# A table that has been out of reach for this long ends with no winner.
OUT_OF_REACH_SECONDS = 15 * 60
# The pause between tries doubles up to these. Refusals count against the bot, so they wait longer.
OUTAGE_RETRY_SECONDS, REFUSAL_RETRY_SECONDS = 8, 240
STORAGE_RETRY_SECONDS = 5
# A wait begins again if it comes into view this late, or if Discord is this slow to find it.
LATE_SECONDS, SLOW_SECONDS = 1.0, 2.0
GUESS_GATHERING_SECONDS = 2.0

# One of the writer's ways to show a table: `answer`, `post` or `draw`.
Draw = Callable[[Gathering], Awaitable[bool]]


class _Trouble(NamedTuple):
    since: float
    tries: int = 0
    retry_at: float = 0.0


@dataclass(slots=True, eq=False)
class TableLoop:
    """Whoever finds it busy leaves word, and it goes round again with the newest state."""

    game_id: int
    address: Address
    writer: Writer
    _tables: TableStore
    _scheduler: Scheduler
    _reach: Reach
    _gateway: Gateway
    _reminders: Reminders
    _features: Sequence[DeliveryHooks]
    _when_done: Callable[["TableLoop"], None]

    # The number of the wait that players have been able to see. Only then does its clock count.
    seen_wait: int | None = None
    _trouble: _Trouble | None = None
    _busy: bool = False
    _woken: bool = False
    _to_look: bool = False
    _last_draw_was_slow: bool = False
    _channel_gone: bool = False
    _finished: bool = False

    def wake(self) -> asyncio.Task[None]:
        return self._scheduler.start(self._run())

    def ring_by(self, when: float) -> None:
        self._scheduler.by(when, self._run)

    def show(self) -> None:
        self.writer.draw_by(0)
        self._trouble = None
        self.wake()

    def look(self) -> None:
        """Check that its message is still there."""
        self._to_look, self._trouble = True, None
        self.wake()

    def lose_channel(self) -> None:
        self._channel_gone = True
        self.wake()

    def doubt(self) -> None:
        """Players may not have been able to see or press it, so its wait will begin again."""
        self.seen_wait = self._trouble = None

    def wait_for_database(self) -> None:
        now = self._scheduler.now()
        self.writer.draw_by(0)
        self.seen_wait, self._trouble = None, _Trouble(now, retry_at=now + STORAGE_RETRY_SECONDS)
        self.ring_by(self._trouble.retry_at)

    def is_behind(self, table: Gathering) -> bool:
        """Whether its players cannot see it as it is, and no draw is about to mend that."""
        return self.seen_wait != table.state.clock.number and bool(self._trouble or not self._busy)

    async def answer(self, reply: Reply, *, guess: bool = False) -> None:
        """With the table if the writer is free, and otherwise with an acknowledgement."""
        self.writer.draw_by(self._scheduler.now() + GUESS_GATHERING_SECONDS if guess else 0)
        await self._answer(reply, None if guess else partial(self.writer.answer, reply))

    async def post(self, reply: Reply) -> None:
        """Answer with a new copy of the table, or with the message that will become it."""
        if self._busy:
            await reply.post(notices.placeholder())
        await self._answer(reply, partial(self.writer.post, reply))

    async def _answer(self, reply: Reply, draw: Draw | None) -> None:
        try:
            if draw and not (self._busy or reply.answered):
                self._busy = True
                try:
                    await self._draw(draw)
                finally:
                    self._busy = False
            await reply.acknowledge()
            if reply.arrived:
                self._trouble = None
        finally:
            self.wake()

    async def _run(self) -> None:
        self._woken = True
        if self._busy:
            return
        self._busy = True
        try:
            while self._woken and not self._finished:
                self._woken = False
                await self._attend()
        except NoSuchGame:
            self._finish()
        except StorageError as error:
            log.warning("Game %d waits for the database: %s", self.game_id, error)
            self.wait_for_database()
        finally:
            self._busy = False

    async def _attend(self) -> None:
        now, trouble = self._scheduler.now(), self._trouble
        if self._channel_gone or (trouble and now - trouble.since >= OUT_OF_REACH_SECONDS):
            log.info("Game %d stayed out of reach and ends", self.game_id)
            await self._give_up()
        elif trouble and now < trouble.retry_at - timeouts.EARLY_SECONDS:
            self.ring_by(min(trouble.retry_at, trouble.since + OUT_OF_REACH_SECONDS + 1))
        else:
            try:
                await self._draw_and_run_clock(now)
                await self._tidy_and_set_alarm()
            except (*FAILURES, Missing) as error:
                self._not_drawn(error)
            except (NoSuchGame, StorageError):
                raise
            except Exception:
                log.exception("Game %d cannot go on and is closed", self.game_id)
                await self._give_up()

    async def _draw_and_run_clock(self, now: float) -> None:
        table, writer = await self._tables.get(self.game_id), self.writer
        if table.live and table.erased_here:
            table = await self._tables.note(table.id, seating.without_the_erased)
        self._tell_features(table)
        due = self._is_running(table) and timeouts.is_due(table, now)
        look, self._to_look = self._to_look, False
        trusted = deadlines.is_short_countdown(table) and not self._last_draw_was_slow
        if look or (due and timeouts.would_cost_a_turn(table) and not trusted):
            await writer.look(table)
            if self._scheduler.now() - now > SLOW_SECONDS:
                self.seen_wait = None
        if writer.is_due(table, now + timeouts.EARLY_SECONDS) or self._is_unseen(table):
            await self._draw(writer.draw)
        if due and timeouts.would_cost_anything(table) and self._in_reach(table):
            await self._gateway.confirm(self._reach.shard(self.address), deadlines.due(table))
        if due:
            in_force = await self._tables.settings.at(table)
            new = await self._tables.note(table.id, self._time_up, in_force)
            self._reminders.update(new)
            if not deadlines.is_same_countdown(table, new):
                await self._draw(writer.draw)

    async def _tidy_and_set_alarm(self) -> None:
        table, writer = await self._tables.get(self.game_id), self.writer
        self._tell_features(table)
        reminding = self._reminders.update(table)
        table = await writer.retire_old_copies(table)
        if not self._in_reach(table):
            self._try_again(REFUSAL_RETRY_SECONDS)
            return
        self._trouble = None
        if table.messages.posts or table.messages.old_copies or self._is_unseen(table):
            self.ring_by(self._scheduler.now() + 1)
        elif table.live or writer.due_at < inf:
            self.ring_by(min(writer.due_at, deadlines.due(table) if table.live else inf))
        elif reminding and not reminding.done():
            reminding.add_done_callback(lambda _: self.wake())
        elif await self._put_away(table):
            self._finish()

    def _tell_features(self, table: Gathering) -> None:
        for feature in self._features:
            feature.on_loop_pass(table)

    async def _put_away(self, table: Gathering) -> bool:
        for feature in self._features:
            if not await feature.may_put_away(table):
                return False
        return await self._tables.put_away(table.id, table.version)

    async def _draw(self, draw: Draw) -> None:
        """A wait counts from when it is shown. A countdown is drawn with all its time ahead."""
        table = await self._tables.get(self.game_id)
        if counts_down := deadlines.shows_countdown(table):
            table = await self._restart_if_late(table)
        began = self._scheduler.now()
        shown = await draw(table)
        self._last_draw_was_slow = self._scheduler.now() - began > SLOW_SECONDS
        if shown and self._in_reach(table):
            if began < (warn_at := deadlines.warn_at(table)) - timeouts.EARLY_SECONDS:
                self.writer.draw_by(warn_at)
            if await self._restart_if_late(table) is not table and counts_down:
                self.writer.draw_by(0)
            self.seen_wait = table.state.clock.number

    async def _restart_if_late(self, table: Gathering) -> Gathering:
        late = (
            table.awaits_players and self._scheduler.now() - deadlines.began(table) > LATE_SECONDS
        )
        if not (late and self._is_unseen(table)):
            return table
        number = table.state.clock.number
        return await self._tables.note(table.id, deadlines.afresh_if_still, number)

    def _in_reach(self, table: Gathering) -> bool:
        return not table.live or self._reach.allows(self.address)

    def _is_unseen(self, table: Gathering) -> bool:
        return self.seen_wait != table.state.clock.number and self._in_reach(table)

    def _is_running(self, table: Gathering) -> bool:
        return self.seen_wait == table.state.clock.number and self._in_reach(table)

    def _time_up(self, table: Gathering, now: float, in_force: SettingsInForce) -> Gathering:
        """Decided under the table's lock, on a wait that is still the one that was seen."""
        new = timeouts.time_up(table, now) if self._is_running(table) else table
        if new is table or self._reminders.is_busy(table.id):
            return new
        return self._reminders.announced(new, now, in_force)

    def _not_drawn(self, error: Exception) -> None:
        self.writer.draw_by(0)
        self._channel_gone |= failures.code(error) in failures.GONE
        if isinstance(error, Missing):
            self._try_again(REFUSAL_RETRY_SECONDS if self._trouble else 0)
            return
        if not self._trouble:
            log.warning("Game %d could not be drawn yet: %s", self.game_id, failures.reason(error))
        refused = failures.is_refusal(error)
        self._try_again(REFUSAL_RETRY_SECONDS if refused else OUTAGE_RETRY_SECONDS)

    def _try_again(self, longest: float) -> None:
        """Time offline is not counted, and coming online wakes it."""
        now = self._scheduler.now()
        since, tries, _ = self._trouble or _Trouble(now)
        self.doubt()
        if self._reach.is_online(self.address):
            self._trouble = _Trouble(since, tries + 1, now + min(2**tries, longest))
            self._woken = True

    async def _give_up(self) -> None:
        """End the game properly if it will let us, and free its channel either way."""
        try:
            ended = await self._tables.note(self.game_id, seating.close, "abandoned", "unreachable")
            self._tell_features(ended)
            if not self._channel_gone:
                with suppress(*FAILURES, Missing):
                    await self._draw(self.writer.draw)
                    await self._tidy_and_set_alarm()
                    return
        except StorageError:
            raise
        except Exception as error:
            log.warning("Game %d could not be ended properly: %r", self.game_id, error)
        await self._tables.put_away(self.game_id)
        self._finish()

    def _finish(self) -> None:
        self._finished = True
        self._scheduler.cancel(self._run)
        self._when_done(self)
