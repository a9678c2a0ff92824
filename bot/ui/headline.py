"""What just happened, for someone who is half watching. It teases the luck, never the person."""

from typing import NamedTuple, get_args

from bot.rules.cards import colour, weight
from bot.rules.events import Crossed, Cut, Ended, Event, Flipped, Hit, TimedOut
from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import story
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import bold, cards, dotted, name, small, within

LONG_RUN = 5
_CARDS_SHOWN = 4
_EARLIER_SHOWN = 2
_COMMON_EVENTS = get_args(Event)


class News(NamedTuple):
    headline: str
    details: list[str]
    # Someone has just been dealt a penalty.
    bad: bool = False


def news(table: PublicTable, view: View, layout: AnyLayout) -> News:
    say, latest = layout.say, table.news[-1] if table.news else Entry(None, ())
    plain = _plainly(table, view, layout, latest)
    moment = layout.moment(table, view, latest)
    details = plain.details
    if moment.headline and not view.ending and (plain.bad and not _is_crossing(latest)):
        details = [bold(plain.headline.partition(" ")[2]), *details]
    own = [layout.tell(table, e) for e in latest.events if not isinstance(e, _COMMON_EVENTS)]
    details = [*details, moment.remark, *own]
    if latest.by is not None and latest.move and latest.move.kind in ("flip", "run"):
        details.append(say("flipped by {name}", name=name(say, table.seat(latest.by))))
    if latest.host is not None:
        details.append(say("{name} is now the host", name=name(say, table.seat(latest.host))))
    return News(moment.headline or plain.headline, [d for d in details if d], plain.bad)


def earlier_penalties(table: PublicTable, say: Language) -> str:
    """A drink that is owed stays in view for the next few moves."""
    owing = [entry for entry in table.news[:-1] if entry.owed][-_EARLIER_SHOWN:]
    owed = [
        f"{name(say, table.at(number))} {worded(say, amount)}"
        for entry in reversed(owing)
        for number, amount in entry.owed.items()
    ]
    return small(say("Before: {penalties}", penalties=within(250, owed, " · "))) if owed else ""


def _is_crossing(entry: Entry) -> bool:
    return any(isinstance(event, Crossed) for event in entry.events)


def _plainly(table: PublicTable, view: View, layout: AnyLayout, latest: Entry) -> News:
    """The headline that any game would give this entry."""
    say, events = layout.say, latest.events
    flips = [event for event in events if isinstance(event, Flipped)]
    turned = cards(*(flip.card for flip in flips[-_CARDS_SHOWN:]))
    if view.ending:
        told = story.tell(table, layout, _without_ending(latest)) if not flips else []
        if latest.note == "kicked":
            told.append(story.note(table, say, latest))
        owed = story.shares(table, say, latest.owed) if flips else []
        return News(story.verdict(table, say, latest, view.ending), [" ".join(owed), *told])

    match next((e for e in events if isinstance(e, Hit | Crossed | TimedOut)), None):
        case Hit() as hit:
            return _hit(table, layout, latest, hit, turned)
        case Crossed(seat):
            crosses = say("{name} crosses!", name=name(say, table.at(seat)))
            return News(f"🌉 {crosses}", [*story.shares(table, say, latest.owed), turned], bad=True)
        case TimedOut(seat):
            return News("⏰ " + say("Time's up!"), story.shares(table, say, latest.owed), bad=True)
    if flips:
        owed = story.shares(table, say, latest.owed)
        return _flip(table, view, say, flips[-1], [*owed, turned])
    if latest.move is None and latest.note is None:
        cut = (
            story.tell(table, layout, latest)[-1:]
            if any(isinstance(e, Cut) for e in events)
            else []
        )
        first = name(say, table.at(view.active))
        return News(
            "🃏 " + say("{name} starts", name=first),
            cut or [say("The cards are dealt. Good luck!")],
        )
    first, *rest = story.tell(table, layout, latest) or ["🃏"]
    return News(first, rest, bad=bool(latest.owed))


def _without_ending(entry: Entry) -> Entry:
    events = tuple(event for event in entry.events if not isinstance(event, Ended))
    return Entry(entry.move, events, owed=entry.owed, by=entry.by)


def _flip(table: PublicTable, view: View, say: Language, flip: Flipped, details: list[str]) -> News:
    who, run = name(say, table.at(flip.seat)), view.tallies[flip.seat].safe_run
    if weight(flip.card):
        return News(
            "💥 " + say("{name} hits {card}", name=who, card=cards(flip.card)), [], bad=True
        )
    if run >= LONG_RUN:
        streak = say.plural("{name}: {count} in a row!", "{name}: {count} in a row!", run, name=who)
        return News(f"🔥 {streak}", details)
    if run > 1:
        streak = say.plural(
            "{name}: {count} safe card", "{name}: {count} safe cards", run, name=who
        )
        return News(f"✅ {streak}", details)
    return News("✅ " + say("{name} is safe", name=who), details)


def _hit(table: PublicTable, layout: AnyLayout, latest: Entry, hit: Hit, turned: str) -> News:
    say = layout.say
    values = {"name": name(say, table.at(hit.seat)), "amount": worded(say, latest.owed[hit.seat])}
    takes = say("{name} takes {amount}", **values)
    if hit.drawn:
        drew = dotted(bold(takes), f"{cards(hit.card)} → {cards(hit.drawn)}")
        if colour(hit.drawn) == hit.call:
            return News("🎲 " + say("Right colour: halved!"), [drew], bad=True)
        return News("🎲 " + say("Wrong colour: doubled!"), [drew], bad=True)
    if latest.move and latest.move.kind == "timeout":
        return News("⏰ " + say("No call in time"), [bold(takes), cards(hit.card)], bad=True)
    others = [e for e in latest.events if not isinstance(e, Hit | Flipped)]
    also = [
        story.sentence(table, layout, latest, e, {})
        for e in others
        if isinstance(e, _COMMON_EVENTS)
    ]
    return News(f"💥 {takes}", [turned or cards(hit.card), *also], bad=True)
