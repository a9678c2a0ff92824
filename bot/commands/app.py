"""The parts of a running bot that handlers work with, and how a feature plugs into them."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from discord.ext.commands import CooldownMapping

from bot.commands.group import Handler
from bot.delivery.hooks import DeliveryHooks
from bot.delivery.renderer import Renderer
from bot.delivery.scheduler import Scheduler
from bot.delivery.supervisor import Supervisor
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.store.database import Database
from bot.store.table_store import TableStore
from bot.tables.gathering import Gathering
from bot.ui.components import ButtonId
from bot.ui.layouts.base import AnyLayout

if TYPE_CHECKING:
    from bot.commands.context import Context

F = TypeVar("F", bound="Feature")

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
    features: Sequence["Feature"]
    # By user id. No thumb makes 30 presses and commands in 3 s.
    flood: CooldownMapping[int] = field(
        default_factory=lambda: CooldownMapping.from_cooldown(30, 3, int)
    )
    # By game id.
    moves_down: CooldownMapping[int] = field(
        default_factory=lambda: CooldownMapping.from_cooldown(1, MOVE_DOWN_SECONDS, int)
    )
    # The handlers now running, which a shutdown gives a moment to finish.
    busy: set[asyncio.Task[Any]] = field(default_factory=set)

    def variant(self, key: str) -> Variant:
        if key not in self.variants:
            raise Refused("That game is no longer on offer. Pick another.")
        return self.variants[key]

    def feature(self, kind: type[F]) -> F:
        return next(feature for feature in self.features if isinstance(feature, kind))

    def default_variant(self, key: str | None) -> Variant:
        return self.variants.get(key or "") or next(iter(self.variants.values()))


class Feature(DeliveryHooks):
    """A feature subclasses this, overrides what it needs, and is listed in `client.py`."""

    # Its subcommands of `/bridge`.
    commands: ClassVar[tuple[Handler, ...]] = ()

    def __init__(self, app: App) -> None:
        self.app = app

    async def press(self, ctx: "Context", target: ButtonId, picked: str) -> bool:
        """Whether it has dealt with this press. The core gets those that no feature takes."""
        return False

    async def stop(self, ctx: "Context", table: Gathering) -> bool:
        """The same for `/bridge stop`."""
        return False

    async def opening(self, table: Gathering) -> Gathering:
        """A user's new one, as it is to be stored."""
        return table
