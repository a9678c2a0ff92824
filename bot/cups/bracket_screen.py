"""A cup from its draw to its champion, and its private pages with who beat whom."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.cups import trophy, words
from bot.cups.bracket import Stage
from bot.cups.listing import Listed, PublicCup
from bot.tables.place import Address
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
    link_button,
    picture,
    row,
    text,
)
from bot.ui.lobby_screen import next_game_row
from bot.ui.markup import bold, dotted, link, name, names, small, within

# Earlier rounds are listed while there are no more heats than this. The rest are on their pages.
_MOST_HEATS = 8
_MOST_NAMED = 3


def bracket(table: PublicTable, cup: PublicCup, say: Language) -> Message:
    present = len(cup.rounds) - 1
    top = [
        words.title(table, say),
        f"## 🏆 {words.round_name(cup, say, present)}",
        _legend(cup, say),
    ]
    why = words.why_no_threads(cup, say) if len(cup.rounds[present]) > 1 else None
    parts = [
        text(*top, why),
        divider(),
        text(_rounds(table, cup, say, first_named=True)),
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
    results = "" if table.closed else _rounds(table, cup, say, first_named=False)
    played = any(each.heat.stage == "won" for heats in cup.rounds for each in heats)
    looking_back = [
        button(say("Bracket"), ButtonId(table.id, "bracket")) if cup.rounds else None,
        button(say("Recap"), ButtonId(table.id, "recap")) if played else None,
    ]
    parts = [
        text(*top),
        *([picture(say("The champion's trophy"))] if pictured else []),
        *([text(results)] if results else []),
        *([row(*looking_back)] if any(looking_back) else []),
        next_game_row(table, say),
    ]
    file = (PICTURE_NAME, trophy.draw(entrants)) if pictured else None
    return Message(parts, GOLD if won else GREY, file)


def _verdict(table: PublicTable, cup: PublicCup, say: Language) -> str:
    stopped = table.closed == "stopped"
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
    gone = [words.result(table, say, e) for e in cup.rounds[-2] if e.heat.winner in e.absent]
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
        f"{words.MARKS[stage]} {meaning}" + f": {stages[stage]}" * counted
        for stage, meaning in meanings.items()
        if stages[stage]
    )
    return small(dotted(*each))


def _rounds(table: PublicTable, cup: PublicCup, say: Language, *, first_named: bool) -> str:
    """Latest first."""
    lines: list[str] = []
    for round_ in reversed(range(len(cup.rounds))):
        heats, named = cup.rounds[round_], first_named and not lines
        heading = [] if named or len(heats) == 1 else [bold(words.round_name(cup, say, round_))]
        longer = [*lines, *heading, *_heats(table, say, heats)]
        too_many = sum(map(len, cup.rounds[round_:])) > _MOST_HEATS
        if lines and (too_many or not words.fit_a_message(longer)):
            break
        lines = longer
    return within(say, words.MOST_CHARACTERS, lines, "\n")


def _heats(table: PublicTable, say: Language, heats: Sequence[Listed]) -> list[str]:
    """Where a message has no room for every link, the names come first, and then running heats."""

    def line(each: Listed, address: Address | None) -> str:
        label = words.heat_label(say, heats, each)
        label = f"[{label}]({link(address)})" if address else label
        return small(f"{words.mark(table, each)} {label}: {_who(table, say, each)}")

    if words.fit_a_message(lines := [line(each, each.address) for each in heats]):
        return lines
    lines = [line(each, None) for each in heats]
    for number, each in enumerate(heats):
        if each.address and each.heat.running:
            in_a_thread = each.address.channel_id != table.address.channel_id
            linked = line(
                each, each.address._replace(message_id=None) if in_a_thread else each.address
            )
            if words.fit_a_message([*lines[:number], linked, *lines[number + 1 :]]):
                lines[number] = linked
    return lines


def _who(table: PublicTable, say: Language, each: Listed) -> str:
    there = (table.seat(player) for player in each.heat.players if player not in each.absent)
    lead = words.result(table, say, each) or ", ".join(name(say, seat) for seat in there)
    if each.heat.stage == "empty":  # That says it of the no-shows.
        each = each._replace(absent={p: why for p, why in each.absent.items() if why != "no-show"})
    return dotted(lead, words.absentees(table, say, each))


class _Page(NamedTuple):
    round: int
    # By the number of their heat.
    lines: dict[int, str]


def page(table: PublicTable, cup: PublicCup, say: Language, user_id: int, number: int) -> Message:
    """Counting from 1. With 0 it is the latest round's, with the reader's own heat if need be."""
    pages = [each for round_ in range(len(cup.rounds)) for each in _pages(table, cup, say, round_)]
    theirs = {seat.id for seat in table.seats if seat.present and seat.user_id == user_id}
    running = (each for each in cup.rounds[-1] if each.heat.running and table.live)
    own = next((each for each in running if theirs & set(each.heat.players)), None)
    latest = (n for n, each in enumerate(pages) if each.round == len(cup.rounds) - 1)
    usual = next(n for n in latest if own is None or own.number in pages[n].lines)
    at = min(number, len(pages)) - 1 if number else usual

    before, after = (ButtonId(table.id, "bracket", str(at + n)) for n in (0, 2))
    turning = row(
        button(say("Previous"), before, enabled=at > 0),
        button(say("Next"), after, enabled=at + 1 < len(pages)),
    )
    way = link_button(say("Go to the cup"), link(table.address))
    if own and own.address:
        way = link_button(say("Go to your heat"), link(own.address))
    heading = f"## {words.round_name(cup, say, pages[at].round)}"
    parts = [text(heading, *pages[at].lines.values()), *[turning] * (len(pages) > 1), row(way)]
    return Message(parts, GREY)


def _pages(table: PublicTable, cup: PublicCup, say: Language, round_: int) -> list[_Page]:
    """A round that is too long for a message does without its links, and then takes several."""
    listed = cup.rounds[round_]

    def line(each: Listed, *, linked: bool) -> str:
        label = words.heat_label(say, listed, each)
        label = f"[{label}]({link(each.address)})" if linked and each.address else label
        return f"{words.mark(table, each)} {label}: {_story(table, say, each)}"

    whole = {each.number: line(each, linked=True) for each in listed}
    if words.fit_a_message(whole.values()):
        return [_Page(round_, whole)]
    pages = [_Page(round_, {})]
    for each in listed:
        if not words.fit_a_message([*pages[-1].lines.values(), line(each, linked=False)]):
            pages.append(_Page(round_, {}))
        pages[-1].lines[each.number] = line(each, linked=False)
    return pages


def _story(table: PublicTable, say: Language, each: Listed) -> str:
    heat = each.heat
    others = [table.seat(p) for p in heat.players if p != heat.winner and p not in each.absent]
    lead, rest = words.result(table, say, each), ", ".join(name(say, seat) for seat in others)
    if heat.stage == "won" and others:
        beaten = names(say, others, most=len(others))
        lead, rest = say("{winner} beat {names}", winner=lead, names=beaten), ""
    elif not (heat.over or table.live):
        lead = say("stopped")
    return dotted(lead, rest, words.absentees(table, say, each))
