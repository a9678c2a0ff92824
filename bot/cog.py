"""All that a cog imports. docs/variants.md says what each name is for."""

from typing import ClassVar

from discord import ButtonStyle, Interaction
from discord.ext import commands
from msgspec.structs import asdict, replace

from bot.commands.context import answering
from bot.commands.group import Handler
from bot.rules.base import Rules
from bot.rules.cards import Card, Cards, colour, rank, weight
from bot.rules.deck import Deck
from bot.rules.diamond import Diamond, DiamondRules, DiamondView
from bot.rules.events import BaseEvent, Call, Flipped, Gave, Hit, Move, Outcome, Pick
from bot.rules.game import Game, Tally, View
from bot.rules.house_rules import Options
from bot.rules.line import Line, LineRules, LineView
from bot.rules.refusals import NotNow, Refused
from bot.rules.variant import DIAMOND_OPTIONS, LINE_OPTIONS, Variant
from bot.tables import turns
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.marks import N_
from bot.text.units import counted, worded
from bot.ui import pictures
from bot.ui.layouts.base import AnyLayout, Board, Layout, Moment, MoveButton, PlayerMenu
from bot.ui.layouts.diamond import DiamondLayout
from bot.ui.layouts.line import LineLayout
from bot.ui.markup import cards

# fmt: off
__all__ = [  # noqa: RUF022
    # The variant
    "VariantCog", "Variant", "Options", "LINE_OPTIONS", "DIAMOND_OPTIONS",
    # Rules and state
    "Rules", "Game", "View", "Tally", "Deck", "Refused", "NotNow", "replace", "asdict",
    "LineRules", "Line", "LineView", "DiamondRules", "Diamond", "DiamondView",
    # Cards, moves and events
    "Card", "Cards", "rank", "colour", "weight",
    "Move", "Pick", "Call", "Outcome", "BaseEvent", "Flipped", "Hit", "Gave",
    # Screens
    "Layout", "LineLayout", "DiamondLayout", "Board", "MoveButton", "PlayerMenu", "ButtonStyle",
    "Moment", "PublicTable", "Entry", "N_", "cards", "counted", "worded", "pictures",
    # Commands
    "Handler", "Interaction", "answering", "turns",
]
# fmt: on


class VariantCog(commands.Cog):
    variant: ClassVar[Variant]
    # How its game looks. Rules built on the line's or the diamond's may leave this out.
    layout: ClassVar[type[AnyLayout] | None] = None

    def subcommands(self) -> list[Handler]:
        """Handlers to add to `/bridge`, for what only this variant brings."""
        return []
