"""Fetching what a table's screen needs."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from bot.delivery.scheduler import Scheduler
from bot.rules.variant import Variant
from bot.storage.database import Database
from bot.storage.nights import night_of
from bot.store.tables import TableStore
from bot.tables.forecast import Forecast, forecast
from bot.tables.night import Night
from bot.tables.public import PublicTable, public
from bot.tables.settings import SettingsInForce
from bot.tables.table import Table
from bot.text.catalogues import language
from bot.text.language import Language
from bot.ui.components import Message
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import neutral_name
from bot.ui.screens import table_screen


@dataclass(frozen=True)
class Renderer:
    _db: Database
    _tables: TableStore
    _scheduler: Scheduler
    _variants: Mapping[str, Variant]
    _layouts: Mapping[str, type[AnyLayout]]

    async def public(self, table: Table) -> PublicTable:
        return self._public(table, await self._tables.settings.at(table))

    async def language(self, table: Table) -> Language:
        return _language(table, await self._tables.settings.at(table))

    async def screen(self, table: Table, *, pictures: bool = True) -> Message:
        in_force, night, expected = await self._tables.settings.at(table), None, None
        if table.mode.shared and not (table.state.closed or (table.game and table.live)):
            night = await night_of(self._db, table, self._scheduler.now())
        if table.live and not table.game:
            expected = await asyncio.to_thread(forecast, table)
        return self.lay_out(table, in_force, night, expected, pictures=pictures)

    def lay_out(
        self,
        table: Table,
        in_force: SettingsInForce,
        night: Night | None = None,
        expected: Forecast | None = None,
        *,
        pictures: bool,
    ) -> Message:
        """From what is at hand, which for a running game is only its settings."""
        say = _language(table, in_force)
        if night and table.state.names_hidden_in is not None:
            night = night.renamed(dict(zip(table.seats, as_named(table, say).seats, strict=True)))
        return table_screen(
            self._public(table, in_force),
            self._layouts[table.variant.key](table.rules, say),
            self._variants,
            self._scheduler.now(),
            pictures=pictures and in_force.settings.pictures and not table.state.text_only,
            night=night,
            forecast=expected,
        )

    def _public(self, table: Table, in_force: SettingsInForce) -> PublicTable:
        table = as_named(table, _language(table, in_force))
        return public(table, in_force, self._scheduler.skew, self._scheduler.now())


def as_named(table: Table, say: Language) -> Table:
    """With the names that everyone is shown, which are neutral once AutoMod has refused one."""
    if table.state.names_hidden_in is None:
        return table
    seats = (
        seat if seat.controller == "bot" else seat._replace(name=neutral_name(say, seat))
        for seat in table.seats
    )
    return replace(table, seats=tuple(seats))


def _language(table: Table, in_force: SettingsInForce) -> Language:
    """The place's language if it has set one, or else that of whoever opened the table."""
    return language(in_force.settings.language or table.state.language)
