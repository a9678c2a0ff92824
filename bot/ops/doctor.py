"""`bridge-bot doctor`: check each thing that the bot needs, and say how to mend it."""

import asyncio
from argparse import Namespace
from collections.abc import Awaitable
from contextlib import AsyncExitStack, suppress

import discord
from discord.app_commands import CommandTree

from bot.client import bridge_command
from bot.cog_loader import Cogs, load_cogs
from bot.commands import registration
from bot.commands.installing import install_links
from bot.errors import SetupError
from bot.ops import duplicates, network, status
from bot.ops.backup import Backups
from bot.ops.config import Config, load_config
from bot.ops.databases import HEROKU_WARNING, check_database, storage_warnings
from bot.ops.logs import logging_at
from bot.ops.token_prompt import missing_token
from bot.text import catalogues


def main(args: Namespace) -> None:
    with logging_at("ERROR"):
        if not asyncio.run(_examine()):
            raise SetupError("Mend what failed, then run `bridge-bot doctor` again.")


async def _examine() -> bool:
    try:
        config = load_config()
    except SetupError as error:
        print(f"FAIL  Settings: {error}")
        return False
    print("ok    Settings")
    _note(*catalogues.load().warnings)
    cogs = load_cogs(config.cogs_dir)
    print(f"ok    Games: {', '.join(cogs.variants)}")
    _note(*cogs.warnings)
    stored = await _report("Database", _database(config))
    _note(*(warning for warning in storage_warnings(config) if warning != HEROKU_WARNING))
    backed_up = _backups_work(config)
    reached = await _examine_discord(config, cogs)
    with suppress(SetupError):
        if all(report.is_stale for report in status.read_all(config)):
            _note("The bot is not running here. Once it is, `bridge-bot status` says how it is.")
    return stored and backed_up and reached


async def _examine_discord(config: Config, cogs: Cogs) -> bool:
    async with AsyncExitStack() as stack:
        try:
            if config.token is None:
                raise SetupError(missing_token())
            client = await stack.enter_async_context(network.logged_in(config.token, config))
        except SetupError as error:
            print(f"FAIL  Token: {error}")
            return False
        if not await _report("Token", _token(client), client.http.proxy):
            return False
        synced = await _report("Commands", _commands(config, cogs, client), client.http.proxy)
        if registration.lacks_user_install(client):
            _note(registration.SERVERS_ONLY)
        print(*install_links(client.application_id or 0), sep="\n")
        return synced


def _note(*notes: str) -> None:
    for note in notes:
        print(f"note  {note}")


def _backups_work(config: Config) -> bool:
    try:
        if config.backup_keep and not config.database_url:
            Backups.of(config).check()
    except SetupError as error:
        print(f"FAIL  Backups: {error}")
        return False
    return True


async def _report(name: str, check: Awaitable[str], proxy: str | None = None) -> bool:
    try:
        with network.explaining_discord_errors(proxy):
            print(f"ok    {name}: {await check}")
    except SetupError as error:
        print(f"FAIL  {name}: {error}")
        return False
    return True


async def _database(config: Config) -> str:
    await check_database(config)
    if config.database_url:
        return "PostgreSQL"
    if config.on_heroku:
        raise SetupError(HEROKU_WARNING)
    return f"{config.database_path}" + ("" if config.database_path.exists() else " (not made yet)")


async def _token(client: discord.Client) -> str:
    if client.application and client.application.interactions_endpoint_url:
        raise SetupError(
            "The app has an Interactions Endpoint URL, so no press would reach the bot. "
            "Clear it on the General Information page of Discord's Developer Portal."
        )
    return f"logs in as {str(client.user)!r}"


async def _commands(config: Config, cogs: Cogs, client: discord.Client) -> str:
    tree = CommandTree(client)
    guild = discord.Object(config.dev_guild_id) if config.dev_guild_id else None
    try:
        found = (await registration.registered_commands(client, guild)).get("bridge")
    except (discord.Forbidden, discord.NotFound):
        raise SetupError("The bot is not in the server in DEV_GUILD_ID. Invite it.") from None
    if found is None:
        raise SetupError("/bridge is not registered yet. Start the bot, which registers it.")
    bridge = bridge_command(cogs, config)
    if guild or registration.lacks_user_install(client):
        registration.confine_to_servers(bridge, guild)
    wanted = await registration.command_payload(tree, bridge)
    if not guild and found.get("integration_types") == [0] != wanted["integration_types"]:
        raise SetupError("User Install is on, but /bridge is for servers only. Restart the bot.")
    if not registration.is_same(wanted, found, guild):
        raise SetupError("Discord has an older /bridge. Restart the bot, which updates it.")
    await _look_for_duplicates(config, client, tree)
    return "/bridge is up to date"


async def _look_for_duplicates(
    config: Config, client: discord.Client, tree: CommandTree[discord.Client]
) -> None:
    most = duplicates.MOST_SERVERS_SEARCHED
    try:
        guild_ids = [guild.id async for guild in client.fetch_guilds(limit=most + 1)]
    except discord.NotFound:
        return
    if not config.dev_guild_id:
        for guild_id in guild_ids if len(guild_ids) <= most else ():
            if await duplicates.registered_copy(tree, guild_id):
                raise SetupError(f"/bridge is listed twice in server {guild_id}. Restart the bot.")
    elif await duplicates.registered_copy(tree, None):
        if not duplicates.is_used_elsewhere(client, guild_ids, config):
            raise SetupError(
                "/bridge is listed twice. Restart the bot, which clears the global one."
            )
        _note(duplicates.LISTED_TWICE)
