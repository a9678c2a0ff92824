"""The table when its game is over."""

from collections import defaultdict
from math import ceil

from discord import ButtonStyle

from bot.rules.game import View
from bot.tables.night import PODIUM, Night, identity
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import guesses, headline, heat, seats
from bot.ui.components import GOLD, GREY, ButtonId, Message, button, divider, row, text
from bot.ui.fitting import BLANK, NORMAL, SMALL, clipped, first_that_fits, height, wrapped
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import MEDALS, bold, dotted, name, small, small_lines, unbroken
from bot.ui.short_names import WIDTHS, short_table
from bot.ui.table import framed, text_height

# What a phone has for the cards and the text, between the title and the buttons.
_ROOM_PX, _DIVIDER_PX = 437, 17
_LINE_PICTURE_PX, _DUEL_PICTURE_PX = 133, 187
_MOST_ON_OWN_LINES = 6


def end_screen(
    table: PublicTable, view: View, layout: AnyLayout, night: Night | None, *, pictures: bool
) -> Message:
    assert view.ending
    say, board = layout.say, layout.board(table, view)
    news = headline.news(table, view, layout, board.trail)
    winner = view.ending.winner if table.ranked else None
    most_details = 2 if table.mode.rivals else 3
    top = [f"## {news.headline}", clipped(dotted(*news.details), NORMAL, most_details)]
    foot = [
        small_lines(clipped(_tonight(say, night), SMALL, 2)) if night else "",
        small_lines(clipped(guesses.leaders(table, say), SMALL, 2)),
        heat.what_next(table, table.heat, say) if table.heat else _up_next(table, say),
    ]
    cards_px = NORMAL.line_px * len(board.sketch.splitlines())
    if pictures and board.draw:
        cards_px = _DUEL_PICTURE_PX if table.mode.rivals else _LINE_PICTURE_PX
    room = _ROOM_PX - cards_px - height([*top, *foot])
    ranking = _ranking(table, view, layout, winner, night, room)
    spare_lines = max(0, room - height(ranking)) // SMALL.line_px
    if spare_lines and (before := headline.earlier_penalties(table, say)):
        top, spare_lines = [*top, small(clipped(before, SMALL, 1))], spare_lines - 1
    parts = [
        text(*top),
        divider(),
        text(*ranking, *foot, *_padding(table, [*top, *ranking, *foot])[:spare_lines]),
        row(
            button(say("Game log"), ButtonId(table.id, "log")),
            night and button(say("Recap"), ButtonId(table.id, "recap")),
        ),
        heat.way_on(table, table.heat, say)
        if table.heat
        else row(button(say("Next game"), ButtonId(table.id, "rematch"), ButtonStyle.success)),
    ]
    accent = GREY if winner is None else GOLD
    return framed(table, layout, board, parts, accent, pictures=pictures)


def _padding(table: PublicTable, lines: list[str]) -> list[str]:
    """Keeps Next game below the place where Flip was, on a screen of any width."""
    unwrapped = height(line[:3] + BLANK for line in "\n".join(filter(None, lines)).splitlines())
    return [small(BLANK)] * ceil((text_height(table) - unwrapped - _DIVIDER_PX) / SMALL.line_px)


def _ranking(
    table: PublicTable,
    view: View,
    layout: AnyLayout,
    winner: int | None,
    night: Night | None,
    room: int,
) -> list[str]:
    """The winner, then those who stayed; among them the most crossings, then the least taken.

    In a crowd, or with no room for a line each, those who took the same share one.
    """
    say = layout.say

    def standing(number: int) -> tuple[bool, bool, int, int]:
        tally = view.tallies[number]
        return number != winner, not table.at(number).present, -tally.crossings, tally.sips

    order = sorted(range(len(view.tallies)), key=standing)
    tonight = {identity(each): each.taken for each in night.standings} if night else {}

    def rank(number: int) -> str:
        place = 1 + [*map(standing, order)].index(standing(number))
        return "🏆" if number == winner else "▫️" if winner is None else f"`{place}`"

    def own_line(number: int, *, with_tonight: bool = False, with_score: bool = True) -> str:
        seat = table.at(number)
        total = tonight.get(identity(seat), {}) if with_tonight else {}
        more = sum(total.values()) > view.tallies[number].sips
        return dotted(
            f"{rank(number)} {bold(seats.seat_label(layout, seat))}",
            layout.score(view, number) if with_score else None,
            seats.total(table, say, number),
            say("{number} tonight", number=worded(say, total)) if more else None,
        )

    crowd = len(order) > _MOST_ON_OWN_LINES and not layout.score(view, 0)
    for with_tonight in () if crowd else (True, False):
        lines = [own_line(number, with_tonight=with_tonight) for number in order]
        if height(lines) <= room:
            return lines
    if len(order) <= 2:
        return [small(first_that_fits([own_line(n), own_line(n, with_score=False)])) for n in order]
    first = [] if winner is None else [own_line(winner)]
    return [*first, _by_amount(table, layout, order[len(first) :], room - height(first))]


def _by_amount(table: PublicTable, layout: AnyLayout, numbers: list[int], room: int) -> str:
    """A line for each amount, or else one run, with the names cut as far as it takes."""
    say = layout.say
    for ems in WIDTHS:
        short, by_amount = short_table(table, ems), defaultdict[str, list[str]](list)
        for number in numbers:
            amount = seats.total(table, say, number) or say("nothing")
            by_amount[amount].append(seats.seat_label(layout, short.at(number)))
        groups = [
            unbroken(f"{bold(amount)}: ") + ", ".join(who) for amount, who in by_amount.items()
        ]
        run = dotted(*groups)
        for lines in (groups, wrapped(run, SMALL), wrapped(run, SMALL, tidy=False)):
            if height(map(small, lines)) <= room:
                return "\n".join(map(small, lines))
    return small_lines(clipped(run, SMALL, max(1, room // SMALL.line_px)))


def _tonight(say: Language, night: Night) -> str:
    winners = [each for each in night.standings if each.wins]
    if len(night.standings) < 2 or not winners:
        return ""
    shown = [
        unbroken(f"{MEDALS.get(each.medal or 0, '')} {name(say, each)} {each.wins}".lstrip())
        for each in winners[:PODIUM]
    ]
    if len(winners) > PODIUM and winners[PODIUM].rank <= PODIUM:
        shown.append("…")
    return say("Wins tonight: {standings}", standings=dotted(*shown))


def _up_next(table: PublicTable, say: Language) -> str:
    if len(table.next_pair) < 2:
        return ""
    winner, challenger = (name(say, seat) for seat in table.next_pair)
    return small(
        "⚔️ " + say("Up next: {winner} against {challenger}", winner=winner, challenger=challenger)
    )
