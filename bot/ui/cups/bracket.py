"""A cup from its draw to its champion, and each round as a private page."""

import re
from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle

from bot.cups.bracket import Heat, Stage
from bot.cups.public import Listed, PublicCup
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import heat as heat_screen
from bot.ui import story
from bot.ui.components import (
    GOLD,
    GREY,
    PICTURE_NAME,
    ButtonId,
    Message,
    button,
    divider,
    link_button,
    picture,
    row,
    text,
)
from bot.ui.cups import words
from bot.ui.fitting import SMALL, height, wrapped
from bot.ui.markup import bold, dotted, link, name, small, unbroken
from bot.ui.pictures import champion
from bot.ui.short_names import WIDTHS, short_table

# What a phone has for the rounds. The present one is listed whole even where it needs more.
_ROUNDS_PX, _ROUNDS_UNDER_A_PICTURE_PX = 440, 190
# Of a message's 4,000 characters and 10,000 bytes.
_MOST_CHARACTERS, _MOST_BYTES = 3400, 7500
_LINK = re.compile(r"(?<!\\)\[([^]]*)]\(https:[^)]*\)")
_MARKS: dict[Stage, str] = {
    "waiting": "🕒",
    "called": "🔔",
    "playing": "▶️",
    **dict.fromkeys(("won", "walkover", "bye"), "✅"),
    **dict.fromkeys(("empty", "undecided"), "✖️"),
}


def bracket(table: PublicTable, cup: PublicCup, say: Language) -> Message:
    present = len(cup.rounds) - 1
    top = [words.title(table, say), f"## 🏆 {_round_name(cup, say, present)}", _legend(cup, say)]
    why = words.why_no_threads(cup, say) if len(cup.rounds[present]) > 1 else None
    lines = _heats(table, cup, say, present)
    room = _ROUNDS_PX - height([*top, why]) - _height(lines)
    earlier = _earlier_rounds(table, cup, say, present, room)
    parts = [
        text(*top, why),
        divider(),
        text(*lines, *earlier),
        row(
            button(say("Bracket"), ButtonId(table.id, "bracket")),
            button(say("More"), ButtonId(table.id, "more")),
        ),
    ]
    return Message(parts, GOLD)


def ending(table: PublicTable, cup: PublicCup, say: Language, *, pictures: bool) -> Message:
    """It is made to be forwarded, so its text needs no picture."""
    entrants = sum(len(each.heat.players) for each in cup.rounds[0]) if cup.rounds else 0
    top = [words.title(table, say), f"## {_verdict(table, cup, say)}"]
    if won := cup.champion is not None:
        players = say.plural("{count} player", "{count} players", entrants)
        rounds = say.plural("{count} round", "{count} rounds", len(cup.rounds))
        uncounted = say("It is on no board. That takes a member who wins it by playing others.")
        top += [small(dotted(players, rounds)), "" if cup.counted else small(uncounted)]
    pictured = won and pictures
    room = (_ROUNDS_UNDER_A_PICTURE_PX if pictured else _ROUNDS_PX - 100) - height(top[3:])
    results = [] if table.closed else _earlier_rounds(table, cup, say, len(cup.rounds), room)
    played = any(each.heat.stage == "won" for heats in cup.rounds for each in heats)
    looking_back = [
        button(say("Bracket"), ButtonId(table.id, "bracket")) if cup.rounds else None,
        button(say("Recap"), ButtonId(table.id, "recap")) if played else None,
    ]
    parts = [
        text(*top),
        *([picture(say("The champion's trophy"))] if pictured else []),
        *([text(*results)] if results else []),
        *([row(*looking_back)] if any(looking_back) else []),
        row(button(say("Next game"), ButtonId(table.id, "rematch"), ButtonStyle.success)),
    ]
    file = (PICTURE_NAME, champion.draw(entrants)) if pictured else None
    return Message(parts, GOLD if won else GREY, file)


def page(table: PublicTable, cup: PublicCup, say: Language, user_id: int, number: int) -> Message:
    """Round `number`, counting from 1, or with 0 the latest. It leads to the reader's own heat."""
    round_ = (min(number, len(cup.rounds)) or len(cup.rounds)) - 1
    theirs = {seat.id for seat in table.seats if seat.present and seat.user_id == user_id}
    running = (each for each in cup.rounds[-1] if each.heat.running and table.live)
    own = next((each.address for each in running if theirs & set(each.heat.players)), None)
    before, after = (ButtonId(table.id, "bracket", str(round_ + n)) for n in (0, 2))
    turning = row(
        button(say("Previous"), before, enabled=round_ > 0),
        button(say("Next"), after, enabled=round_ + 1 < len(cup.rounds)),
    )
    way = (say("Go to your heat"), own) if own else (say("Go to the cup"), table.address)
    parts = [
        text(f"## {_round_name(cup, say, round_)}", *_heats(table, cup, say, round_)),
        *([turning] if len(cup.rounds) > 1 else []),
        row(link_button(way[0], link(way[1]))),
    ]
    return Message(parts, GREY)


