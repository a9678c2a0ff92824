"""A cup from its draw to its champion."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from discord import ButtonStyle

from bot.cups.bracket import Stage
from bot.cups.public import Listed, PublicCup
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import story
from bot.ui.components import (
    GOLD,
    GREY,
    PICTURE_NAME,
    ButtonId,
    Message,
    button,
    divider,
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
_MOST_NAMED = 3
_Links = Literal["whole", "threads", "running"]
_LINK = re.compile(r"(?<!\\)\[([^]]*)]\(https:[^)]*\)")


def bracket(table: PublicTable, cup: PublicCup, say: Language) -> Message:
    present = len(cup.rounds) - 1
    top = [
        words.title(table, say),
        f"## 🏆 {words.round_name(cup, say, present)}",
        _legend(cup, say),
    ]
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
        top += [small(dotted(players, rounds)), _why_unopposed(table, cup, say) or ""]
        top += [] if cup.counted else [small(uncounted)]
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


def _verdict(table: PublicTable, cup: PublicCup, say: Language) -> str:
    table, stopped = short_table(table), table.closed == "stopped"
    if cup.champion is not None:
        return "🏆 " + say("{name} wins the cup!", name=name(say, table.seat(cup.champion)))
    if table.closed and (why := story.interruption(table, say, table.news[-1], stopped=stopped)):
        return why
    if table.closed == "expired":
        return "💤 " + say("Closed after a long quiet")
    return "💤 " + say("The cup ends with no champion")


def _why_unopposed(table: PublicTable, cup: PublicCup, say: Language) -> str | None:
    """A final with two or more in it tells its own story."""
    if len(cup.rounds[-1][0].heat.players) > 1:
        return None
    short = short_table(table)
    gone = [words.result(short, say, e) for e in cup.rounds[-2] if e.heat.winner in e.absent]
    return small(dotted(say("Nobody else reached the final"), *gone[:_MOST_NAMED]))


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
        unbroken(f"{words.MARKS[stage]} {meaning}" + f": {stages[stage]}" * counted)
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
        heading = [bold(words.round_name(cup, say, round_))] if len(heats) > 1 else []
        if _height([*lines, *heading, *heats]) > room:
            break
        lines += [*heading, *heats]
    return lines


def _heats(table: PublicTable, cup: PublicCup, say: Language, round_: int) -> list[str]:
    """A line for a pair, and two for more. A crowd's links lead only to the threads."""
    listed, wide = cup.rounds[round_], [short_table(table, ems) for ems in WIDTHS]

    def line(each: Listed, links: _Links, tables: Sequence[PublicTable]) -> str:
        mark, label = words.mark(table, each), words.heat_label(say, listed, each)
        most = (1 if len(each.heat.players) <= 2 or each.heat.over else 2) + len(each.absent)
        for short in tables:
            shown = f"{mark} {label}: {_who(short, say, each)}"
            if len(wrapped(shown, SMALL, tidy=False)) <= most:
                break
        if (address := each.address) and (each.heat.running or links != "running"):
            shorter = links != "whole" and address.channel_id != table.address.channel_id
            url = link(address._replace(message_id=None) if shorter else address)
            shown = shown.replace(label, f"[{label}]({url})", 1)
        return small(shown)

    ways: list[tuple[_Links, list[PublicTable]]] = [
        ("whole", wide),
        ("threads", wide),
        ("threads", wide[-1:]),
        ("running", wide[-1:]),
    ]
    for links, tables in ways:
        if words.fit_a_message(lines := [line(each, links, tables) for each in listed]):
            return lines
    return [_briefest(table, say, each) for each in listed]


def _briefest(table: PublicTable, say: Language, each: Listed) -> str:
    """For names that take many characters to show little."""
    number, heat, address, _ = each
    label = f"[#{number + 1}]({link(address._replace(message_id=None))})" if address else ""
    winner = "" if heat.winner is None else name(say, short_table(table, 4).seat(heat.winner))
    shown = winner if len(winner) < 24 else ""
    return small(f"{words.mark(table, each)} {label or number + 1} {shown}")


def _who(table: PublicTable, say: Language, each: Listed) -> str:
    there = (table.seat(player) for player in each.heat.players if player not in each.absent)
    lead = words.result(table, say, each) or ", ".join(name(say, seat) for seat in there)
    if each.heat.stage == "empty":  # That says it of the no-shows.
        each = each._replace(absent={p: why for p, why in each.absent.items() if why != "no-show"})
    return dotted(lead, words.absentees(table, say, each))


def _height(lines: Sequence[str]) -> int:
    return height(_LINK.sub(r"\1", line) for line in lines)
