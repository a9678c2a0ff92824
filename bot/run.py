"""Running the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from getpass import getpass

import aiohttp
import discord

from bot import envfile
from bot.client import BridgeBot, create_bot
from bot.config import Config, clean_token, load_config
from bot.delivery.failures import reason
from bot.errors import SetupError
from bot.storage import open_database
from bot.storage.database import StorageError

log = logging.getLogger(__name__)

TOKEN_HELP = """\
The bot needs a Discord token. To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Set it as DISCORD_TOKEN, in the environment or in a file named .env in this folder."""
HEROKU_WARNING = (
    "Heroku wipes this disk at every restart, so all games and stats will be lost. "
    "Add Heroku Postgres, which sets DATABASE_URL."
)
CLOSING_SECONDS = 1.2


def run() -> None:
    config = load_config()
    if config.token is None:
        config = replace(config, token=_ask_for_token())
    set_up_logging(config.log_level)
    if config.on_heroku and not config.database_url:
        log.warning(HEROKU_WARNING)
    asyncio.run(_serve(config))


def set_up_logging(level: str) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(_without_reconnect_traceback)
    # The libraries' debug lines hold interaction tokens and stored values, so they stop at INFO.
    libraries = logging.INFO if level == "DEBUG" else max(logging.WARNING, getattr(logging, level))
    line = "%(asctime)s %(levelname)s %(name)s: %(message)s"
    logging.basicConfig(handlers=[handler], level=libraries, format=line)
    logging.getLogger("bot").setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


@contextmanager
def explaining_discord_errors() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(
            "Discord rejected DISCORD_TOKEN. Press Reset Token on the Bot page at "
            "https://discord.com/developers/applications and put the new one in .env."
        ) from None
    except discord.ConnectionClosed as closed:
        remedy = {4004: "Check DISCORD_TOKEN.", 4010: "Check SHARD_IDS.", 4011: "Set SHARD_COUNT."}
        raise SetupError(
            f"Discord closed the connection with code {closed.code}. "
            + remedy.get(closed.code, "Start the bot again.")
        ) from None
    except (OSError, aiohttp.ClientError, discord.HTTPException, discord.GatewayNotFound) as error:
        raise _unreachable(reason(error)) from None


def _unreachable(why: str) -> SetupError:
    return SetupError(f"Cannot reach Discord ({why}). Check the network, then try again.")


def _without_reconnect_traceback(record: logging.LogRecord) -> bool:
    if str(record.msg).startswith(("Attempting a reconnect", "Failed to connect")):
        record.exc_info, record.levelname = None, "WARNING"
    return True


def _ask_for_token() -> str:
    if not (sys.stdin and sys.stdin.isatty()):
        raise SetupError(TOKEN_HELP)
    print(TOKEN_HELP)
    try:
        pasted = getpass("Or paste it here (it stays hidden) and I will save it: ")
    except EOFError:
        pasted = ""
    if not pasted.strip():
        raise SetupError("No token was given, so nothing was saved.")
    token = clean_token(pasted)
    envfile.save_token(token)
    print(f"Saved in {envfile.ENV_FILE}.")
    return token


async def _serve(config: Config) -> None:
    main = asyncio.current_task()
    assert main
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task anyway.
            asyncio.get_running_loop().add_signal_handler(
                number, lambda: main.cancelling() or main.cancel()
            )
    with suppress(asyncio.CancelledError):
        async with open_database(config) as db:
            bot = create_bot(config, db)
            gc.freeze()  # What is loaded by now stays, and need not lengthen every collection.
            try:
                await _connect(bot)
            finally:
                # Every move is on disk already, so a slow goodbye is not worth waiting for.
                await asyncio.wait([asyncio.create_task(bot.close())], timeout=CLOSING_SECONDS)


async def _connect(bot: BridgeBot) -> None:
    try:
        with explaining_discord_errors():
            await bot.start(bot.config.token or "")
    except StorageError as error:
        raise SetupError(f"Cannot read the database: {error}. Run `bridge-bot doctor`.") from None
    except AttributeError as error:
        # discord.py tries to resume a session that it never had when its first connection fails.
        if bot.ws is None and error.name == "sequence":
            raise _unreachable("the gateway does not answer") from None
        raise
