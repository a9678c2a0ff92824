"""Every table's loop, and telling them when players could not press."""

import asyncio
import logging
from collections.abc import Sequence

from bot.delivery.gateway import Gateway, Reach
from bot.delivery.hooks import DeliveryHooks
from bot.delivery.reminders import Reminders
from bot.delivery.renderer import Renderer
from bot.delivery.routes import Routes
from bot.delivery.scheduler import Scheduler
from bot.delivery.sender import Sender
from bot.delivery.table_loop import TableLoop
from bot.delivery.writer import Writer
from bot.store import games
from bot.store.database import Database
from bot.store.table_store import TableStore
from bot.tables import deadlines
from bot.tables.gathering import Gathering
from bot.tables.place import Address, Audience

log = logging.getLogger(__name__)

# Discord makes every bot reconnect now and then, and replays the presses of such a moment.
BLIP_SECONDS = 3
PULSE_SECONDS = 0.5
# A press on a table that is waking waits behind these for the bot's own token, 25 ms for each.
WAKES_AT_ONCE = 12


class Supervisor:
    def __init__(
        self,
        audience: Audience,
        db: Database,
        tables: TableStore,
        scheduler: Scheduler,
        renderer: Renderer,
        routes: Routes,
        features: Sequence[DeliveryHooks],
    ) -> None:
        self._audience, self.db, self.tables, self.features = audience, db, tables, features
        self.scheduler, self.renderer, self.routes = scheduler, renderer, routes
        self.reach = Reach(audience)
        self.gateway = Gateway(routes.client, scheduler, self._went_silent, self.came_online)
        self.connection_changed = asyncio.Event()
        self._reminders = Reminders(tables, scheduler, renderer, routes)
        # For each game that is unfinished, or whose ending is still to be shown.
        self._loops: dict[int, TableLoop] = {}
        # Those waiting for their turn to be woken. The last goes first.
        self._asleep: dict[int, TableLoop] = {}
        self._waking: set[asyncio.Task[None]] = set()

    @property
    def live_games(self) -> int:
        return len(self._loops)

    @property
    def all_online(self) -> bool:
        return not self.reach.offline_since

    def loop_of(self, table: Gathering) -> TableLoop:
        """A game that another process opened is ours to keep from now on."""
        if (loop := self._loops.get(table.id)) is None:
            loop = self._add(table.id, table.address)
            loop.ring_by(deadlines.due(table))
        return loop

    def show(self, game_id: int) -> None:
        """Draw it soon, if it is one of this process's."""
        if loop := self._loops.get(game_id):
            loop.show()

    def take_on(self, table: Gathering) -> None:
        """Draw it soon, whoever's it was."""
        self.loop_of(table).show()

    def wake(self, game_id: int) -> None:
        if loop := self._loops.get(game_id):
            loop.wake()

    def has_loop(self, game_id: int) -> bool:
        return game_id in self._loops

    def channels_in_use(self) -> set[int]:
        return {loop.address.channel_id for loop in self._loops.values()}

    async def recover(self) -> None:
        """Take on the games that another process left. Each is loaded when it is woken."""
        found = sorted((await games.live_or_unseen(self.db)).items())
        self._wake_in_turn(
            [
                self._add(game_id, address)
                for game_id, address in found
                if self._audience.serves(address.place.guild_id) and game_id not in self._loops
            ]
        )

    def went_offline(self, shard: int) -> None:
        self.reach.offline_since.setdefault(shard, self.gateway.closed(shard))
        self.connection_changed.set()

    def _went_silent(self, shard: int) -> None:
        """Nobody knows since when, so it is never a blip."""
        self.reach.offline_since[shard] = 0.0
        self.connection_changed.set()

    def came_online(self, shard: int) -> None:
        now = self.scheduler.now()
        blip = now - self.reach.offline_since.pop(shard, now) <= BLIP_SECONDS
        here = (loop for loop in self._loops.values() if self.reach.shard(loop.address) == shard)
        self._wake_in_turn([loop for loop in here if not blip or loop.seen_wait is None])
        self.connection_changed.set()

    async def watch_for_freezes(self) -> None:
        """While the process or its machine stands still, presses expire unanswered."""
        while True:
            before = self.scheduler.now()
            await self.scheduler.sleep(PULSE_SECONDS)
            if (lost := self.scheduler.now() - before) > BLIP_SECONDS:
                log.warning("The bot stood still for %.0f s, so every turn begins again", lost)
                self._wake_in_turn(list(self._loops.values()))

    def hold_server(self, guild_id: int) -> None:
        self.reach.held.add(guild_id)

    def hold_thread(self, thread_id: int) -> None:
        if self._at(thread_id):
            self.reach.held.add(thread_id)

    def release(self, server_or_thread_id: int) -> None:
        if server_or_thread_id in self.reach.held:
            self.reach.held.remove(server_or_thread_id)
            self._wake_in_turn(self._at(server_or_thread_id))

    def channel_deleted(self, channel_id: int) -> None:
        for loop in self._loops.values():
            if loop.address.channel_id == channel_id:
                loop.lose_channel()

    def _at(self, place_or_channel_id: int) -> list[TableLoop]:
        loops = self._loops.values()
        return [
            loop
            for loop in loops
            if place_or_channel_id in (loop.address.place.id, loop.address.channel_id)
        ]

    def _add(self, game_id: int, address: Address) -> TableLoop:
        sender = Sender(self.tables, self.renderer, self.routes.now)
        writer = Writer(self.tables, self.renderer, self.routes, sender)
        shared = self.tables, self.scheduler, self.reach, self.gateway, self._reminders
        self._loops[game_id] = TableLoop(
            game_id, address, writer, *shared, self.features, self._remove
        )
        return self._loops[game_id]

    def _remove(self, loop: TableLoop) -> None:
        self._loops.pop(loop.game_id, None)
        if not (loop.address.channel_id in self.reach.held and self._at(loop.address.channel_id)):
            self.reach.held.discard(loop.address.channel_id)
        for feature in self.features:
            feature.on_loop_finished(loop.game_id)

    def _wake_in_turn(self, loops: list[TableLoop]) -> None:
        """Their clocks stop now, and begin again as each is drawn."""
        for loop in loops:
            loop.doubt()
        online = (loop for loop in loops if self.reach.is_online(loop.address))
        # Behind those that wait already, or each further delay would pass those over again.
        newcomers = {loop.game_id: loop for loop in online if loop.game_id not in self._asleep}
        self._asleep = newcomers | self._asleep
        self._wake_some()

    def _wake_some(self) -> None:
        """A few at a time, and so no faster than Discord and this machine can draw them."""
        while self._asleep and len(self._waking) < WAKES_AT_ONCE:
            _, loop = self._asleep.popitem()
            self._waking.add(waking := loop.wake())
            waking.add_done_callback(self._has_woken)

    def _has_woken(self, waking: asyncio.Task[None]) -> None:
        self._waking.remove(waking)
        if not waking.cancelled():
            self._wake_some()
