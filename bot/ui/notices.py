"""Short messages: refusals, receipts, reminders and the first hello."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from discord import ButtonStyle, ui

from bot.rules.refusals import Refused
from bot.tables.gathering import Gathering, Redirect
from bot.tables.place import Address
from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.tables.state import Entry
from bot.text.language import Language
from bot.text.marks import BotName, Keyword, Label, Name
from bot.ui import story, variant_words
from bot.ui.components import GREY, NO_GAME, ButtonId, Message, button, link_button, row, text
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import bold, code, dotted, link, mentions, name, names, small, user_name, within

_COMMAND = re.compile(r"(?<!`)/bridge [a-z]+")


def _reason(say: Language, refused: Refused) -> str:
    def shown(value: object) -> object:
        if isinstance(value, list):
            return say.all_of([str(shown(item)) for item in value])
        if isinstance(value, Label):
            return say.label(value)
        if isinstance(value, BotName):
            return bold(say(value))
        if isinstance(value, Name):
            return bold(user_name(say, value))
        if isinstance(value, Keyword):
            return code(value)
        return say(value) if isinstance(value, str) else value

    sentence = _COMMAND.sub(lambda found: code(found[0]), say(refused.sentence))
    values = {key: shown(value) for key, value in refused.values.items()}
    return sentence.format_map(values) if values else sentence


def not_added(say: Language, refused: Mapping[str, Refused]) -> str:
    lines = [f"{bold(user_name(say, name))}: {_reason(say, why)}" for name, why in refused.items()]
    return say("Not added:") + "\n" + within(say, 1800, lines, "\n")


def refusal(say: Language, refused: Refused) -> str | Message:
    sentence = _reason(say, refused)
    if not isinstance(refused, Redirect):
        return sentence
    labels = {"join": say("Join"), "resume": say.label("Resume"), "down": say("Move down")}
    offer, visit = refused.offer, link_button(say(refused.link_label), link(refused.address))
    if offer == "visit":
        return Message([text(sentence), row(visit)], GREY)
    remedy = button(labels[offer], ButtonId(refused.game_id, offer), ButtonStyle.success)
    return Message([text(sentence), row(remedy, visit if offer == "down" else None)], GREY)


def apology(say: Language, reference: str, *, storage: bool) -> str:
    if storage:
        sorry = say(
            "Sorry, I can't reach my notes just now. Your game is safe: try again in a moment."
        )
    else:
        sorry = say(
            "Sorry, something went wrong on my side. Your game is safe: check the table and go on."
        )
    return f"{sorry}\n{small(say('Reference: {reference}', reference=code(reference)))}"


def names_hidden(say: Language) -> str:
    return say("This server's AutoMod refused a name, so this table shows no names.")


def table_blocked(say: Language) -> str:
    return say(
        "This server's AutoMod refuses this table even without names. Ask a moderator to exempt "
        "this channel, or to add me to the server."
    )


def blocked(say: Language) -> str:
    return say("This server's AutoMod would not let me post that, probably over a name in it.")


def nothing_changed(say: Language) -> str:
    return say("Nothing was changed.")


def table_follows(say: Language) -> str:
    return say("The table is on its way to the bottom of the channel.")


def no_pictures(say: Language) -> str:
    return say("I lack **Attach Files** here, so this game has no pictures.")


def for_you_alone(say: Language, message: Message) -> Message:
    why = say("Only you see this, since the channel has just had one like it.")
    return replace(message, parts=[*message.parts, text(small(why))])


def plain_panel(words: str) -> Message:
    return Message([text(words)], GREY)


def receipt(
    table: PublicTable,
    layout: AnyLayout,
    entries: Sequence[Entry],
    before: Sequence[Seat],
    link_label: str,
) -> str:
    """What a command did to the seats `before`, for someone who may not have the table in sight."""
    say, view = layout.say, table.view
    lines = _seat_news(table, say, before)
    lines += [line for entry in entries for line in story.tell(table, layout, entry)]
    lines += [story.new_host(table, say, entry) for entry in entries]
    if table.live and view:
        board, active = layout.board(table, view), bold(name(say, table.at(view.active)))
        lines += [board.pending_with_its_card, dotted(f"👉 {active}", board.status)]
    elif table.live and not table.mode.organised:
        lines.append(say("At the table: {names}", names=names(say, table.waiting, most=20)))
        lines.append(small(variant_words.title(say, table.variant, table.options)))
    told = within(say, 1700, [*filter(None, lines)], "\n")
    return f"{told}\n{_jump(table.address, say, link_label)}"


def _seat_news(table: PublicTable, say: Language, before: Sequence[Seat]) -> list[str]:
    """What no entry tells: who joins before the deal, and a guest's switch to points."""
    lines, was_dry = [], {seat.id: seat.dry for seat in before if seat.present}
    for seat in (seat for seat in table.seats if seat.present):
        if seat.id not in was_dry and table.mode.begun and table.view is None:
            lines.append("👋 " + say("{name} plays from the next game", name=name(say, seat)))
        elif seat.id not in was_dry and table.view is None:
            lines.append("👋 " + say("{name} joins", name=name(say, seat)))
        if seat.dry and not was_dry.get(seat.id):
            lines.append(say("{name} takes points from now on.", name=name(say, seat)))
        elif was_dry.get(seat.id) and not seat.dry:
            lines.append(say("{name} no longer takes points.", name=name(say, seat)))
    return lines


