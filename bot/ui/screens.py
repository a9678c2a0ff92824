"""Which screen a table shows."""

from collections.abc import Mapping
from dataclasses import replace

from bot.cups import heat_screens
from bot.rules.variant import Variant
from bot.stats.standings import Night
from bot.tables.forecast import Forecast
from bot.tables.public import PublicTable
from bot.ui import notices
from bot.ui.components import Message, text
from bot.ui.end_screen import end_screen
from bot.ui.game_screen import game_table
from bot.ui.layouts.base import AnyLayout
from bot.ui.lobby_screen import closed_lobby, lobby
from bot.ui.markup import small


def table_screen(
    table: PublicTable,
    layout: AnyLayout,
    variants: Mapping[str, Variant],
    now: float,
    *,
    pictures: bool,
    night: Night | None,
    forecast: Forecast | None,
) -> Message:
    """A lobby is given the latest night, and a forecast. An ending is given its own night."""
    if table.heat and table.view is None:
        before_the_deal = heat_screens.roll_call if table.live else heat_screens.not_played
        screen = before_the_deal(table, table.heat, layout.say)
    elif table.closed:
        screen = closed_lobby(table, layout.say)
    elif table.view is None:
        screen = lobby(table, layout, variants, forecast, night, now)
    elif table.live:
        screen = game_table(table, table.view, layout, pictures=pictures)
    else:
        tonight = night if night and (night.includes(table.id) or not night.is_over(now)) else None
        screen = end_screen(table, table.view, layout, tonight, pictures=pictures)
    if table.names_just_hidden:
        why = text(small(notices.names_hidden(layout.say)))
        return replace(screen, parts=[why, *screen.parts])
    return screen
