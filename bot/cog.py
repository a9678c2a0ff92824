"""The base of every variant's cog, and finding them all in `cogs/`."""

import pkgutil
import re
from collections.abc import Iterable
from importlib import import_module
from typing import Any, ClassVar, get_args

from discord.ext import commands

from bot.commands.group import Handler
from bot.errors import SetupError
from bot.rules.base import PRESSES, Rules
from bot.rules.diamond import DiamondRules
from bot.rules.events import MoveKind
from bot.rules.line import LineRules
from bot.rules.variant import Variant
from bot.ui.layouts.base import AnyLayout
from bot.ui.layouts.diamond import DiamondLayout
from bot.ui.layouts.hits import HitLayout
from bot.ui.layouts.line import LineLayout

PACKAGE = "cogs"
_INHERITED: dict[type, type[AnyLayout]] = {LineRules: LineLayout, DiamondRules: DiamondLayout}


class VariantCog(commands.Cog):
    variant: ClassVar[Variant]
    # How its game looks. Rules built on the line's or the diamond's may leave this out.
    layout: ClassVar[type[AnyLayout] | None] = None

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


def layouts_of(cogs: Iterable[VariantCog]) -> dict[str, type[AnyLayout]]:
    layouts = {}
    for cog in cogs:
        rules = cog.variant.build(cog.variant.defaults)
        inherited = (layout for kind, layout in _INHERITED.items() if isinstance(rules, kind))
        layout = cog.layout or next(inherited, None)
        if layout is None:
            raise SetupError(f"{cog.__module__} has rules of its own, so it needs a `layout`.")
        _check_moves(cog, rules)
        if rules.has_hits and not issubclass(layout, HitLayout):  # It need not say so twice.
            layout = type(layout.__name__, (layout, HitLayout), {})
        layouts[cog.variant.key] = layout
    return layouts


def _check_moves(cog: VariantCog, rules: Rules[Any]) -> None:
    taken = [kind for kind in get_args(MoveKind) if kind not in PRESSES]
    if isinstance(rules.actions, str):
        raise SetupError(f"{cog.__module__} needs a tuple of `actions`: ({rules.actions!r},)")
    for name in rules.actions:
        if name in taken or not re.fullmatch(r"[\w-]{1,40}", name):
            raise SetupError(
                f"{cog.__module__} cannot name an action {name!r}. Use one word of up to 40 "
                f"letters, other than {', '.join(taken)}."
            )
    if not rules.choices(rules.start("0" * 64, cog.variant.min_players)):
        raise SetupError(f"{cog.__module__} offers no move. Give its rules `actions` or `choices`.")
