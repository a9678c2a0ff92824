"""The Discord client: it wires the core together, plugs the features in and hears the gateway."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.check.feature import Checks
from bot.cog_loader import Cogs, load_cogs
from bot.commands import editing_cards, opening, pages, personal, place_settings, play
from bot.commands.app import App, Feature
from bot.commands.buttons import on_interaction
from bot.commands.context import admit, apologise
from bot.commands.group import Descriptions, Handler, bridge_group
from bot.commands.installing import install_links, say_hello
from bot.commands.registration import Registration
from bot.cups.feature import Cups
from bot.delivery.pace import Pace
from bot.delivery.renderer import Renderer
from bot.delivery.reply import NO_PINGS, Reply, Tokens
from bot.delivery.routes import Routes
from bot.delivery.scheduler import Scheduler, Sleep
from bot.delivery.supervisor import Supervisor
from bot.delivery.table_loop import STORAGE_RETRY_SECONDS
from bot.party.feature import Parties
from bot.stats.feature import Stats
from bot.store.database import Database, StorageError
from bot.store.places import Retention
from bot.store.table_store import TableStore
from bot.tables.place import Audience

log = logging.getLogger(__name__)

FEATURES: tuple[type[Feature], ...] = (Cups, Parties, Stats, Checks)
_COMMANDS: tuple[Handler, ...] = (
    *(opening.start, play.join, play.leave, play.flip, play.table, play.skip, play.kick, play.stop),
    *(pages.rules, personal.me, personal.forget, place_settings.settings, editing_cards.cards),
)
FINISHING_SECONDS = 0.7
# Each shard is read by a task of its own, and only that task's first events name the shard.
_shard_being_read: ContextVar[int | None] = ContextVar("shard_being_read", default=None)


def bridge_command(cogs: Cogs, audience: Audience) -> app_commands.Group:
    built_in = [*_COMMANDS, *(handler for feature in FEATURES for handler in feature.commands)]
    restricted = audience.age_restricted
    return bridge_group(cogs.variants, built_in, cogs.subcommands, age_restricted=restricted)


def secret_seed() -> str:
    return secrets.token_hex(32)


class _Tree(app_commands.CommandTree[Any]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        is_command = interaction.type is discord.InteractionType.application_command
        return not is_command or await admit(interaction)

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError
    ) -> None:
        """Reached only before a handler runs, as with a command that has since changed."""
        await apologise(Reply(interaction, 0, Tokens()), error)


class BridgeBot(commands.Bot):
    def __init__(
        self,
        audience: Audience,
        db: Database,
        *,
        cogs_dir: Path | None = None,
        sleep: Sleep = asyncio.sleep,
        new_seed: Callable[[], str] = secret_seed,
        **options: Any,
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=NO_PINGS,
            max_messages=None,
            guild_ready_timeout=0.5,
            enable_debug_events=True,  # For `socket_raw_receive`, which has the heartbeats too.
            **options,
        )
        self.audience = audience
        self.add_listener(on_interaction)
        self._variant_cogs = load_cogs(cogs_dir)
        for warning in self._variant_cogs.warnings:
            log.warning("%s", warning)
        variants, layouts = self._variant_cogs.variants, self._variant_cogs.layouts
        scheduler = Scheduler(sleep)
        share = len(audience.shard_ids) / (audience.shard_count or 1) if audience.shard_ids else 1
        routes = Routes(self, Pace(scheduler, share), scheduler.now)
        features: list[Feature] = []
        tables = TableStore(audience, db, variants, scheduler.now, features)
        renderer = Renderer(tables, scheduler, variants, layouts, features)
        supervisor = Supervisor(audience, db, tables, scheduler, renderer, routes, features)
        self.app: App = App(
            db, scheduler, tables, renderer, supervisor, variants, layouts, new_seed, features
        )
        features += [feature(self.app) for feature in FEATURES]
        self._retention = Retention(audience, db, scheduler.now)
        self.bridge = bridge_command(self._variant_cogs, audience)
        self.registration = Registration(self.tree, self.bridge, audience, scheduler)
        self._closing = False

    @property
    def connected(self) -> bool:
        return self.app.supervisor.all_online

    @property
    def live_games(self) -> int:
        return self.app.supervisor.live_games

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if self._closing:  # discord.py leaves its `ready` pending, and would fail to send it.
            return
        if event in ("shard_connect", "shard_resumed"):
            _shard_being_read.set(args[0])
        elif event == "socket_raw_receive":
            shard = _shard_being_read.get() if self.audience.shard_count else 0
            if shard is not None:
                self.app.supervisor.gateway.heard(shard)
        super().dispatch(event, *args, **kwargs)

    async def setup_hook(self) -> None:
        for cog in self._variant_cogs.loaded:
            try:
                await self.add_cog(cog, override=True)  # A copied cog may keep its class's name.
            except Exception:
                log.warning("The `cog_load` of %s failed", cog.variant.key, exc_info=True)
        await self.tree.set_translator(Descriptions())
        await self.app.supervisor.recover()
        for line in install_links(self.application_id or 0):
            log.info(line)

    async def close(self) -> None:
        if self.app.busy:
            await asyncio.wait(self.app.busy, timeout=FINISHING_SECONDS)
        self._closing = True
        await self.app.scheduler.close()
        await super().close()

    async def on_ready(self) -> None:
        if self._closing:
            return
        log.info("Ready as %r. Servers: %d", str(self.user), len(self.guilds))
        for guild in self.guilds:
            if guild.unavailable:
                self.app.supervisor.hold_server(guild.id)
            else:
                await self.on_guild_available(guild)
        await self.on_resumed()
        self.app.scheduler.start(self._catch_up_with_database())
        if not self.registration.settled.is_set():
            self.registration.start()

    async def on_resumed(self) -> None:
        self.app.supervisor.came_online(0)

    async def on_disconnect(self) -> None:
        self.app.supervisor.went_offline(0)

    async def on_guild_unavailable(self, guild: discord.Guild) -> None:
        self.app.supervisor.hold_server(guild.id)

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Its threads may have been locked or opened while we could not hear of it."""
        for thread in guild.threads:
            if thread.locked:
                self.app.supervisor.hold_thread(thread.id)
            elif not thread.archived:
                self.app.supervisor.release(thread.id)
        self.app.supervisor.release(guild.id)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        log.info("Joined server %d. Servers: %d", guild.id, len(self.guilds))
        self.app.supervisor.release(guild.id)
        await self._retention.returned(guild.id)
        if guild.id == self.audience.dev_guild_id:
            self.registration.start()
        await say_hello(self.app, guild, age_restricted=self.audience.age_restricted)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.app.supervisor.release(guild.id)
        log.info("Left server %d. Servers: %d", guild.id, len(self.guilds))
        await self._retention.removed(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.app.supervisor.channel_deleted(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.app.supervisor.channel_deleted(event.thread_id)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """Buttons are dead in a closed thread, so its game waits for it to open again."""
        state = event.data["thread_metadata"]
        if state.get("archived") or state.get("locked"):
            self.app.supervisor.hold_thread(event.thread_id)
            return
        self.app.supervisor.release(event.thread_id)
        table = await self.app.tables.in_channel(event.thread_id, or_latest=True)
        if table and any(entry.note == "unreachable" for entry in table.state.news):
            self.app.supervisor.loop_of(table).show()  # Its ending was hidden.

    async def _catch_up_with_database(self) -> None:
        try:
            await self.app.supervisor.recover()  # In a deploy, the old process opens games too.
            await self._retention.reconcile({guild.id for guild in self.guilds})
        except StorageError as error:
            log.warning("Catching up waits for the database: %s", error)
            scheduler = self.app.scheduler
            scheduler.by(scheduler.now() + STORAGE_RETRY_SECONDS, self._catch_up_with_database)
        else:
            await self._erase_old_places()

    async def _erase_old_places(self) -> None:
        self.app.scheduler.by(await self._retention.sweep(), self._erase_old_places)


class ShardedBridgeBot(BridgeBot, discord.AutoShardedClient):
    """The same bot on some of Discord's shards, each of which comes and goes by itself."""

    async def on_resumed(self) -> None:
        pass

    async def on_disconnect(self) -> None:
        pass

    async def on_shard_ready(self, shard: int) -> None:
        self.app.supervisor.came_online(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.app.supervisor.came_online(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.app.supervisor.went_offline(shard)


def create_bot(audience: Audience, db: Database, **options: Any) -> BridgeBot:
    if audience.shard_count is None:
        return BridgeBot(audience, db, **options)
    return ShardedBridgeBot(
        audience, db, shard_count=audience.shard_count, shard_ids=audience.shard_ids, **options
    )
