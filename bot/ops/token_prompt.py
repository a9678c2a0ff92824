"""Asking for the token at the first start."""

import asyncio
import sys
from getpass import getpass

from bot.errors import SetupError
from bot.ops import envfile, network
from bot.ops.config import Config, clean_token

_TOKEN_HELP = """\
The bot needs a Discord token. To get one:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token and copy the token.
  3. Set it as DISCORD_TOKEN, in the environment or in a file named .env in this folder."""


def missing_token() -> str:
    if other := envfile.misnamed():
        return (
            f"DISCORD_TOKEN is in {other}, but the bot reads only a file named {envfile.ENV_FILE}. "
            "Rename it, or move its lines there. Windows may be hiding the end of its name."
        )
    return _TOKEN_HELP


def ask_for_token(config: Config) -> str:
    """Until Discord accepts one. No other is saved."""
    if not (sys.stdin and sys.stdin.isatty()):
        raise SetupError(missing_token())
    print(missing_token())
    token = _read("Or paste it here (it stays hidden) and I will save it: ")
    while not (token and asyncio.run(_is_accepted(token, config))):
        print(
            "Discord does not accept that. Copy the token on the Bot page, not the client secret."
        )
        token = _read("Paste it again, or press Enter to give up: ")
    try:
        envfile.save_token(token)
        print(f"Saved in {envfile.ENV_FILE}.")
    except SetupError as error:
        print(f"{error} The token is used for this run only.")
    return token


def _read(prompt: str) -> str | None:
    try:
        pasted = getpass(prompt)
    except EOFError:
        pasted = ""
    except UnicodeDecodeError:
        return None
    if not pasted.strip():
        raise SetupError("No token was given, so nothing was saved.")
    try:
        return clean_token(pasted)
    except SetupError:
        return None


async def _is_accepted(token: str, config: Config) -> bool:
    try:
        async with network.logged_in(token, config):
            return True
    except network.TokenRejected:
        return False
    except SetupError as error:
        raise SetupError(f"{error} The token was not saved.") from None
