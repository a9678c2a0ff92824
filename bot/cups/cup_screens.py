"""Which screen a cup shows, its sign-ups, and the private panel behind its More."""

from discord import ButtonStyle

from bot.cups import words
from bot.cups.bracket import FEWEST_ENTRANTS
from bot.cups.bracket_screen import bracket, ending
from bot.cups.listing import PublicCup
from bot.tables.forecast import Forecast
from bot.tables.public import PublicTable
from bot.text.escaping import likeness
from bot.text.language import Language
from bot.ui import card_lines, lobby_screen, notices, story
from bot.ui.components import (
    GOLD,
    GREY,
    NO_GAME,
    ButtonId,
    Choice,
    Extras,
    Message,
    Part,
    button,
    divider,
    menu,
    row,
    text,
)
from bot.ui.lobby_screen import points_button
from bot.ui.markup import bold, dotted, name, name_in_a_label, small
from bot.ui.more import Reader

_MOST_IN_LARGE_TYPE = 12
_MOST_WITHOUT_A_CUP = 8
# What one menu holds.
_MENU_LENGTH = 25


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
    count = bold(say("{count} of {most} signed up", count=len(table.waiting), most=table.room))
    latest = table.news[-1] if table.news else None
    needed = say.plural(
        "It needs {count} more player.", "It needs {count} more players.", cup.players_needed
    )
    foot = [
        small(story.note(table, say, latest)) if latest and latest.by is not None else None,
        small(needed) if cup.players_needed else None,
        *lobby_screen.so_far(table, say, extras),
    ]
    join = button(
        say("Join"), ButtonId(table.id, "join"), ButtonStyle.success, enabled=table.has_room
    )
    parts = [
        text(*top),
        divider(),
        text(count, _entrants(table, say), *foot),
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


def _entrants(table: PublicTable, say: Language) -> str:
    host = f" ({say('host')})"
    each = [name(say, s) + host * bool(table.host and s.id == table.host.id) for s in table.waiting]
    return ", ".join(each) if len(each) <= _MOST_IN_LARGE_TYPE else small(", ".join(each))


def more(table: PublicTable, say: Language, reader: Reader) -> Message:
    user_id, in_charge, removable, has_commands, may_take_over, _ = reader
    own = [seat for seat in table.waiting if seat.user_id == user_id]

    def offer(label: str, action: str, shown: object = True) -> Part | None:
        return button(label, ButtonId(table.id, action)) if shown else None

    may_add = own and table.has_room and table.in_force.settings.guests
    brings_guests = not table.mode.drawn and (may_add or len(own) > 1)
    may_go_back = not table.mode.drawn and len(table.waiting) <= table.variant.room
    erase = button(say("Erase my data"), ButtonId(NO_GAME, "ask_forget"))
    stop = button(say("Stop"), ButtonId(table.id, "ask_stop"), ButtonStyle.danger)
    rows = [
        [offer(say("How to play"), "help"), points_button(table, say, user_id)],
        [offer(say("Add a guest"), "ask_guest", brings_guests)],
        [offer(say("Take over as host"), "take_over", may_take_over)],
        [offer(say("Back to one game"), "no_cup", in_charge and may_go_back)],
        [offer(say("Move down"), "down"), stop if in_charge else None],
        [offer(say("Leave"), "leave", own), None if has_commands else erase],
    ]
    host = table.host and small(say("Host: {name}", name=name(say, table.host)))
    how = say(
        "Press **{ready}** within a minute when your heat calls you. Its winner goes on. "
        "Anyone may watch any heat.",
        ready=say.label("Ready"),
    )
    parts = [text(words.title(table, say), host, how), *(row(*r) for r in rows if any(r))]
    placeholder = say("Kick someone") if in_charge else say("Remove a guest or a bot")
    in_order = sorted(removable, key=lambda seat: likeness(seat.name))
    labels = [(name_in_a_label(say, seat), seat.id) for seat in in_order]
    for at in range(0, len(labels), _MENU_LENGTH):
        some = labels[at : at + _MENU_LENGTH]
        first, last = (label[:1].upper() for label, _ in (some[0], some[-1]))
        span = f" ({first}–{last})" if len(labels) > _MENU_LENGTH else ""
        choices = (Choice(label, str(seat_id)) for label, seat_id in some)
        parts.append(menu(ButtonId(table.id, "remove", str(at)), placeholder + span, choices))
    if table.names_hidden:
        parts.append(text(small(notices.names_hidden(say))))
    return Message(parts, GREY)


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
