"""What an operator types."""

import asyncio
import sys

BOT = sys.executable, "-m", "bot"


async def typed(stage, *words, before=(), ahead=0, **settings):
    """The exit status and the output of a command, whose clock may be some seconds ahead."""
    process = await stage.launch((*before, *BOT, *words), **settings)
    process.step_clock(ahead)
    return await process.exit_status(), process.log


async def status_once(stage, words, **settings):
    """The bot renews its report a moment after a change."""
    async with asyncio.timeout(60):
        while True:
            code, output = await typed(stage, "status", DISCORD_TOKEN="", **settings)
            if words in output:
                return code, output
