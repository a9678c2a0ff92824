"""`bridge-bot demo`: the real bot on a simulated Discord, in the browser."""

import asyncio
from argparse import Namespace
from importlib.util import find_spec

from bot.errors import SetupError
from bot.ops.logs import logging_at
from bot.text.catalogues import codes


def main(args: Namespace) -> None:
    language = args.language and _known(args.language)
    if not all(map(find_spec, ("simcord", "markdown_it", "linkify_it", "regex"))):
        raise SetupError('The demo needs an extra. In the project\'s folder: pip install ".[demo]"')
    from bot.ops.demo_server import serve_demo

    with logging_at("WARNING"):
        asyncio.run(serve_demo(language, open_browser=not args.no_browser))


def _known(wanted: str) -> str:
    for code in codes():
        if code.lower() == wanted.lower().replace("-", "_"):
            return code
    raise SetupError(f"There is no language {wanted!r}. Choose one of: {', '.join(codes())}.")
