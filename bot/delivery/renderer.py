"""Fetching what a table's screen needs."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.delivery.hooks import DeliveryHooks
from bot.delivery.scheduler import Scheduler
from bot.rules.variant import Variant
from bot.store.table_store import TableStore
from bot.tables.forecast import forecast
from bot.tables.gathering import G, Gathering
from bot.tables.lobby import with_card_rules
from bot.tables.public import PublicTable, public
from bot.tables.settings import SettingsInForce
from bot.tables.table import Table
from bot.text.catalogues import language
from bot.text.language import Language
from bot.ui.components import Extras, Message
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import neutral_name
from bot.ui.screens import table_screen


@dataclass(frozen=True)
class Renderer:
    _tables: TableStore
    _scheduler: Scheduler
    _variants: Mapping[str, Variant]
    _layouts: Mapping[str, type[AnyLayout]]
    _features: Sequence[DeliveryHooks]

    async def public(self, table: Gathering) -> PublicTable:
        in_force = await self._tables.settings.at(table)
        return self._public(with_card_rules(table, in_force.settings.card_rules), in_force)

    async def language(self, table: Gathering) -> Language:
        return _language(table, await self._tables.settings.at(table))

    def layout(self, seen: PublicTable, say: Language) -> AnyLayout:
        return self._layouts[seen.variant.key](seen.rules, say)

    async def screen(self, table: Gathering, *, pictures: bool = True) -> Message:
        in_force = await self._tables.settings.at(table)
        if plain := self.lay_out(table, in_force, pictures=pictures):
            return plain
        table = with_card_rules(table, in_force.settings.card_rules)
        seen, say, extras = self._public(table, in_force), _language(table, in_force), Extras()
        pictures = pictures and _has_pictures(table, in_force)
        for feature in self._features:
            extras = await feature.extras(table, seen, say, extras)
        for feature in self._features:
            if own := await feature.screen(table, seen, say, extras, pictures=pictures):
                return own
        in_lobby = table.live and not table.game
        expected = await asyncio.to_thread(forecast, table.as_table()) if in_lobby else None
        layout = self.layout(seen, say)
        return table_screen(seen, layout, self._variants, extras, expected, pictures=pictures)

    def lay_out(
        self, table: Gathering, in_force: SettingsInForce, *, pictures: bool
    ) -> Message | None:
        """A plain table's running game, for which nothing has to be fetched."""
        if not (table.game and table.live and table.kind == Table.kind):
            return None
        seen, pictures = self._public(table, in_force), pictures and _has_pictures(table, in_force)
        layout = self.layout(seen, _language(table, in_force))
        return table_screen(seen, layout, self._variants, Extras(), None, pictures=pictures)

    def _public(self, table: Gathering, in_force: SettingsInForce) -> PublicTable:
        table = as_named(table, _language(table, in_force))
        return public(table, in_force, self._scheduler.skew, self._scheduler.now())


def as_named(table: G, say: Language) -> G:
    """With the names that everyone is shown, which are neutral once AutoMod has refused one."""
    if table.messages.names_hidden_in is None:
        return table
    seats = (
        seat if seat.controller == "bot" else seat._replace(name=neutral_name(say, seat))
        for seat in table.seats
    )
    return replace(table, seats=tuple(seats))


def _has_pictures(table: Gathering, in_force: SettingsInForce) -> bool:
    return in_force.settings.pictures and not table.messages.text_only


def _language(table: Gathering, in_force: SettingsInForce) -> Language:
    """The place's language if it has set one, or else that of whoever opened the table."""
    return language(in_force.settings.language or table.state.language)
