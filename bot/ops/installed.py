"""The cogs, for a tool that needs none of the other settings."""

import sys
from pathlib import Path

from bot.cog_loader import load_cogs
from bot.errors import SetupError
from bot.ops.config import load_config
from bot.rules.variant import Variant


def cogs_dir() -> Path | None:
    try:
        return load_config().cogs_dir
    except SetupError as error:
        print(f"{error} Going on without the settings, and so without COGS_DIR.", file=sys.stderr)
        return None


def variants() -> dict[str, Variant]:
    cogs = load_cogs(cogs_dir())
    for warning in cogs.warnings:
        print(warning, file=sys.stderr)
    return cogs.variants
