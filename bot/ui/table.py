"""The table during a game. It has the same lines at every move, so that its buttons stay put."""

from discord import ButtonStyle

from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import headline, house_rules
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
    divider,
    picture,
    row,
    text,
)
from bot.ui.layouts.base import AnyLayout, Board
from bot.ui.markup import bold, countdown, dotted, name, names, small, within

_UNBROKEN = "\N{NO-BREAK SPACE}"


def game_table(table: PublicTable, view: View, layout: AnyLayout, *, pictures: bool) -> Message:
    say, board = layout.say, layout.board(table, view)
    news = headline.news(table, view, layout, board.trail)
    details = within(700, filter(None, (*news.details, board.pending)), " · ")
    nothing_new = say("The cards can wait.") if table.paused_until else say("Play goes on.")
    nothing_before = (
        say("The first penalty of the game") if table.taken else say("No penalties yet")
    )
    parts = [
        text(
            f"## {news.headline}",
            details or nothing_new,
            headline.earlier_penalties(table, say) or small(nothing_before),
        ),
        divider(),
        text(*_turn(table, view, say, board), *map(small, _scores(table, view, layout))),
        *_moves(table, view, board),
        *_controls(table, say),
        *_guesses(table, say),
    ]
    hit = board.pending or (table.news and table.news[-1].owed)
    accent = GREY if table.paused_until else GOLD if table.last_seconds else RED if hit else GREEN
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
    number = say("game {number}", number=table.game_number) if table.game_number > 1 else ""
    title = house_rules.title(say, table.variant, table.options)
    title = small(dotted(title, number.replace(" ", _UNBROKEN)))
    clock = f"### {_countdown(table, say) or '⏱️ 🤖'}" if table.options.timer and table.live else ""
    if not (pictures and board.draw):
        return Message([text(title, clock, board.sketch), *parts], accent)
    alt = say("The cards on the table: {status}", status=board.status)
    return Message([text(title, clock), picture(alt), *parts], accent, (PICTURE_NAME, board.draw()))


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


def _turn(table: PublicTable, view: View, say: Language, board: Board) -> list[str]:
    """Whose turn it is, how they stand, and one line on whatever else matters most."""
    seat = table.at(view.active)
    following = table.next_up and say("Next: {name}", name=name(say, table.next_up))
    turn = dotted(f"👉 {bold(name(say, seat))}", following or say("Your move"))
    phone = ""
    if seat.controller == "guest":
        sponsor = next(other for other in table.seats if other.person_id == seat.user_id)
        phone = "📱 " + say("{name} presses for this guest", name=name(say, sponsor))
    if table.options.timer:  # The clock has the line, at the top.
        return [turn, dotted(board.status, phone)]

    idle = table.open_to_stand_ins and "💤 " + say(
        "Any player may flip for {name}", name=name(say, seat)
    )
    queue = table.waiting and say("Queue: {names}", names=names(say, table.waiting, most=2))
    host = say("Host: {name}", name=name(say, table.host or seat))
    host = host if table.next_up else say("Everyone else can watch")
    return [turn, board.status, small(_countdown(table, say) or idle or phone or queue or host)]


def _countdown(table: PublicTable, say: Language) -> str:
    if table.paused_until:
        return "⏸️ " + say("Resumes {when}", when=countdown(table.paused_until))
    if not table.clock_ends:
        return ""
    # The seconds are in plain text too, for a phone on which the countdown stands still.
    seconds = say("of {seconds} s", seconds=max(1, round(table.clock_seconds)))
    if table.last_seconds:
        seconds = "≤ " + say("{seconds} s", seconds=table.last_seconds)
    return f"⏱️ {say('Ends {when}', when=countdown(table.clock_ends))} ({seconds})"


def _scores(table: PublicTable, view: View, layout: AnyLayout) -> list[str]:
    """Someone who left owing nothing takes up no room. Seats with a mark get a line each."""
    scores = [
        (
            seat_label(layout, seat),
            layout.score(view, number),
            worded(layout.say, table.total(number)),
        )
        for number, tally in enumerate(view.tallies)
        if (seat := table.at(number)).present or tally.sips
    ]
    if layout.mark(0) or len(view.tallies) == 1:
        return [within(300, filter(None, score), " · ") for score in scores]
    return [within(2000, (_UNBROKEN.join(filter(None, score)) for score in scores), " · ")]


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


def _controls(table: PublicTable, say: Language) -> list[Part]:
    seats = [button(say("Give up"), ButtonId(table.id, "leave"))]
    if table.mode.shared:
        seats = [
            button(say("Join"), ButtonId(table.id, "join"), enabled=table.has_room),
            button(say("Leave"), ButtonId(table.id, "leave")),
        ]
    rows = [row(*seats, button(say("More"), ButtonId(table.id, "more")))]
    if table.paused_until:
        rows.append(row(button(say("Resume"), ButtonId(table.id, "resume"), ButtonStyle.success)))
    return rows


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
