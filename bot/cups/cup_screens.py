"""Which screen a cup shows, its sign-ups, and the private panel behind its More."""

from discord import ButtonStyle

from bot.cups import words
from bot.cups.bracket import FEWEST_ENTRANTS
from bot.cups.bracket_screen import bracket, ending
from bot.cups.listing import PublicCup
from bot.holders import panels
from bot.tables.forecast import Forecast
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import card_lines, lobby_screen
from bot.ui.components import GOLD, ButtonId, Extras, Message, Part, button, divider, row, text
from bot.ui.markup import dotted, small
from bot.ui.more import Reader, offer

_MOST_WITHOUT_A_CUP = 8


def make_it_a_cup(table: PublicTable, say: Language) -> Part | None:
    """For a lobby that is too crowded for one game."""
    entrants = sum(seat.controller != "bot" for seat in table.waiting)
    most = table.variant.max_players if table.mode.rivals else _MOST_WITHOUT_A_CUP
    possible = entrants >= FEWEST_ENTRANTS and table.options.restart != "redeal"
    if not (possible and len(table.waiting) > most):
        return None
    return row(button(say("Make it a cup"), ButtonId(table.id, "make_cup")))


def sign_ups(
    table: PublicTable,
    cup: PublicCup,
    say: Language,
    forecast: Forecast | None,
    extras: Extras,
) -> Message:
    top = [
        words.title(table, say),
        "## 🏆 " + say("Who's in?"),
        _course(cup, say),
        card_lines.none_written(table, say),
        forecast and small(say("If you reach the final:")),
        forecast and small(lobby_screen.expect(table, say, forecast, extras.tonight)),
        words.why_no_threads(cup, say) if len(cup.course) > 1 else None,
    ]
    needed = say.plural(
        "It needs {count} more player.", "It needs {count} more players.", cup.players_needed
    )
    foot = [
        small(needed) if cup.players_needed else None,
        *lobby_screen.so_far(table, say, extras),
    ]
    join = lobby_screen.join_button(table, say)
    parts = [
        text(*top),
        divider(),
        text(*panels.signed_up(table, say), *foot),
        row(join, button(say("Leave"), ButtonId(table.id, "leave"))),
        row(
            button(say("Start"), ButtonId(table.id, "start_cup"), ButtonStyle.primary),
            button(say("More"), ButtonId(table.id, "more")),
        ),
        row(
            button(say("How to play"), ButtonId(table.id, "help")),
            lobby_screen.points_button(table, say),
        ),
    ]
    return Message(parts, GOLD)


def _course(cup: PublicCup, say: Language) -> str:
    if len(cup.course) == 1:
        return say("So far, one game would decide it. More players make heats.")
    heats = sum(size > 1 for size in cup.course[0])
    return dotted(
        say.plural("{count} round", "{count} rounds", len(cup.course)),
        say.plural("{count} heat to begin with", "{count} heats to begin with", heats),
    )


def more(table: PublicTable, say: Language, reader: Reader) -> Message:
    may_go_back = not table.mode.drawn and len(table.waiting) <= table.variant.room
    back = offer(table, say("Back to one game"), "no_cup", reader.in_charge and may_go_back)
    how = say(
        "Press **{ready}** within a minute when your heat calls you. Its winner goes on. "
        "Anyone may watch any heat.",
        ready=say.label("Ready"),
    )
    return panels.more(table, say, reader, words.title(table, say), how, [back])


def cup_screen(
    table: PublicTable,
    cup: PublicCup,
    say: Language,
    forecast: Forecast | None,
    extras: Extras,
    *,
    pictures: bool,
) -> Message:
    if not table.live:
        return ending(table, cup, say, pictures=pictures)
    return bracket(table, cup, say) if cup.rounds else sign_ups(table, cup, say, forecast, extras)
