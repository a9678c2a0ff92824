"""Running each table's clock, but only while its players can see it and press it."""

import logging
from typing import NamedTuple

from bot.config import Config
from bot.delivery import failures
from bot.delivery.display import Display
from bot.delivery.routes import Pace
from bot.storage import games
from bot.storage.database import Database, StorageError
from bot.storage.places import Address
from bot.tables import seating, timing, waiting
from bot.tables.scheduler import Scheduler
from bot.tables.service import NoSuchGame, Tables
from bot.tables.table import Table

log = logging.getLogger(__name__)

# A table that has been out of reach for this long ends with no winner.
OUT_OF_REACH_SECONDS = 15 * 60
# The pause between tries doubles up to these. Refusals count against the bot, so they wait longer.
OUTAGE_RETRY_SECONDS, REFUSAL_RETRY_SECONDS = 8, 240
STORAGE_RETRY_SECONDS = 5
# Discord makes every bot reconnect now and then, and replays the presses of such a moment.
BLIP_SECONDS = 3
WAKES_PER_SECOND, WAKES_AT_ONCE = 125, 5


class _Trouble(NamedTuple):
    since: float
    tries: int = 0
    retry_at: float = 0.0
    channel_gone: bool = False


class Timekeeper:
    def __init__(
        self,
        config: Config,
        db: Database,
        tables: Tables,
        display: Display,
        scheduler: Scheduler,
        pace: Pace,
    ) -> None:
        self._config, self._db, self._tables = config, db, tables
        self._display, self._scheduler, self._pace = display, scheduler, pace
        tables.watcher = self
        display.on_failure, display.on_success = self._not_drawn, self._drawn
        self._offline_since = dict.fromkeys(config.shard_ids or range(config.shard_count or 1), 0.0)
        # The ids of servers that are unavailable and of threads that are closed.
        self._held: set[int] = set()
        # Games to look at once their shard is online, with that shard.
        self._asleep: dict[int, int] = {}
        # Where each live game is, of those that have been loaded.
        self._addresses: dict[int, Address] = {}
        self._waking = False
        self._ringing: set[int] = set()
        self._trouble: dict[int, _Trouble] = {}

    @property
    def live_games(self) -> int:
        return len(self._addresses.keys() | self._asleep.keys())

    def watch(self, table: Table) -> None:
        if table.live:
            self._addresses[table.id] = table.address
        else:
            self._addresses.pop(table.id, None)
        if table.id in self._trouble:
            return  # Its next try is set.
        if table.live:
            self._ring_by(timing.due(table), table.id)
        else:
            self._scheduler.cancel(self._ring, table.id)

    def interrupt(self, game_id: int) -> None:
        """The database failed it."""
        self._display.doubt(game_id)
        now = self._scheduler.now()
        self._trouble[game_id] = _Trouble(now, retry_at=now + STORAGE_RETRY_SECONDS)
        self._ring_by(now + STORAGE_RETRY_SECONDS, game_id)

    async def recover(self) -> None:
        """Note the games that another process left to this one. Each is loaded when needed."""
        for game_id, place in sorted((await games.live_or_unseen(self._db)).items()):
            if self._config.serves(place.guild_id) and game_id not in self._addresses:
                self._asleep[game_id] = self._config.shard_of(place.guild_id)
        self._wake()

    @property
    def all_online(self) -> bool:
        return not self._offline_since

    def went_offline(self, shard: int) -> None:
        self._offline_since.setdefault(shard, self._scheduler.now())

    def came_online(self, shard: int) -> None:
        now = self._scheduler.now()
        if now - self._offline_since.pop(shard, now) > BLIP_SECONDS:
            for game_id, address in self._addresses.items():
                if self._shard(address) == shard:
                    self._put_to_sleep(game_id, address)
        self._wake()

    def hold(self, server_or_thread_id: int) -> None:
        self._held.add(server_or_thread_id)

    def release(self, server_or_thread_id: int) -> bool:
        """Whether it was held."""
        if server_or_thread_id not in self._held:
            return False
        for game_id, address in self._addresses.items():
            if server_or_thread_id in (address.place.id, address.channel_id):
                self._trouble.pop(game_id, None)
                self._put_to_sleep(game_id, address)
        self._held.remove(server_or_thread_id)
        self._wake()
        return True

    async def channel_deleted(self, game_id: int) -> None:
        await self._give_up(game_id, draw=False)

    def _shard(self, address: Address) -> int:
        return self._config.shard_of(address.place.guild_id)

    def _is_held(self, table: Table) -> bool:
        return not self._held.isdisjoint((table.address.place.id, table.address.channel_id))

    def _put_to_sleep(self, game_id: int, address: Address) -> None:
        self._display.doubt(game_id)
        self._asleep[game_id] = self._shard(address)

    def _wake(self) -> None:
        if self._asleep and not self._waking:
            self._waking = True
            self._scheduler.start(self._wake_in_turn())

    async def _wake_in_turn(self) -> None:
        """Newest first, and no faster than they can be drawn."""
        while ready := [g for g, shard in self._asleep.items() if shard not in self._offline_since]:
            while ready:
                for game_id in ready[-WAKES_AT_ONCE:]:
                    if self._asleep.pop(game_id, None) is not None:
                        self._scheduler.start(self._ring(game_id))
                del ready[-WAKES_AT_ONCE:]
                await self._scheduler.sleep(WAKES_AT_ONCE / WAKES_PER_SECOND)
                while self._pace.busy:
                    await self._scheduler.sleep(0.05)
        self._waking = False

    def _ring_by(self, when: float, game_id: int) -> None:
        self._scheduler.by(when, self._ring, game_id)

    def _drawn(self, table: Table) -> None:
        self._trouble.pop(table.id, None)
        if not table.live:
            self._asleep.pop(table.id, None)
        self.watch(table)

    def _not_drawn(self, game_id: int, error: Exception) -> None:
        if isinstance(error, StorageError):
            self.interrupt(game_id)
            return
        if isinstance(error, NoSuchGame):
            self.forget(game_id)
            return
        longest = REFUSAL_RETRY_SECONDS if failures.is_refusal(error) else OUTAGE_RETRY_SECONDS
        trouble = self._out_of_reach(game_id, longest, failures.code(error) in failures.GONE)
        if trouble.tries == 1:
            log.warning("Game %d could not be drawn yet: %s", game_id, failures.reason(error))

    def _out_of_reach(self, game_id: int, longest: float, channel_gone: bool = False) -> _Trouble:
        now = self._scheduler.now()
        since, tries, _, _ = self._trouble.get(game_id, _Trouble(now))
        retry_at = min(now + min(2**tries, longest), max(now + 1, since + OUT_OF_REACH_SECONDS))
        self._trouble[game_id] = _Trouble(since, tries + 1, retry_at, channel_gone)
        self._ring_by(retry_at, game_id)
        return self._trouble[game_id]

    async def _ring(self, game_id: int) -> None:
        if game_id in self._ringing:
            self._ring_by(self._scheduler.now() + 1, game_id)
            return
        self._ringing.add(game_id)
        try:
            try:
                await self._attend_to(await self._tables.get(game_id))
            except (NoSuchGame, StorageError):
                raise
            except Exception:
                log.exception("Game %d cannot go on and is closed", game_id)
                await self._give_up(game_id)
        except NoSuchGame:
            self.forget(game_id)
        except StorageError as error:
            log.warning("Game %d waits for the database: %s", game_id, error)
            self.interrupt(game_id)
        finally:
            self._ringing.remove(game_id)

    async def _attend_to(self, table: Table) -> None:
        now, trouble = self._scheduler.now(), self._trouble.get(table.id)
        if self._shard(table.address) in self._offline_since:
            self._trouble.pop(table.id, None)
            self._put_to_sleep(table.id, table.address)
        elif trouble and now < trouble.retry_at - waiting.EARLY_SECONDS:
            self._ring_by(trouble.retry_at, table.id)
        elif trouble and (trouble.channel_gone or now - trouble.since >= OUT_OF_REACH_SECONDS):
            log.info("Game %d stayed out of reach and ends", table.id)
            await self._give_up(table.id, draw=not trouble.channel_gone)
        elif self._is_held(table):
            self._display.doubt(table.id)
            self._out_of_reach(table.id, REFUSAL_RETRY_SECONDS)
        else:
            await self._run_clock(table, now)

    async def _run_clock(self, table: Table, now: float) -> None:
        display = self._display
        if not display.is_seen(table):
            await display.show(table.id)
        elif waiting.is_due(table, now):
            if waiting.would_cost_a_turn(table):
                await display.look_for(table)
            if self._may_run(table):
                await self._tables.apply(table.id, None, self._time_up)
                await display.show(table.id)
        if (table := await self._tables.get(table.id)).live:
            # If it is unseen, another request is still drawing it. Look again in a moment.
            soonest = 0 if display.is_seen(table) else self._scheduler.now() + 1
            if table.id not in self._trouble:
                self._ring_by(max(timing.due(table), soonest), table.id)

    def _may_run(self, table: Table) -> bool:
        online = self._shard(table.address) not in self._offline_since
        return online and self._display.is_seen(table) and not self._is_held(table)

    def _time_up(self, table: Table, now: float) -> Table:
        """Decided under the table's lock, on a wait that is still the one that was seen."""
        return waiting.time_up(table, now) if self._may_run(table) else table

    async def _give_up(self, game_id: int, *, draw: bool = True) -> None:
        """End a game properly if it will let us, and free its channel either way."""
        try:
            await self._tables.apply(game_id, None, seating.close, "abandoned", "unreachable")
            if draw:
                await self._display.show(game_id)
        except StorageError:
            raise
        except Exception as error:
            log.warning("Game %d could not be ended properly: %r", game_id, error)
        await self._tables.put_away(game_id)
        self.forget(game_id)

    def forget(self, game_id: int) -> None:
        self._addresses.pop(game_id, None)
        self._trouble.pop(game_id, None)
        self._asleep.pop(game_id, None)
        self._display.forget(game_id)
        self._scheduler.cancel(self._ring, game_id)
