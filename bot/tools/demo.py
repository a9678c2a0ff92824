"""`bridge-bot demo`: the real bot on a simulated Discord, in the browser."""

import asyncio
import signal
from argparse import Namespace
from importlib.util import find_spec

from bot.errors import SetupError
from bot.run import set_up_logging


def main(args: Namespace) -> None:
    if not (find_spec("simcord") and find_spec("markdown_it")):
        raise SetupError('The demo needs an extra. In the project\'s folder: pip install ".[demo]"')
    from bot.tools.demo_server import serve_demo

    set_up_logging("WARNING")
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    asyncio.run(serve_demo(open_browser=not args.no_browser))
