"""What an operator types."""

import sys

from tests.support.standin.process import eventually

BOT = sys.executable, "-m", "bot"


async def typed(stage, *words, before=(), ahead=0, **settings):
    """The exit status and the output of a command, whose clock may be some seconds ahead."""
    process = await stage.launch((*before, *BOT, *words), **settings)
    process.step_clock(ahead)
    return await process.exit_status(), process.log


async def status_once(stage, words, **settings):
    """The bot renews its report a moment after a change."""

    async def saying_so():
        code, output = await typed(stage, "status", DISCORD_TOKEN="", **settings)
        return words in output and (code, output)

    return await eventually(saying_so)
