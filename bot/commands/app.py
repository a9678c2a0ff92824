"""The parts of a running bot that handlers work with."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from discord.ext.commands import CooldownMapping

from bot.check.steps import Check
from bot.delivery.renderer import Renderer
from bot.delivery.scheduler import Scheduler
from bot.delivery.supervisor import Supervisor
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.store.database import Database
from bot.store.table_store import TableStore
from bot.tables.table import Table
from bot.text.language import Language
from bot.ui.layouts.base import AnyLayout

MOVE_DOWN_SECONDS = 15


@dataclass(frozen=True)
class App:
    db: Database
    scheduler: Scheduler
    tables: TableStore
    renderer: Renderer
    supervisor: Supervisor
    variants: Mapping[str, Variant]
    layouts: Mapping[str, type[AnyLayout]]
    new_seed: Callable[[], str]
    # By user id. No thumb makes 30 presses and commands in 3 s.
    flood: CooldownMapping[int] = field(
        default_factory=lambda: CooldownMapping.from_cooldown(30, 3, int)
    )
    # By game id.
    moves_down: CooldownMapping[int] = field(
        default_factory=lambda: CooldownMapping.from_cooldown(1, MOVE_DOWN_SECONDS, int)
    )
    # By place id.
    check_rate: CooldownMapping[int] = field(
        default_factory=lambda: CooldownMapping.from_cooldown(1, 60, int)
    )
    # Boards and recaps that everyone sees: by channel id with their kind, and with what they show.
    posts: CooldownMapping[Hashable] = field(
        default_factory=lambda: CooldownMapping.from_cooldown(3, 60, hash)
    )
    same_posts: CooldownMapping[Hashable] = field(
        default_factory=lambda: CooldownMapping.from_cooldown(1, 60, hash)
    )
    # Those of the last few minutes, by the id of their command.
    checks: dict[int, Check] = field(default_factory=dict)
    # The handlers now running, which a shutdown gives a moment to finish.
    busy: set[asyncio.Task[Any]] = field(default_factory=set)

    def variant(self, key: str) -> Variant:
        if key not in self.variants:
            raise Refused("That game is no longer on offer. Pick another.")
        return self.variants[key]

    def layout(self, table: Table, say: Language) -> AnyLayout:
        return self.layouts[table.variant.key](table.rules, say)

    def default_variant(self, key: str | None) -> Variant:
        return self.variants.get(key or "") or next(iter(self.variants.values()))
