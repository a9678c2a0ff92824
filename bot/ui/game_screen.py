"""The table during a game.

A chat holds its foot still, so all that varies is above the moves. From there down the rows and
their labels stay the same all game, and a finger finds each button where it was.
"""

from discord import ButtonStyle

from bot.rules.events import Flipped
from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.marks import N_
from bot.ui import card_lines, guesses, headline, seats, variant_words
from bot.ui.components import (
    GOLD,
    GREEN,
    GREY,
    PICTURE_NAME,
    RED,
    ButtonId,
    Choice,
    Extras,
    Message,
    Part,
    button,
    divider,
    menu,
    picture,
    row,
    rows,
    text,
)
from bot.ui.layouts.base import AnyLayout, Board, MoveButton, PlayerMenu
from bot.ui.markup import bold, countdown, dotted, name, name_in_a_label, names, small

# Beyond this many players, the totals are under More.
_MOST_WITH_TOTALS = 4
# Its value in the menu of players.
NOBODY = "nobody"
_ENDS = N_("Ends {when}")


def game_table(
    table: PublicTable, view: View, layout: AnyLayout, extras: Extras, *, pictures: bool
) -> Message:
    say, board = layout.say, layout.board(table, view)
    news = headline.news(table, view, layout, board.trail, extras.opening)
    asides = [
        card_lines.hidden(say) if table.line_just_hidden else "",
        headline.earlier_penalties(table, say),
        *_totals(table, view, layout),
        say("Queue: {names}", names=names(say, table.waiting, 1)) if table.waiting else "",
        *guesses.lines(table, say),
    ]
    resume = ButtonId(table.id, "resume")
    parts = [
        text(
            f"## {news.headline}",
            dotted(*news.details),
            _pending(table, board),
            *map(small, asides),
        ),
        divider(),
        text(*_turn(table, view, say), board.status),
        *([row(button(say("Resume"), resume, ButtonStyle.success))] if table.paused_until else []),
        *_moves(table, view, board, say),
        _controls(table, say, extras),
        *guesses.buttons(table),
    ]
    hit = board.pending or (table.news and table.news[-1].owed)
    accent = GREY if table.paused_until else GOLD if table.last_seconds else RED if hit else GREEN
    return framed(table, layout, board, parts, accent, extras.subtitle, pictures=pictures)


def framed(
    table: PublicTable,
    layout: AnyLayout,
    board: Board,
    parts: list[Part],
    accent: int,
    subtitle: str,
    *,
    pictures: bool,
) -> Message:
    """Under the game's title and its cards."""
    say = layout.say
    numbered = table.mode.shared and table.game_number > 1
    number = say("game {number}", number=table.game_number) if numbered else ""
    title = small(
        dotted(variant_words.title(say, table.variant, table.options), subtitle or number)
    )
    clock = f"### {time_left(table, say) or '⏱️ 🤖'}" if table.options.timer and table.live else ""
    if not (pictures and board.draw):
        return Message([text(title, clock, board.sketch), *parts], accent)
    alt = say("The cards on the table: {status}", status=board.status)
    return Message([text(title, clock), picture(alt), *parts], accent, (PICTURE_NAME, board.draw()))


def _pending(table: PublicTable, board: Board) -> str:
    """With its card, once other news has taken the headline."""
    just_turned = any(isinstance(e, Flipped) for entry in table.news[-1:] for e in entry.events)
    return board.pending if just_turned else board.pending_with_its_card


def _totals(table: PublicTable, view: View, layout: AnyLayout) -> list[str]:
    """A line each where the picture tells seats apart, or there is only one."""
    numbers = [*range(len(view.tallies))]
    if len(numbers) > _MOST_WITH_TOTALS:
        numbers = [number for number in numbers if table.at(number).present]
    if len(numbers) > _MOST_WITH_TOTALS:
        return []
    if layout.mark(0) or len(view.tallies) == 1:
        return [dotted(*seats.standing(table, view, layout, number)) for number in numbers]
    return [seats.totals(table, view, layout, numbers)]


def _turn(table: PublicTable, view: View, say: Language) -> list[str]:
    seat = table.at(view.active)
    turn = f"👉 {bold(name(say, seat))}"
    coming = ", ".join(name(say, each) for each in table.coming)
    order = coming and say("Next: {name}", name=coming)
    lines = [turn] if table.mode.rivals else [turn, small(order)]
    if seat.controller == "guest":
        sponsor = name(say, seats.sponsor(table, seat))
        lines.append(small("📱 " + say("On {name}'s phone", name=sponsor)))
    if table.open_to_stand_ins:
        lines.append(small("💤 " + say("Any player may flip for them")))
    return lines if table.options.timer else [*lines, small(time_left(table, say))]


def _moves(table: PublicTable, view: View, board: Board, say: Language) -> list[Part]:
    playable = not table.paused_until and table.at(view.active).controller != "bot"

    def as_button(move: MoveButton) -> Part:
        target, lit = ButtonId(table.id, move.action, view.step), playable and move.applies
        if move.action in table.rules.actions:  # Set apart, so that a cog may have a "more".
            target = ButtonId(table.id, "move", view.step, move.action)
        return button(move.label, target, move.style if lit else ButtonStyle.secondary, enabled=lit)

    def as_menu(aimed: PlayerMenu) -> Part:
        numbers = table.targets.get(aimed.action, ()) if playable else ()
        nobody = Choice(say("Nobody"), NOBODY, say("No penalty"))
        choices = (
            nobody if n is None else Choice(name_in_a_label(say, table.at(n)), str(n))
            for n in numbers
        )
        target = ButtonId(table.id, "aim", view.menu_step, aimed.action)
        return menu(target, aimed.placeholder, choices)

    parts = []
    for items in board.rows:
        parts += rows([as_button(item) for item in items if isinstance(item, MoveButton)])
        parts += [as_menu(item) for item in items if isinstance(item, PlayerMenu)]
    return parts


def _controls(table: PublicTable, say: Language, extras: Extras) -> Part:
    join = button(say("Join"), ButtonId(table.id, "join"), enabled=table.has_room)
    more = button(say("More"), ButtonId(table.id, "more"))
    return row((extras.control or join) if table.mode.shared else None, more)


def time_left(table: PublicTable, say: Language, sentence: str = _ENDS) -> str:
    if table.paused_until:
        return "⏸️ " + say("Resumes {when}", when=countdown(table.paused_until))
    if not table.clock_ends:
        return ""
    # The seconds are in plain text too, for a phone on which the countdown stands still.
    seconds = say("of {seconds} s", seconds=max(1, round(table.clock_seconds)))
    if table.last_seconds:
        seconds = "≤ " + say("{seconds} s", seconds=table.last_seconds)
    return f"⏱️ {say(sentence, when=countdown(table.clock_ends))} ({seconds})"
