"""The table when its game is over."""

from collections import defaultdict

from discord import ButtonStyle

from bot.cups import heat_screens
from bot.rules.game import View
from bot.stats import recap
from bot.stats.standings import PODIUM, Night, identity
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import guesses, headline, seats
from bot.ui.components import GOLD, GREY, ButtonId, Message, button, divider, row, text
from bot.ui.game_screen import framed
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import MEDALS, bold, dotted, more, name, small, within

_MOST_ON_OWN_LINES = 6


def end_screen(
    table: PublicTable, view: View, layout: AnyLayout, night: Night | None, *, pictures: bool
) -> Message:
    assert view.ending
    say, board = layout.say, layout.board(table, view)
    news = headline.news(table, view, layout, board.trail)
    winner = view.ending.winner if table.ranked else None
    before = headline.earlier_penalties(table, say)
    asides = [guesses.recent_result(table, say), guesses.scores(table, say)]
    if night:
        uncounted = table.id in night.against_bots_alone
        asides += [_tonight(say, night), recap.bots_alone(say) if uncounted else ""]
    parts = [
        text(f"## {news.headline}", dotted(*news.details), small(before)),
        divider(),
        text(
            within(say, 1900, _ranking(table, view, layout, winner, night), "\n"),
            *map(small, asides),
            heat_screens.what_next(table, table.heat, say) if table.heat else _up_next(table, say),
        ),
        row(
            button(say("Game log"), ButtonId(table.id, "log")),
            night and button(say("Recap"), ButtonId(table.id, "recap")),
        ),
        heat_screens.way_on(table, table.heat, say)
        if table.heat
        else row(button(say("Next game"), ButtonId(table.id, "rematch"), ButtonStyle.success)),
    ]
    accent = GREY if winner is None else GOLD
    return framed(table, layout, board, parts, accent, pictures=pictures)


def _ranking(
    table: PublicTable, view: View, layout: AnyLayout, winner: int | None, night: Night | None
) -> list[str]:
    """The winner, then those who stayed; among them the most crossings, then the least taken.

    In a crowd with no scores, those who took the same share a line.
    """
    say = layout.say

    def standing(number: int) -> tuple[bool, bool, int, int]:
        tally = view.tallies[number]
        return number != winner, not table.at(number).present, -tally.crossings, tally.sips

    order = sorted(range(len(view.tallies)), key=standing)
    crowd = len(order) > _MOST_ON_OWN_LINES

    def own_line(number: int) -> str:
        place = 1 + [*map(standing, order)].index(standing(number))
        rank = "🏆" if number == winner else "▫️" if winner is None else f"`{place}`"
        label, *facts = seats.standing(table, view, layout, number)
        tonight = night.taken.get(identity(table.at(number)), {}) if night and not crowd else {}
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


def _tonight(say: Language, night: Night) -> str:
    winners = [each for each in night.standings if each.wins]
    if len(night.standings) < 2 or not winners:
        return ""
    shown = [
        f"{MEDALS.get(each.medal or 0, '')} {name(say, each)} {each.wins}".lstrip()
        for each in winners[:PODIUM]
    ]
    rest = more(say, len(winners) - PODIUM) if len(winners) > PODIUM else None
    return say("Wins tonight: {standings}", standings=dotted(*shown, rest))


def _up_next(table: PublicTable, say: Language) -> str:
    if len(table.next_pair) < 2:
        return ""
    winner, challenger = (name(say, seat) for seat in table.next_pair)
    return small(
        "⚔️ " + say("Up next: {winner} against {challenger}", winner=winner, challenger=challenger)
    )
