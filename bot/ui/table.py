"""The table during a game. It has the same lines at every move, so that its buttons stay put."""

from discord import ButtonStyle

from bot.rules.game import View
from bot.storage.games import Seat
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import headline, house_rules
from bot.ui.components import (
    GREEN,
    GREY,
    PICTURE_NAME,
    RED,
    ButtonId,
    Message,
    Part,
    button,
    divider,
    picture,
    row,
    text,
)
from bot.ui.layouts.base import AnyLayout, Board
from bot.ui.markup import bold, countdown, dotted, name, names, small, within


def game_table(table: PublicTable, view: View, layout: AnyLayout, *, pictures: bool) -> Message:
    say, board = layout.say, layout.board(table, view)
    news = headline.news(table, view, layout)
    details = within(700, filter(None, (*news.details, board.pending)), " · ")
    first_or_none = say("The first penalty of the game") if table.taken else say("No penalties yet")
    footer = _next(table, view, say), _scores(table, view, layout)
    parts = [
        text(
            f"### {news.headline}",
            details or (say("The cards can wait.") if table.paused_until else say("Play goes on.")),
            headline.earlier_penalties(table, say) or small(first_or_none),
        ),
        divider(),
        text(
            _turn(table, view, layout, board),
            _time(table, say),
            *map(small, [dotted(*footer)] if table.variant.solo else footer),
        ),
        *_moves(table, view, board),
        _controls(table, say),
        *_guesses(table, say),
    ]
    accent = GREY if table.paused_until else RED if news.bad else GREEN
    return framed(table, layout, board, parts, accent, pictures=pictures)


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
    tonight = (
        say("game {number} tonight", number=table.game_number) if table.game_number > 1 else ""
    )
    title = small(dotted(house_rules.title(say, table.variant, table.options), tonight))
    if not (pictures and board.draw):
        return Message([text(title, board.sketch), *parts], accent)
    alt = say("The cards on the table: {status}", status=board.status)
    return Message([text(title), picture(alt), *parts], accent, (PICTURE_NAME, board.draw()))


def seat_label(layout: AnyLayout, seat: Seat) -> str:
    """A seat's mark and name, and why it is empty if it is."""
    say, who = layout.say, name(layout.say, seat)
    if seat.status == "kicked":
        who = say("{name} (removed)", name=who)
    elif seat.status == "unseated":
        who = say("{name} (away)", name=who)
    elif not seat.present:
        who = say("{name} (left)", name=who)
    return f"{layout.mark(seat.number or 0)} {who}".lstrip()


def _turn(table: PublicTable, view: View, layout: AnyLayout, board: Board) -> str:
    seat = table.at(view.active)
    return dotted(f"👉 {bold(name(layout.say, seat))}", board.status)


def _time(table: PublicTable, say: Language) -> str:
    """A line of its own only on a clock, where there always is one."""
    return _countdown(table, say) or "⏱️ …" if table.options.timer else ""


def _countdown(table: PublicTable, say: Language) -> str:
    if table.paused_until:
        return "⏸️ " + say("Resumes {when}", when=countdown(table.paused_until))
    if table.clock_ends:
        return "⏱️ " + say("Time is up {when}", when=countdown(table.clock_ends))
    return ""


def _next(table: PublicTable, view: View, say: Language) -> str:
    seat = table.at(view.active)
    facts = ["" if table.options.timer else _countdown(table, say)]
    if table.open_to_stand_ins:
        facts.append("💤 " + say("Any player may flip for {name}", name=name(say, seat)))
    elif seat.controller == "guest":
        sponsor = next(other for other in table.seats if other.person_id == seat.user_id)
        facts.append("📱 " + say("{name} presses for this guest", name=name(say, sponsor)))
    if table.next_up:
        facts.append(say("Next: {name}", name=name(say, table.next_up)))
    if table.waiting:
        facts.append(say("Queue: {names}", names=names(say, table.waiting, most=3)))
    if table.host and table.next_up and not any(facts[:-1]):
        facts.append(say("Host: {name}", name=name(say, table.host)))
    return dotted(*facts)


def _scores(table: PublicTable, view: View, layout: AnyLayout) -> str:
    """Someone who left owing nothing takes up no room."""
    scores = []
    for number, tally in enumerate(view.tallies):
        if (seat := table.at(number)).present or tally.sips:
            total = worded(layout.say, table.total(number))
            progress = layout.score(view, number)
            if len(view.tallies) == 1:
                return dotted(progress, total)
            scores.append(" ".join(filter(None, (seat_label(layout, seat), progress, total))))
    return within(2000, scores, " · ")


def _moves(table: PublicTable, view: View, board: Board) -> list[Part]:
    playable = not table.paused_until and table.at(view.active).controller != "bot"
    return [
        row(
            *(
                button(
                    move.label,
                    ButtonId(table.id, move.action, view.step),
                    move.style,
                    enabled=playable and move.applies,
                    emoji=move.emoji,
                )
                for move in moves
            )
        )
        for moves in board.moves
    ]


def _controls(table: PublicTable, say: Language) -> Part:
    more = button(say("More"), ButtonId(table.id, "more"))
    resume = None
    if table.paused_until:
        resume = button(say("Resume"), ButtonId(table.id, "resume"), ButtonStyle.success)
    if table.variant.solo:
        return row(button(say("Give up"), ButtonId(table.id, "leave")), more, resume)
    room = sum(seat.present for seat in table.seats) < table.variant.room
    return row(
        button(say("Join"), ButtonId(table.id, "join"), enabled=room),
        button(say("Leave"), ButtonId(table.id, "leave")),
        more,
        resume,
    )


def _guesses(table: PublicTable, say: Language) -> list[Part]:
    """Set apart at the foot, so that nobody takes them for their own move."""
    if not table.guessing:
        return []
    right = table.news[-1].right if table.news else None
    if table.guessed:
        line = say("Guesses are in from {names}", names=names(say, map(table.seat, table.guessed)))
    elif right:
        line = say("Guessed right: {names}", names=names(say, map(table.seat, right)))
    elif right is not None:
        line = say("Nobody guessed that one")
    else:
        line = say("Not your turn? Guess the next card")
    return [
        divider(),
        text(small(f"🔮 {line}")),
        row(
            button(say("Guess safe"), ButtonId(table.id, "guess_safe")),
            button(say("Guess hit"), ButtonId(table.id, "guess_hit")),
        ),
    ]
