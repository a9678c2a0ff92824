"""A console whose output is paused, as by Ctrl+S or a click on Windows, holds up no game."""

import asyncio
import os
import pty
import signal
import sys
import termios
from contextlib import suppress

import pytest

from tests.support.standin import payloads
from tests.support.standin.process import environment, until

pytestmark = pytest.mark.long
WITH_A_SHORT_QUEUE = (
    "import bot.cli, bot.ops.logs as logs; logs.MOST_WAITING_LINES = 5; bot.cli.main([])"
)


async def test_games_go_on_and_the_log_says_what_it_had_no_room_for(stage):
    gateway, printed = stage.discord.gateway, bytearray()
    screen, terminal = pty.openpty()
    os.set_blocking(screen, False)

    def has_printed(words):
        with suppress(BlockingIOError):
            printed.extend(os.read(screen, 100_000))
        return words.encode() in printed

    async def join(server):
        await gateway.dispatch(
            server, "GUILD_CREATE", payloads.guild(server) | {"unavailable": None}
        )

    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", WITH_A_SHORT_QUEUE),
        cwd=stage.folder,
        env=environment(stage.discord.port, BACKUP_KEEP="0"),
        stdout=terminal,
        stderr=terminal,
    )
    try:
        await until(lambda: has_printed("/bridge is registered"))
        termios.tcflow(terminal, termios.TCOOFF)
        for server in range(101, 121):
            await join(server)
        async with asyncio.timeout(60):
            assert "🏆" in await stage.finish(await stage.deal())
        assert not has_printed("Joined")

        termios.tcflow(terminal, termios.TCOON)
        await until(lambda: has_printed("Joined server 105"))
        await join(200)
        await until(lambda: has_printed("lines before this were lost"))
        assert not has_printed("Joined server 120") and not has_printed("Traceback")
        bot.send_signal(signal.SIGTERM)
        assert await asyncio.wait_for(bot.wait(), 60) == 0
    finally:
        with suppress(ProcessLookupError):
            bot.kill()
        await bot.wait()
        os.close(screen)
        os.close(terminal)
