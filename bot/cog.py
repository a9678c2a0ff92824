"""The base of every variant's cog, and finding them all in `cogs/`."""

import pkgutil
from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import ClassVar

from discord import app_commands
from discord.ext import commands

from bot.commands.group import Handler, bridge_group
from bot.config import Config
from bot.errors import SetupError
from bot.rules.variant import Variant

PACKAGE = "cogs"


class VariantCog(commands.Cog):
    variant: ClassVar[Variant]

    def subcommands(self) -> list[Handler]:
        """Handlers to add to `/bridge`, for what only this variant brings."""
        return []


def discover() -> list[VariantCog]:
    """Every cog, in menu order. It needs no Discord client."""
    found = []
    for entry in pkgutil.iter_modules(import_module(PACKAGE).__path__, f"{PACKAGE}."):
        found += [
            value()
            for value in vars(import_module(entry.name)).values()
            if isinstance(value, type)
            and issubclass(value, VariantCog)
            and value.__module__ == entry.name
        ]
    return sorted(found, key=lambda cog: (cog.variant.position, cog.variant.key))


def variants_of(cogs: Iterable[VariantCog]) -> dict[str, Variant]:
    variants = {}
    for cog in cogs:
        if cog.variant.key in variants:
            raise SetupError(f"{cog.__module__} uses the key {cog.variant.key!r}, which is taken.")
        variants[cog.variant.key] = cog.variant
    return variants


def bridge_command(cogs: Sequence[VariantCog], config: Config) -> app_commands.Group:
    extra = [handler for cog in cogs for handler in cog.subcommands()]
    return bridge_group(variants_of(cogs), extra, age_restricted=config.age_restricted)
