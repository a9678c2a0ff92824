"""Registering `/bridge` with Discord, whose limit on that is soon reached by a few restarts."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.http import Route

from bot.commands.group import Descriptions
from bot.delivery.failures import FAILURES, is_refusal, reason
from bot.delivery.scheduler import Scheduler
from bot.tables.place import Audience

log = logging.getLogger(__name__)
Tree = app_commands.CommandTree[Any]

SERVERS_ONLY = (
    "/bridge works in servers only. To play in any chat, tick User Install on the "
    "Installation page of Discord's Developer Portal, and restart."
)
HELD_UP = (
    "Registering /bridge has probably met Discord's limit, so a change may take some minutes to "
    "show. Games go on meanwhile. There is no need to restart."
)
SLOW_SECONDS, RETRY_SECONDS = 5, 60
# The type of the command that the portal makes for an app with Activities. A sync must keep it.
_ENTRY_POINT = 4
_INVALID_FORM = 50035

# What we say of a command, an option or a choice. Discord's copy has more, such as ids.
_FIELDS = (
    *("type", "name", "name_localizations", "description", "description_localizations"),
    *("options", "choices", "value", "required", "autocomplete", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length", "nsfw"),
)
_GLOBAL_FIELDS = ("contexts", "integration_types")


class Registration:
    def __init__(
        self, tree: Tree, bridge: app_commands.Group, audience: Audience, scheduler: Scheduler
    ) -> None:
        self._tree, self._bridge = tree, bridge
        self._audience, self._scheduler = audience, scheduler
        self._guild = discord.Object(audience.dev_guild_id) if audience.dev_guild_id else None
        self._turn = asyncio.Lock()
        self.settled = asyncio.Event()
        tree.add_command(bridge, guild=self._guild, override=True)

    def start(self) -> None:
        """Of several processes, the one with shard 0, or with DEV_GUILD_ID's, does it for all."""
        if self._audience.serves(self._audience.dev_guild_id):
            self._scheduler.start(self._register())
        else:
            self.settled.set()

    async def _register(self) -> None:
        async with self._turn:
            warning = asyncio.get_running_loop().call_later(SLOW_SECONDS, log.warning, HELD_UP)
            try:
                await self._update()
            except FAILURES as error:
                remedy = "Run `bridge-bot doctor`."
                if not is_refusal(error):
                    remedy = "It will be asked again in a minute."
                    self._scheduler.by(self._scheduler.now() + RETRY_SECONDS, self._register)
                elif self._guild and isinstance(error, discord.Forbidden | discord.NotFound):
                    remedy = "Invite the bot to the server in DEV_GUILD_ID, or check that id."
                log.warning("Discord did not take the commands (%s). %s", reason(error), remedy)
            else:
                self.settled.set()
            finally:
                warning.cancel()

    async def _update(self) -> None:
        """The portal may have User Install off without saying so, and then refuses the form."""
        if self._guild or lacks_user_install(self._tree.client):
            confine_to_servers(self._bridge, self._guild)
        try:
            changed = await self._sync_if_changed()
        except discord.HTTPException as error:
            if error.code != _INVALID_FORM or not self._for_accounts:
                raise
            confine_to_servers(self._bridge, None)
            changed = await self._sync_if_changed()
        if not (self._guild or self._for_accounts):
            log.warning(SERVERS_ONLY)
        log.info("/bridge is registered" if changed else "/bridge is registered, and unchanged")

    @property
    def _for_accounts(self) -> bool:
        return bool(self._bridge.allowed_installs and self._bridge.allowed_installs.user)

    async def _sync_if_changed(self) -> bool:
        tree, guild = self._tree, self._guild
        found = await registered_commands(tree.client, guild)
        kept = [each for each in found.values() if each.get("type") == _ENTRY_POINT]
        wanted = [await command_payload(tree, each) for each in tree.get_commands(guild=guild)]
        unchanged = [each for each in wanted if is_same(each, found.get(each["name"], {}), guild)]
        if len(unchanged) == len(wanted) == len(found) - len(kept):
            return False
        log.info("Registering /bridge")
        # `tree.sync` would leave out the entry point.
        await tree.client.http.request(_route("PUT", tree.client, guild), json=wanted + kept)
        return True


def lacks_user_install(client: discord.Client) -> bool:
    app = client.application
    return bool(app and app.guild_integration_config and not app.user_integration_config)


def confine_to_servers(bridge: app_commands.Group, guild: discord.Object | None) -> None:
    bridge.allowed_installs = app_commands.AppInstallationType(guild=True)
    bridge.allowed_contexts = app_commands.AppCommandContext(guild=True, dm_channel=guild is None)


async def command_payload(tree: Tree, command: Any) -> dict[str, Any]:
    payload: dict[str, Any] = await command.get_translated_payload(tree, Descriptions())
    return payload


async def registered_commands(
    client: discord.Client, guild: discord.Object | None
) -> dict[str, Any]:
    """By name. `fetch_commands` leaves out the translations, and misreads the install types."""
    route = _route("GET", client, guild)
    found = await client.http.request(route, params={"with_localizations": "true"})
    return {command["name"]: command for command in found}


def _route(method: str, client: discord.Client, guild: discord.Object | None) -> Route:
    scope = f"/guilds/{guild.id}" if guild else ""
    return Route(method, f"/applications/{client.application_id}{scope}/commands")


def is_same(wanted: dict[str, Any], found: dict[str, Any], guild: discord.Object | None) -> bool:
    """Where we leave the contexts of a command open, Discord fills them in."""
    places = () if guild else (field for field in _GLOBAL_FIELDS if wanted.get(field))
    same_places = all(set(wanted[field]) == set(found.get(field) or ()) for field in places)
    return same_places and _outline(wanted) == _outline(found)


def _outline(part: dict[str, Any]) -> dict[str, Any]:
    """Discord leaves out what is false or empty."""
    given = {field: part.get(field) for field in _FIELDS}
    for field in ("options", "choices"):
        given[field] = list(map(_outline, given[field] or ()))
    return {field: value for field, value in given.items() if value or type(value) is int}