def _verdict(table: PublicTable, cup: PublicCup, say: Language) -> str:
    table, stopped = short_table(table), table.closed == "stopped"
    if cup.champion is not None:
        return "🏆 " + say("{name} wins the cup!", name=name(say, table.seat(cup.champion)))
    if table.closed and (why := story.interruption(table, say, table.news[-1], stopped=stopped)):
        return why
    if table.closed == "expired":
        return "💤 " + say("Closed after a long quiet")
    return "💤 " + say("The cup ends with no champion")


def _round_name(cup: PublicCup, say: Language, round_: int) -> str:
    return heat_screen.round_name(say, round_, final=len(cup.rounds[round_]) == 1)


def _legend(cup: PublicCup, say: Language) -> str:
    """It counts the heats, and so explains their marks."""
    stages = Counter(each.heat.stage for each in cup.rounds[-1])
    meanings: dict[Stage, str] = {
        "playing": say("playing"),
        "called": say("getting ready"),
        "waiting": say("to come"),
    }
    counted = len(cup.rounds[-1]) > 1
    each = (
        unbroken(f"{_MARKS[stage]} {meaning}" + f": {stages[stage]}" * counted)
        for stage, meaning in meanings.items()
        if stages[stage]
    )
    return small(dotted(*each))


def _earlier_rounds(
    table: PublicTable, cup: PublicCup, say: Language, before: int, room: int
) -> list[str]:
    """Latest first, as far as there is room. The others are on their own pages."""
    lines: list[str] = []
    for round_ in reversed(range(before)):
        heats = _heats(table, cup, say, round_)
        heading = [bold(_round_name(cup, say, round_))] if len(heats) > 1 else []
        if _height([*lines, *heading, *heats]) > room:
            break
        lines += [*heading, *heats]
    return lines


def _heats(table: PublicTable, cup: PublicCup, say: Language, round_: int) -> list[str]:
    """A line for a pair, and two for more. A crowd's links lead only to the threads."""
    listed, wide = cup.rounds[round_], [short_table(table, ems) for ems in WIDTHS]

    def line(each: Listed, *, whole_link: bool, tables: Sequence[PublicTable]) -> str:
        label = say("Final") if len(listed) == 1 else say("Heat {number}", number=each.number + 1)
        mark, label = _MARKS[each.heat.stage], unbroken(label)
        most = 1 if len(each.heat.players) <= 2 or each.heat.over else 2
        for short in tables:
            shown = f"{mark} {label}: {_who(short, say, each.heat)}"
            if len(wrapped(shown, SMALL, tidy=False)) <= most:
                break
        if address := each.address:
            in_thread = address.channel_id != table.address.channel_id
            url = link(address._replace(message_id=None) if in_thread > whole_link else address)
            shown = shown.replace(label, f"[{label}]({url})", 1)
        return small(shown)

    for whole_link, tables in ((True, wide), (False, wide), (False, wide[-1:])):
        lines = [line(each, whole_link=whole_link, tables=tables) for each in listed]
        if _is_within_limits(lines):
            return lines
    return [_briefest(table, say, each) for each in listed]


def _briefest(table: PublicTable, say: Language, each: Listed) -> str:
    """For names that take many characters to show little."""
    number, heat, address = each
    label = f"[#{number + 1}]({link(address._replace(message_id=None))})" if address else ""
    winner = "" if heat.winner is None else name(say, short_table(table, 4).seat(heat.winner))
    return small(f"{_MARKS[heat.stage]} {label or number + 1} {winner if len(winner) < 24 else ''}")


def _who(table: PublicTable, say: Language, heat: Heat) -> str:
    if heat.stage == "empty":
        return say("nobody came")
    if heat.stage == "undecided":
        return say("no winner")
    if heat.winner is None:
        there = (seat for seat in map(table.seat, heat.players) if seat.present or not table.live)
        return ", ".join(name(say, seat) for seat in there)
    how = {"walkover": say("walkover"), "bye": say("bye")}.get(heat.stage)
    return bold(name(say, table.seat(heat.winner))) + (f" ({how})" if how else "")


def _is_within_limits(lines: Sequence[str]) -> bool:
    whole = "\n".join(lines)
    characters = len(whole.encode("utf-16-le")) // 2
    return characters <= _MOST_CHARACTERS and len(whole.encode()) <= _MOST_BYTES


def _height(lines: Sequence[str]) -> int:
    return height(_LINK.sub(r"\1", line) for line in lines)
