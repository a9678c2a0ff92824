"""The table when its game is over."""

from discord import ButtonStyle

from bot.rules.game import View
from bot.tables.night import Night, identity
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import headline
from bot.ui.components import GOLD, GREY, ButtonId, Message, button, divider, row, text
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import MEDALS, bold, dotted, name, small, within
from bot.ui.table import framed, seat_label


def end_screen(
    table: PublicTable, view: View, layout: AnyLayout, night: Night | None, *, pictures: bool
) -> Message:
    assert view.ending
    say, board = layout.say, layout.board(table, view)
    news = headline.news(table, view, layout, board.trail)
    winner = view.ending.winner if table.ranked else None
    parts = [
        text(
            f"## {news.headline}",
            within(900, news.details, " · "),
            headline.earlier_penalties(table, say),
        ),
        divider(),
        text(
            within(1900, _ranking(table, view, layout, winner, night), "\n"),
            night and _tonight(say, night),
            _up_next(table, say),
        ),
        row(button(say("Next game"), ButtonId(table.id, "rematch"), ButtonStyle.success)),
        row(
            night and button(say("Recap"), ButtonId(table.id, "recap")),
            button(say("Game log"), ButtonId(table.id, "log")),
        ),
    ]
    accent = GREY if winner is None else GOLD
    return framed(table, layout, board, parts, accent, pictures=pictures)


def _ranking(
    table: PublicTable, view: View, layout: AnyLayout, winner: int | None, night: Night | None
) -> list[str]:
    """The winner, then those who stayed; among them the most crossings, then the least taken."""
    say = layout.say

    def standing(number: int) -> tuple[bool, bool, int, int]:
        tally = view.tallies[number]
        return number != winner, not table.at(number).present, -tally.crossings, tally.sips

    tonight = {identity(each): each.taken for each in night.standings} if night else {}
    order = sorted(range(len(view.tallies)), key=standing)
    lines = []
    for number in order:
        seat, place = table.at(number), 1 + [*map(standing, order)].index(standing(number))
        rank = "🏆" if number == winner else "▫️" if winner is None else f"`{place}`"
        total = tonight.get(identity(seat), {})
        lines.append(
            dotted(
                f"{rank} {bold(seat_label(layout, seat))}",
                layout.score(view, number),
                worded(say, table.total(number)),
                say("{number} tonight", number=worded(say, total))
                if sum(total.values()) > view.tallies[number].sips
                else None,
            )
        )
    return lines


def _tonight(say: Language, night: Night) -> str:
    if len(night.standings) < 2:
        return ""
    standings = (
        f"{MEDALS.get(each.rank, '') if each.wins else ''} {name(say, each)} {each.wins}".lstrip()
        for each in night.standings
    )
    return small(say("Wins tonight: {standings}", standings=within(550, standings, " · ")))


def _up_next(table: PublicTable, say: Language) -> str:
    if len(table.next_pair) < 2:
        return ""
    winner, challenger = (name(say, seat) for seat in table.next_pair)
    return "⚔️ " + say(
        "Up next: {winner} against {challenger}", winner=winner, challenger=challenger
    )
