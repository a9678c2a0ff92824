"""What just happened, for someone who is half watching. It teases the luck, never the person."""

from typing import NamedTuple

from bot.rules.cards import Cards, colour, weight
from bot.rules.events import Crossed, Cut, Ended, Flipped, Hit, TimedOut
from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import story
from bot.ui.layouts.base import AnyLayout, Moment
from bot.ui.markup import cards, name, small, within

LONG_RUN = 5
# As many as fit on one line of a phone.
_CARDS_SHOWN = 4
_EARLIER_SHOWN = 2


class News(NamedTuple):
    headline: str
    details: list[str]


def news(table: PublicTable, view: View, layout: AnyLayout, trail: Cards) -> News:
    say, latest = layout.say, table.news[-1] if table.news else Entry(None, ())
    moment = layout.moment(table, view, latest)
    if view.ending:
        headline, details = _ending(table, layout, latest, view.ending)
    elif any(isinstance(event, Flipped | Hit | TimedOut) for event in latest.events):
        headline, details = _play(table, view, layout, latest, moment, trail)
    else:
        headline, details = _anything_else(table, view, layout, latest)

    if latest.joint:
        details[:0] = story.tell(table, layout, table.news[-2])[-1:]
    if latest.by is not None and latest.move and latest.move.kind in ("flip", "run"):
        details.append(say("flipped by {name}", name=name(say, table.seat(latest.by))))
    if latest.host is not None:
        details.append(say("{name} is now the host", name=name(say, table.seat(latest.host))))
    return News(moment.headline or headline, [detail for detail in details if detail])


def earlier_penalties(table: PublicTable, say: Language) -> str:
    """A drink that is owed stays in view for the next few moves."""
    told = 2 if table.news and table.news[-1].joint else 1
    owing = [entry for entry in table.news[:-told] if entry.owed][-_EARLIER_SHOWN:]
    owed = [
        f"{name(say, table.at(number))} {worded(say, amount)}"
        for entry in reversed(owing)
        for number, amount in entry.owed.items()
    ]
    return small(say("Before: {penalties}", penalties=within(250, owed, " · "))) if owed else ""


def _ending(table: PublicTable, layout: AnyLayout, latest: Entry, ending: Ended) -> News:
    say = layout.say
    verdict = story.verdict(table, say, latest, ending)
    if any(isinstance(event, Flipped) for event in latest.events):
        details = story.shares(table, say, latest.owed)
    else:
        details = [line for line in story.tell(table, layout, latest) if line != verdict]
    if latest.note == "kicked":
        details.append(story.note(table, say, latest))
    return News(verdict, details)


def _anything_else(table: PublicTable, view: View, layout: AnyLayout, latest: Entry) -> News:
    say, told = layout.say, story.tell(table, layout, latest)
    if told and not any(isinstance(event, Cut) for event in latest.events):
        return News(told[0], told[1:])
    first = name(say, table.at(view.active))
    return News(
        "🃏 " + say("{name} starts", name=first), told[-1:] or [say("Good luck, everyone!")]
    )


def _play(
    table: PublicTable, view: View, layout: AnyLayout, latest: Entry, moment: Moment, trail: Cards
) -> News:
    say, owes = layout.say, story.shares(table, layout.say, latest.owed)
    flips = [event for event in latest.events if isinstance(event, Flipped)]
    also = [
        story.sentence(table, layout, latest, event, {})
        for event in latest.events
        if not isinstance(event, Flipped | Hit | Crossed | TimedOut)
    ]
    match next((e for e in latest.events if isinstance(e, Hit | Crossed | TimedOut)), None):
        case Hit(card=card, call=call, drawn=drawn) if drawn:
            won = colour(drawn) == call
            right = say("Right colour: halved!") if weight(card) > 1 else say("Right colour!")
            headline = "🎲 " + (right if won else say("Wrong colour: doubled!"))
            details = [*owes, f"{cards(card)} → {cards(drawn)}"]
        case Hit(card=card) if latest.move and latest.move.kind == "timeout":
            headline, details = "⏰ " + say("No call in time"), [*owes, cards(card)]
        case Hit(card=card) if moment.headline:
            headline, details = moment.headline, [*owes, cards(card)]
        case Hit(seat, card):
            who, amount = name(say, table.at(seat)), worded(say, latest.owed.get(seat, {}))
            headline = "💥 " + say("{name} takes {amount}", name=who, amount=amount or "0")
            details = [
                cards(*[flip.card for flip in flips][-_CARDS_SHOWN:] or [card]),
                moment.remark,
                *story.shares(table, say, {n: a for n, a in latest.owed.items() if n != seat}),
            ]
        case Crossed(seat):
            headline, details = "🌉 " + say("{name} crosses!", name=name(say, table.at(seat))), owes
        case TimedOut():
            headline, details = "⏰ " + say("Time's up!"), owes
        case _:
            headline, turned = _flip(table, view, say, flips[-1], trail)
            details = [*owes, turned, moment.remark]
    return News(headline, [*details, *also])


def _flip(
    table: PublicTable, view: View, say: Language, flip: Flipped, trail: Cards
) -> tuple[str, str]:
    """The headline for a card that costs nothing yet, and the cards of the run so far."""
    who, run = name(say, table.at(flip.seat)), view.tallies[flip.seat].safe_run
    if weight(flip.card):
        return "💥 " + say("{name} hits {card}", name=who, card=cards(flip.card)), ""
    turned = cards(*trail[-min(run, _CARDS_SHOWN) :] or [flip.card])
    if run >= LONG_RUN:
        streak = say.plural("{name}: {count} in a row!", "{name}: {count} in a row!", run, name=who)
        return f"🔥 {streak}", turned
    if run > 1:
        streak = say.plural(
            "{name}: {count} safe card", "{name}: {count} safe cards", run, name=who
        )
        return f"✅ {streak}", turned
    return "✅ " + say("{name} is safe", name=who), turned
