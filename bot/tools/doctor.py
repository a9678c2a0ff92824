"""`bridge-bot doctor`: check each thing that the bot needs, and say how to mend it."""

import asyncio
from argparse import Namespace
from collections.abc import Awaitable
from typing import Any

import discord

from bot.cog import bridge_command, discover
from bot.commands.installing import install_links
from bot.config import Config, load_config
from bot.errors import SetupError
from bot.run import HEROKU_WARNING, TOKEN_HELP, explaining_discord_errors, set_up_logging
from bot.storage import check_database


def main(args: Namespace) -> None:
    set_up_logging("ERROR")
    if not asyncio.run(_examine()):
        raise SetupError("Mend what failed, then run `bridge-bot doctor` again.")


async def _examine() -> bool:
    try:
        config = load_config()
    except SetupError as error:
        print(f"FAIL  Settings: {error}")
        return False
    print("ok    Settings")
    stored = await _report("Database", _database(config))
    async with discord.Client(intents=discord.Intents.none()) as client:
        if not await _report("Token", _token(config, client)):
            return False
        synced = await _report("Commands", _commands(config, client))
        print(*install_links(client.application_id or 0), sep="\n")
    return stored and synced


async def _report(name: str, check: Awaitable[str]) -> bool:
    try:
        with explaining_discord_errors():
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


async def _token(config: Config, client: discord.Client) -> str:
    if config.token is None:
        raise SetupError(TOKEN_HELP)
    await client.login(config.token)
    if client.application and client.application.interactions_endpoint_url:
        raise SetupError(
            "The app has an Interactions Endpoint URL, so no press would reach the bot. "
            "Clear it on the General Information page of Discord's Developer Portal."
        )
    return f"logs in as {str(client.user)!r}"


async def _commands(config: Config, client: discord.Client) -> str:
    tree = discord.app_commands.CommandTree(client)
    guild = discord.Object(config.dev_guild_id) if config.dev_guild_id else None
    try:
        synced = {command.name: command for command in await tree.fetch_commands(guild=guild)}
    except (discord.Forbidden, discord.NotFound):
        raise SetupError("The bot is not in the server in DEV_GUILD_ID. Invite it.") from None
    wanted = bridge_command(discover(), config)
    found = synced.get(wanted.name)
    if found is None:
        raise SetupError("/bridge is not registered yet. Start the bot, which registers it.")
    if _outline(found.to_dict()) != _outline(wanted.to_dict(tree)) or found.nsfw != wanted.nsfw:
        raise SetupError("Discord has an older /bridge. Restart the bot, which updates it.")
    return "/bridge is up to date"


def _outline(command: Any) -> object:
    choices = [choice["value"] for choice in command.get("choices") or ()]
    return command["name"], choices, [_outline(option) for option in command.get("options") or ()]