def placeholder(user_ids: tuple[int, ...] = ()) -> Message:
    """A message that is about to become the table."""
    return replace(plain_panel(f"🌉 … {mentions(user_ids)}".rstrip()), mentions=user_ids)


def moved(address: Address, link_label: str, say: Language) -> Message:
    """What is no table says only where it is."""
    told = f"{say('This table has moved.')} " if link_label == Gathering.link_label else ""
    return plain_panel(small(told + _jump(address, say, link_label)))


def reminder(address: Address, seat: Seat, say: Language) -> str:
    """The only message of a game that pings anyone, but for a roll call."""
    mention = f"<@{seat.user_id}>"
    if seat.controller == "guest":
        words = say("{mention}, it's {name}'s turn!", mention=mention, name=name(say, seat))
    else:
        words = say("{mention}, it's your turn!", mention=mention)
    return f"{words} {_jump(address, say)}"


def call(address: Address, sentence: str, user_ids: Sequence[int], say: Language) -> str:
    """In plain text, since a notification may show nothing of a panel."""
    words = say(sentence, mentions=mentions(user_ids), ready=say.label("Ready"))
    return f"{words} {_jump(address, say)}"


def reminder_buttons(say: Language) -> ui.View:
    """Not a panel, which could have no plain text for the notification to show."""
    view = ui.View(timeout=None)
    view.add_item(button(say("Bring the table down"), ButtonId(NO_GAME, "down")))
    view.stop()
    return view


def _jump(address: Address, say: Language, label: str = Gathering.link_label) -> str:
    return f"[{say(label)}]({link(address)})"


def shown_privately(say: Language) -> Message:
    return plain_panel(
        say(
            "Discord would show this table to you alone, so nobody could play with you. That "
            "happens where **Use External Apps** is off, or where you may not post just now. "
            "Ask a moderator to allow it or to add me to the server, or play in a group chat."
        )
        + "\n"
        + say("It also happens if AutoMod objects to a name at the table.")
    )


def hello(say: Language) -> Message:
    words = text(
        "## 🌉 " + say("Across the Bridge"),
        say(
            "Hello! I deal quick card games for 1 to 20 friends. Flip the next card, and hope that "
            "it's a number. Play for sips of anything, or just for points."
        ),
        small(say("Type {command} in any channel.", command=code("/bridge start"))),
    )
    play = button(say("Play"), ButtonId(NO_GAME, "play"), ButtonStyle.primary)
    return Message([words, row(play, button(say("How to play"), ButtonId(NO_GAME, "help")))])
