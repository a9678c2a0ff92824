"""The table during a game. It has one height at every move, so that its buttons stay put."""

from collections import Counter

from discord import ButtonStyle

from bot.rules.cards import weight
from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import guesses, headline, house_rules, seats
from bot.ui.components import (
    GOLD,
    GREEN,
    GREY,
    PICTURE_NAME,
    RED,
    ButtonId,
    Message,
    Part,
    button,
    picture,
    row,
    text,
)
from bot.ui.countdown import time_left
from bot.ui.fitting import (
    BLANK,
    HEADLINE,
    NORMAL,
    SMALL,
    first_that_fits,
    fits,
    split,
    wrapped,
)
from bot.ui.heat import heat_name
from bot.ui.layouts.base import AnyLayout, Board
from bot.ui.markup import bold, cards, dotted, name, names, small
from bot.ui.short_names import WIDTHS, short_table

# Beyond this many players, the totals are under More.
_MOST_WITH_TOTALS = 4


def game_table(table: PublicTable, view: View, layout: AnyLayout, *, pictures: bool) -> Message:
    say, board = layout.say, layout.board(table, view)
    parts = [
        text(*_lines(table, view, layout, board, pictured=pictures and board.draw is not None)),
        *_moves(table, view, board),
        _controls(table, say),
        *guesses.question(table, say),
    ]
    hit = board.pending or (table.news and table.news[-1].owed)
    accent = GREY if table.paused_until else GOLD if table.last_seconds else RED if hit else GREEN
    return framed(table, layout, board, parts, accent, pictures=pictures)


def text_height(table: PublicTable) -> int:
    """From the cards down to the first row of buttons."""
    clock = 2 * SMALL.line_px if table.options.timer else 0
    return HEADLINE.line_px + 3 * NORMAL.line_px + _small_lines(table) * SMALL.line_px + clock


def framed(
    table: PublicTable,
    layout: AnyLayout,
    board: Board,
    parts: list[Part],
    accent: int,
    *,
    pictures: bool,
) -> Message:
    """Under the game's title and its cards."""
    say = layout.say
    numbered = table.mode.shared and table.game_number > 1
    number = say("game {number}", number=table.game_number) if numbered else ""
    number = heat_name(say, table.heat) if table.heat else number
    title = house_rules.title(say, table.variant, table.options)
    titles = [title, *([say(table.variant.name)] if number else []), *([""] if table.heat else [])]
    title = small(first_that_fits(dotted(words, number) for words in titles))
    clock = f"### {time_left(table, say) or '⏱️ 🤖'}" if table.options.timer and table.live else ""
    if not (pictures and board.draw):
        return Message([text(title, clock, board.sketch), *parts], accent)
    alt = say("The cards on the table: {status}", status=board.status)
    return Message([text(title, clock), picture(alt), *parts], accent, (PICTURE_NAME, board.draw()))


def _small_lines(table: PublicTable) -> int:
    if table.options.double_down:  # A call has a clock, and its stakes.
        return 5 if table.dealt > 2 else 4
    return 4 if table.mode.rivals or 2 < table.dealt <= _MOST_WITH_TOTALS else 3


def _lines(
    table: PublicTable, view: View, layout: AnyLayout, board: Board, *, pictured: bool
) -> list[str]:
    """Four lines that are always there, and a few small ones for whatever matters most."""
    say = layout.say
    top, facts = _news(table, view, layout, board, pictured=pictured)
    top, rest = split(top, HEADLINE)
    detail, details = split(dotted(rest, *facts), NORMAL)
    status, more_status = split(board.status, NORMAL)
    turn, order = _turn(table, view, say)
    urgent, phone = _urgent(table, say), _phone(table, view, say)
    before, queue = headline.earlier_penalties(table, say), _queue(table, say)
    scores = _scores(table, view, layout)
    with_totals = not scores and len(view.tallies) <= _MOST_WITH_TOTALS
    totals = seats.totals(table, view, layout) if with_totals else ""

    first_lines = [order, urgent, details, *scores, before, more_status]
    claims = [*first_lines, details, phone, totals, totals, queue, before]
    given = _share_out(_small_lines(table), claims)

    def shown(*each: str) -> list[str]:
        return [small(line) for words in each for line in wrapped(words, SMALL, given[words])]

    gap = [BLANK] * (not detail) + [small(BLANK)] * (_small_lines(table) - given.total())
    return [
        f"## {top}",
        detail,
        *shown(details, before),
        *gap,
        turn,
        *shown(order, urgent, phone),
        status or BLANK,
        *shown(more_status, *scores, totals, queue),
    ]


