"""Which screen a table shows."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.variant import Variant
from bot.tables.forecast import Forecast
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import notices
from bot.ui.components import Extras, Message, text
from bot.ui.end_screen import end_screen
from bot.ui.game_screen import game_table
from bot.ui.layouts.base import AnyLayout
from bot.ui.lobby_screen import closed_lobby, lobby
from bot.ui.markup import small


def table_screen(
    table: PublicTable,
    layout: AnyLayout,
    variants: Mapping[str, Variant],
    extras: Extras,
    forecast: Forecast | None,
    *,
    pictures: bool,
) -> Message:
    if table.closed:
        screen = closed_lobby(table, layout.say)
    elif table.view is None:
        screen = lobby(table, layout, variants, extras, forecast)
    elif table.live:
        screen = game_table(table, table.view, layout, extras, pictures=pictures)
    else:
        screen = end_screen(table, table.view, layout, extras, pictures=pictures)
    return saying_why_names_are_hidden(table, layout.say, screen)


def saying_why_names_are_hidden(table: PublicTable, say: Language, screen: Message) -> Message:
    if not table.names_just_hidden:
        return screen
    return replace(screen, parts=[text(small(notices.names_hidden(say))), *screen.parts])
