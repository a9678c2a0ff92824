"""The command line. Each subcommand is imported only when it runs.

An older Python must get as far as the refusal, so no other part is imported before that either.
"""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from bot import __version__
from bot.errors import SetupError

# discord.py 2.7 calls `asyncio.iscoroutinefunction`, which 3.16 drops.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 15)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        prog="bridge-bot",
        description="Across the Bridge for Discord. With no command, run the bot.",
    )
    top.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    add = top.add_subparsers(dest="command", metavar="COMMAND").add_parser

    demo = add("demo", help="play in your browser, with no token and no network")
    demo.add_argument("--no-browser", action="store_true", help="only print the address")
    demo.add_argument("--language", metavar="CODE", help="the players' language (default: en)")

    simulate = add("simulate", help="play many games and summarise them")
    simulate.add_argument("--variant", help="which game (default: the first)")
    _add_house_rules(simulate)
    simulate.add_argument("--players", type=int, help="default: the variant's fewest")
    simulate.add_argument("--games", type=int, default=10_000, help="default: 10000")
    simulate.add_argument("--seed", default="1", help="the same seed gives the same games")
    simulate.add_argument("--json", action="store_true", help="print the figures as JSON")

    verify = add("verify", help="replay a game record and print its fingerprint")
    verify.add_argument("file", type=Path, metavar="FILE")

    backup = add("backup", help="copy the SQLite database, even while the bot runs")
    backup.add_argument(
        "file", nargs="?", metavar="FILE", help="a new file, or a folder (default: BACKUP_DIR)"
    )

    restore = add("restore", help="replace the SQLite database with a backup, and keep the old one")
    restore.add_argument("file", type=Path, metavar="FILE")

    add("status", help="say whether the bot is up and connected")
    add("move-to-postgres", help="copy DATABASE_PATH into the empty database at DATABASE_URL")
    add("doctor", help="check the settings, the database, the token and the commands")
    return top


def _add_house_rules(command: argparse.ArgumentParser) -> None:
    from bot.rules.house_rules import HOUSE_RULES

    for name, rule in HOUSE_RULES.items():
        flag = f"--{name.replace('_', '-')}"
        if isinstance(rule.takes, range):
            command.add_argument(flag, type=int, help=rule.summary)
        elif isinstance(rule.takes, tuple):
            command.add_argument(flag, choices=rule.takes, help=rule.summary)
        else:
            command.add_argument(flag, action="store_const", const=True, help=rule.summary)


def main(argv: Sequence[str] | None = None) -> int:
    if not OLDEST_PYTHON <= (found := sys.version_info[:2]) <= NEWEST_PYTHON:
        words = "The bot needs Python {}.{} to {}.{}, and this is {}.{}. Run it with one of those."
        print(words.format(*OLDEST_PYTHON, *NEWEST_PYTHON, *found), file=sys.stderr)
        return 1
    args = parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):  # Not every terminal has suits and bars.
        sys.stdout.reconfigure(errors="replace")
    try:
        if args.command in (None, "demo"):
            # Until the bot takes the signal over, stop as Ctrl+C does.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
        if args.command is None:
            from bot.ops.run import run

            run()
        else:
            import_module(f"bot.ops.{args.command.replace('-', '_')}").main(args)
            sys.stdout.flush()
    except BrokenPipeError:  # As after `| head`. Python would flush again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except SetupError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 0 if args.command in (None, "demo") else 130
    return 0