def _share_out(lines: int, claims: list[str]) -> Counter[str]:
    """Each claim in turn gets one more line for its words, if they need it and one is left."""
    given = Counter[str]()
    for words in claims:
        if given.total() < lines and given[words] < len(wrapped(words, SMALL)):
            given[words] += 1
    return given


def _news(
    table: PublicTable, view: View, layout: AnyLayout, board: Board, *, pictured: bool
) -> tuple[str, list[str]]:
    """Without a card that the headline has, or a lone safe one that the picture has."""
    top, details = headline.news(table, view, layout, board.trail)
    facts = [fact for words in (*details, board.pending) for fact in words.split(" · ") if fact]
    for card in board.trail[-1:]:
        shown = cards(card)
        repeated = shown in top or (pictured and facts == [shown] and not weight(card))
        others = [n for n, fact in enumerate(facts) if fact == shown][0 if repeated else 1 :]
        facts = [fact for n, fact in enumerate(facts) if n not in others]
    return top, facts


def _turn(table: PublicTable, view: View, say: Language) -> tuple[str, str]:
    """Whose turn it is, and who are next if they need a line of their own."""
    seat = table.at(view.active)
    turn, order = f"👉 {bold(name(say, seat))}", ""
    for ems in WIDTHS if table.coming else ():
        coming = short_table(table, ems).coming
        order = say("Next: {name}", name=", ".join(name(say, each) for each in coming))
        if len(coming) == 1 and fits(dotted(turn, order), NORMAL):
            return dotted(turn, order), ""
        if fits(order, SMALL):
            break
    whose = "🤖" if seat.controller == "bot" else say("Your move")
    return split(dotted(turn, whose), NORMAL)[0], order


def _urgent(table: PublicTable, say: Language) -> str:
    if not table.options.timer and (clock := time_left(table, say)):
        return clock
    return "💤 " + say("Any player may flip for them") if table.open_to_stand_ins else ""


def _phone(table: PublicTable, view: View, say: Language) -> str:
    if (seat := table.at(view.active)).controller != "guest":
        return ""
    return "📱 " + say("On {name}'s phone", name=name(say, seats.sponsor(table, seat)))


def _queue(table: PublicTable, say: Language) -> str:
    if not table.waiting:
        return ""
    queue = *(names(say, table.waiting, most) for most in (2, 1)), len(table.waiting)
    return first_that_fits(say("Queue: {names}", names=who) for who in queue)


def _scores(table: PublicTable, view: View, layout: AnyLayout) -> list[str]:
    """Where the picture tells seats apart, or there is only one."""
    if not (layout.mark(0) or len(view.tallies) == 1) or len(view.tallies) > _MOST_WITH_TOTALS:
        return []

    def line(number: int, ems: float) -> str:
        who = seats.seat_label(layout, short_table(table, ems).at(number))
        return dotted(who, layout.score(view, number), seats.total(table, layout.say, number))

    return [first_that_fits(line(n, ems) for ems in WIDTHS) for n in range(len(view.tallies))]


def _moves(table: PublicTable, view: View, board: Board) -> list[Part]:
    playable = not table.paused_until and table.at(view.active).controller != "bot"

    def target(action: str) -> ButtonId:
        if action in table.rules.actions:  # Set apart, so that a cog may have a "down" or a "more".
            return ButtonId(table.id, "move", view.step, action)
        return ButtonId(table.id, action, view.step)

    return [
        row(
            *(
                button(
                    move.label,
                    target(move.action),
                    move.style if playable and move.applies else ButtonStyle.secondary,
                    enabled=playable and move.applies,
                )
                for move in moves
            )
        )
        for moves in board.moves
    ]


def _controls(table: PublicTable, say: Language) -> Part:
    join = button(say("Join"), ButtonId(table.id, "join"), enabled=table.has_room)
    resume = button(say("Resume"), ButtonId(table.id, "resume"), ButtonStyle.success)
    more = button(say("More"), ButtonId(table.id, "more"))
    if table.heat:
        join = button(say("Bracket"), ButtonId(table.id, "bracket"))
    return row(join if table.mode.shared else None, more, resume if table.paused_until else None)
