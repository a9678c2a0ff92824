"""Fetching what a table's screen needs."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from bot.cups import cup as cups
from bot.cups.cup import Cup
from bot.cups.cup_screens import cup_screen
from bot.cups.listing import PublicCup, public_cup
from bot.delivery.scheduler import Scheduler
from bot.rules.variant import Variant
from bot.stats.nights import night_of
from bot.stats.standings import Night
from bot.store import games
from bot.store.database import Database
from bot.store.table_store import TableStore
from bot.tables.forecast import Forecast, forecast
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

    async def public_cup(self, cup: Cup) -> PublicCup:
        opened = await games.heats(self._db, cup.id, cup.address.place) if cup.bracket else {}
        return public_cup(cup, {game_id: row.address for game_id, row in opened.items()})

    async def language(self, table: Table) -> Language:
        return _language(table, await self._tables.settings.at(table))

    async def screen(self, table: Table, *, pictures: bool = True) -> Message:
        in_force, night, expected = await self._tables.settings.at(table), None, None
        if isinstance(table, Cup):
            return await self._cup_screen(table, in_force, pictures=pictures)
        if table.parent:
            return self.lay_out(table, in_force, pictures=pictures)
        if table.mode.shared and table.game and not table.live:
            night = await night_of(self._db, table, self._scheduler.now())
        if table.live and not table.game:
            night = await self._tables.last_nights.before(table) if table.mode.shared else None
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
            pictures=pictures and _has_pictures(table, in_force),
            night=night,
            forecast=expected,
        )

    async def _cup_screen(self, cup: Cup, in_force: SettingsInForce, *, pictures: bool) -> Message:
        expected = night = None
        if cup.awaits_players:
            expected = await asyncio.to_thread(cups.forecast, cup)
            night = await self._tables.last_nights.before(cup)
        return cup_screen(
            self._public(cup, in_force),
            await self.public_cup(cup),
            _language(cup, in_force),
            expected,
            None if night is None or night.is_over(self._scheduler.now()) else night,
            pictures=pictures and _has_pictures(cup, in_force),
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


def _has_pictures(table: Table, in_force: SettingsInForce) -> bool:
    return in_force.settings.pictures and not table.state.text_only


def _language(table: Table, in_force: SettingsInForce) -> Language:
    """The place's language if it has set one, or else that of whoever opened the table."""
    return language(in_force.settings.language or table.state.language)
