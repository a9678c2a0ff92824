"""The table when its game is over."""

from collections import defaultdict

from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import guesses, headline, seats
from bot.ui.components import GOLD, GREY, ButtonId, Extras, Message, button, divider, row, text
from bot.ui.game_screen import framed
from bot.ui.layouts.base import AnyLayout
from bot.ui.lobby_screen import next_game_row
from bot.ui.markup import bold, dotted, name, small, within

_MOST_ON_OWN_LINES = 6


def end_screen(
    table: PublicTable, view: View, layout: AnyLayout, extras: Extras, *, pictures: bool
) -> Message:
    assert view.ending
    say, board = layout.say, layout.board(table, view)
    news = headline.news(table, view, layout, board.trail)
    winner = view.ending.winner if table.ranked else None
    before = headline.earlier_penalties(table, say)
    asides = [guesses.recent_result(table, say), guesses.scores(table, say), *extras.foot]
    parts = [
        text(f"## {news.headline}", dotted(*news.details), small(before)),
        divider(),
        text(
            within(say, 1900, _ranking(table, view, layout, winner, extras), "\n"),
            *map(small, asides),
            extras.what_next or _up_next(table, say),
        ),
        row(button(say("Game log"), ButtonId(table.id, "log")), extras.looking_back),
        *filter(None, [extras.way_on if table.mode.organised else next_game_row(table, say)]),
    ]
    accent = GREY if winner is None else GOLD
    return framed(table, layout, board, parts, accent, extras.subtitle, pictures=pictures)


def _ranking(
    table: PublicTable, view: View, layout: AnyLayout, winner: int | None, extras: Extras
) -> list[str]:
    """The winner, then those who stayed; among them the most merit, then the least taken.

    In a crowd with no scores, those who took the same share a line.
    """
    say = layout.say

    def standing(number: int) -> tuple[int, ...]:
        merit, sips = layout.merit(view, number), view.tallies[number].sips
        return number != winner, not table.at(number).present, *(-each for each in merit), sips

    order = sorted(range(len(view.tallies)), key=standing)
    crowd = len(order) > _MOST_ON_OWN_LINES

    def own_line(number: int) -> str:
        place = 1 + [*map(standing, order)].index(standing(number))
        rank = "🏆" if number == winner else "▫️" if winner is None else f"`{place}`"
        label, *facts = seats.standing(table, view, layout, number)
        tonight = {} if crowd else extras.tonight.get(table.at(number).id, {})
        if sum(tonight.values()) > view.tallies[number].sips:
            facts.append(say("{number} tonight", number=worded(say, tonight)))
        return dotted(f"{rank} {bold(label)}", *facts)

    if not crowd or layout.score(view, 0):
        return [*map(own_line, order)]
    first = [] if winner is None else [own_line(winner)]
    by_amount = defaultdict[str, list[str]](list)
    for number in order[len(first) :]:
        amount = seats.total(table, say, number) or say("nothing")
        by_amount[amount].append(seats.seat_label(table, layout, table.at(number)))
    return [*first, *(small(f"{bold(took)}: {', '.join(who)}") for took, who in by_amount.items())]


def _up_next(table: PublicTable, say: Language) -> str:
    if len(table.next_pair) < 2:
        return ""
    winner, challenger = (name(say, seat) for seat in table.next_pair)
    return small(
        "⚔️ " + say("Up next: {winner} against {challenger}", winner=winner, challenger=challenger)
    )
