"""A cup's private pages, with every entrant and who beat whom."""

from typing import NamedTuple

from bot.cups import words
from bot.cups.listing import Listed, PublicCup
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui.components import GREY, ButtonId, Message, button, link_button, row, text
from bot.ui.markup import dotted, link, name, names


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
