"""Running the bot on Discord until it is told to stop."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress
from dataclasses import replace

from bot.client import BridgeBot, create_bot
from bot.errors import SetupError
from bot.ops import network
from bot.ops.backup import Backups, back_up_daily
from bot.ops.config import Config, load_config
from bot.ops.databases import open_database, storage_warnings
from bot.ops.duplicates import Duplicates
from bot.ops.health import Health, beat
from bot.ops.logs import logging_at
from bot.ops.token_prompt import ask_for_token
from bot.rules.cards import ALL_CARDS
from bot.store.database import StorageError
from bot.ui.pictures import diamond, line

log = logging.getLogger(__name__)

CLOSING_SECONDS = 1.2


def run() -> None:
    config = load_config()
    with logging_at(config.log_level):
        if config.token is None:
            config = replace(config, token=ask_for_token(config))
        for warning in storage_warnings(config):
            log.warning(warning)
        asyncio.run(_serve(config))


def cancel_when_told_to_stop() -> None:
    """Have SIGINT and SIGTERM cancel the current task, once."""
    main = asyncio.current_task()
    assert main
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl+C cancels this task anyway.
            asyncio.get_running_loop().add_signal_handler(
                number, lambda: main.cancelling() or main.cancel()
            )


async def _serve(config: Config) -> None:
    cancel_when_told_to_stop()
    with suppress(asyncio.CancelledError):
        proxy = network.proxy_to_discord(config)
        async with open_database(config) as db:
            bot = create_bot(config, db, cogs_dir=config.cogs_dir, proxy=proxy)
            gc.freeze()  # What is loaded by now stays, and need not lengthen every collection.
            gc.set_threshold(4000, 2)  # At the usual 700, most presses wait for a collection.
            try:
                bot.app.scheduler.start(_keep_up(bot, config))
                await _connect(bot, config.token or "")
            finally:
                # Every move is on disk already, so a slow goodbye is not worth waiting for.
                await asyncio.wait([asyncio.create_task(bot.close())], timeout=CLOSING_SECONDS)


async def _keep_up(bot: BridgeBot, config: Config) -> None:
    """Start what runs beside the games. Closing the bot ends it all."""
    start = bot.app.scheduler.start
    health = Health(bot, config)
    start(health.watch())
    start(bot.app.supervisor.watch_for_freezes())
    await bot.wait_until_ready()
    if config.heartbeat_url:
        start(beat(config.heartbeat_url, health, config.proxy))
    if config.backup_keep and not config.database_url:
        start(back_up_daily(Backups.of(config)))
    duplicates = Duplicates(bot, bot.tree, config)
    bot.add_listener(duplicates.on_app_command_completion)
    await bot.registration.settled.wait()
    await duplicates.clear()


async def _draw_ahead() -> None:
    """Each card and length is painted on first use, which no player should have to wait for."""
    diamond.draw(diamond.DiamondScene(active=0))
    for number, card in enumerate(ALL_CARDS):
        line.draw(line.LineScene(to_go=1 + number % 16, turned=(card, card), added=number % 5))
        await asyncio.sleep(0.005)


async def _connect(bot: BridgeBot, token: str) -> None:
    # While discord.py waits for the last server to arrive, it has nothing else to do.
    bot.add_listener(_draw_ahead, "on_connect")
    try:
        with network.explaining_discord_errors(bot.http.proxy):
            await bot.start(token)
    except StorageError as error:
        raise SetupError(f"Cannot read the database: {error}. Run `bridge-bot doctor`.") from None
    except AttributeError as error:
        # discord.py tries to resume a session that it never had when its first connection fails.
        if bot.ws is None and error.name == "sequence":
            raise network.unreachable("the gateway does not answer", bot.http.proxy) from None
        raise
