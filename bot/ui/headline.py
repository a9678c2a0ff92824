"""What just happened, for someone who is half watching. It teases the luck, never the person."""

from bot.rules.card_rules import rule_for
from bot.rules.cards import Cards
from bot.rules.events import Crossed, Cut, Ended, Flipped, Gave, Picked
from bot.rules.game import View
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.language import Language
from bot.text.units import worded
from bot.ui import card_lines, story
from bot.ui.layouts.base import AnyLayout, Moment, News
from bot.ui.markup import cards, name, within

_EARLIER_SHOWN = 2


def news(
    table: PublicTable, view: View, layout: AnyLayout, trail: Cards, opening: str = ""
) -> News:
    say, latest = layout.say, table.news[-1] if table.news else Entry(None, ())
    moment = layout.moment(table, view, latest)
    told = layout.move_news(table, view, latest, moment, trail)
    if not (told or view.ending) and latest.move and layout.rules.is_press(latest.move.kind):
        told = _own_move(table, layout, latest, moment)
    if view.ending:
        headline, details = _ending(table, layout, latest, view.ending, told)
        details += [moment.remark] if view.ending.outcome == "bridge_won" else []
    else:
        headline, details = told or _anything_else(table, view, layout, latest, opening)

    headline = moment.headline or headline
    if not view.ending and (played := story.rule_played(latest)):
        how = card_lines.how_to_play(say, rule_for(played.card, table.card_rules))
        details[:0] = [how, *story.takers(table, say, played, latest.owed), headline]
        headline = card_lines.with_its_line(table, say, played.card)
    elif told and len(latest.owed) == 1 and not view.ending:
        headline, details = _owed(table, say, latest), [headline, *details]
    elif told:
        crossed = any(isinstance(event, Crossed) for event in latest.events)
        details[:0] = story.shares(table, say, latest.owed, all_the_others=crossed)
    if latest.joint:
        details[:0] = story.tell(table, layout, table.news[-2])
    details += [story.flipped_by(table, say, latest), story.new_host(table, say, latest)]
    if table.paused_until and latest.note != "paused":
        paused = say("Paused by {name}", name=name(say, table.seat(table.paused_by)))
        headline, details = f"⏸️ {paused}", [headline, *details]
    return News(headline, [detail for detail in details if detail])


def _owed(table: PublicTable, say: Language, latest: Entry) -> str:
    """A gift or a pick names both people. Otherwise the amount is first, so no name can push it."""
    [(number, owed)] = latest.owed.items()
    who, amount = name(say, table.at(number)), worded(say, owed) or "0"
    match [event for event in latest.events if event.penalties]:
        case [Gave() as gave]:
            return story.gift(table, say, gave, amount)
        case [Picked(seat)]:
            return story.pick(table, say, seat, number, amount)
    return "💥 " + say("{amount} for {name}", amount=amount, name=who)


def earlier_penalties(table: PublicTable, say: Language) -> str:
    """A drink that is owed stays in view for the next few moves."""
    told = 2 if table.news and table.news[-1].joint else 1
    most = 1 if table.mode.rivals else _EARLIER_SHOWN  # A duel has its totals in view anyway.
    owing = [entry for entry in table.news[:-told] if entry.owed][-most:]
    owed = [each for entry in reversed(owing) for each in _in_brief(table, say, entry)]
    return say("Before: {penalties}", penalties=within(say, 300, owed, " · ")) if owed else ""


def _in_brief(table: PublicTable, say: Language, entry: Entry) -> list[str]:
    if len(entry.owed) > 2 and (played := story.rule_played(entry)):
        return story.takers(table, say, played, entry.owed)
    return [f"{name(say, table.at(n))} {worded(say, each)}" for n, each in entry.owed.items()]


def _ending(
    table: PublicTable, layout: AnyLayout, latest: Entry, ending: Ended, told: News | None
) -> News:
    say = layout.say
    verdict = story.verdict(table, say, latest, ending)
    if told:
        details = told.details
    else:
        details = [line for line in story.tell(table, layout, latest) if line != verdict]
    return News(verdict, details)


def _own_move(table: PublicTable, layout: AnyLayout, latest: Entry, moment: Moment) -> News:
    """In the game's own words, if it has any for this."""
    turned = cards(*(event.card for event in latest.events if isinstance(event, Flipped)))
    others = (event for event in latest.events if not isinstance(event, Flipped))
    said = [line for e in others if (line := story.sentence(table, layout, latest, e, {}))]
    if moment.headline or len(latest.owed) == 1:
        return News("", [*said, turned, moment.remark])
    if said:
        return News(said[0], [*said[1:], turned, moment.remark])
    return News(story.tell(table, layout, latest)[0], [moment.remark])


def _anything_else(
    table: PublicTable, view: View, layout: AnyLayout, latest: Entry, opening: str
) -> News:
    say, told = layout.say, story.tell(table, layout, latest)
    if told and not any(isinstance(event, Cut) for event in latest.events):
        return News(told[0], told[1:])
    first = name(say, table.at(view.active))
    return News("🃏 " + say("{name} starts", name=first), [opening, *told])
