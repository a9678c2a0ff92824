"""What the line and the diamond share: a number is safe, and a J, Q, K or A is a hit."""

from bot.rules.cards import Card, Cards, colour, weight
from bot.rules.events import BaseEvent, Crossed, Flipped, Hit, RulePlayed, TimedOut
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.units import Amount, worded
from bot.ui import story
from bot.ui.layouts.base import Layout, Moment, News, R, V
from bot.ui.markup import bold, cards, name

LONG_RUN = 5


class HitLayout(Layout[R, V]):
    def common_rulings(self, alone: bool) -> list[str]:
        say = self.say
        tidy = say("A turn that is skipped, left or timed out tidies the table, and adds no cards.")
        return [tidy, *super().common_rulings(alone)]

    def is_plain_card(self, card: Card) -> bool:
        return not weight(card)

    def penalty_sentence(
        self, table: PublicTable, event: BaseEvent, owed: dict[int, Amount]
    ) -> str:
        if not isinstance(event, Hit):
            return ""
        who, amount = name(self.say, table.at(event.seat)), worded(self.say, owed[event.seat])
        return "💥 " + self._words_for_a_hit(event, who, bold(amount))

    def move_news(
        self, table: PublicTable, view: V, latest: Entry, moment: Moment, trail: Cards
    ) -> News | None:
        say, events = self.say, latest.events
        flips = [event for event in events if isinstance(event, Flipped)]
        turned = cards(*(flip.card for flip in flips))
        if view.ending:
            # Whoever crosses is in the headline already, unless someone else has won.
            others = (e for e in events if isinstance(e, Crossed) and e.seat != view.ending.winner)
            crosses = [story.sentence(table, self, latest, event, {}) for event in others]
            return News("", [turned, *crosses]) if flips else None
        if not any(isinstance(event, Flipped | Hit | TimedOut) for event in events):
            return None
        match next((e for e in events if isinstance(e, Hit | Crossed | TimedOut)), None):
            case Hit(card=card, call=call, drawn=drawn) if drawn:
                won = colour(drawn) == call
                right = say("Right colour: halved!") if weight(card) > 1 else say("Right colour!")
                verdict = right if won else say("Wrong colour: doubled!")
                headline, details = f"🎲 {verdict}\n{cards(card)} → {cards(drawn)}", []
            case Hit(card=card) if latest.move and latest.move.kind == "timeout":
                headline, details = "⏰ " + say("No call in time"), [cards(card)]
            case Hit(seat, card) if len(latest.owed) != 1:  # A variant has others pay too.
                headline, details = self._hits(table, seat, card), [turned, moment.remark]
            case Hit(card=card):
                headline, details = "", [turned or cards(card), moment.remark]
            case Crossed(seat):
                headline = "🌉 " + say("{name} crosses!", name=name(say, table.at(seat)))
                details = [turned]
            case TimedOut():
                headline, details = "⏰ " + say("Time's up!"), []
            case _ if story.rule_played(latest):  # Its line is the headline.
                headline, details = "", [cards(*(flip.card for flip in flips[:-1])), moment.remark]
            case _ if weight(flips[-1].card) and not moment.headline:
                headline = self._hits(table, flips[-1].seat, flips[-1].card)
                details = [cards(*(flip.card for flip in flips[:-1])), moment.remark]
            case _:
                run = max(1, table.safe_this_turn) if flips[-1].seat == view.active else 1
                headline = self._safe_so_far(name(say, table.at(flips[-1].seat)), run)
                so_far = trail[-run:] if len(flips) == 1 else ()
                details = [cards(*so_far) or turned, moment.remark]
        also = [
            story.sentence(table, self, latest, event, {})
            for event in events
            if not isinstance(event, Flipped | Hit | Crossed | TimedOut | RulePlayed)
        ]
        return News(headline, [*details, *also])

    def _hits(self, table: PublicTable, number: int, card: Card) -> str:
        who = name(self.say, table.at(number))
        return "💥 " + self.say("{name} hits {card}", name=who, card=cards(card))

    def _safe_so_far(self, who: str, run: int) -> str:
        say = self.say
        if run >= LONG_RUN:
            return "🔥 " + say.plural(
                "{name}: {count} in a row!", "{name}: {count} in a row!", run, name=who
            )
        if run > 1:
            return "✅ " + say.plural(
                "{name}: {count} safe card", "{name}: {count} safe cards", run, name=who
            )
        return "✅ " + say("{name} is safe", name=who)

    def _words_for_a_hit(self, hit: Hit, who: str, amount: str) -> str:
        say, values = self.say, {"name": who, "card": cards(hit.card), "amount": amount}
        if hit.drawn and colour(hit.drawn) == hit.call:
            return say(
                "{name} hits {card}, and guesses the colour of {drawn}: only {amount}",
                drawn=cards(hit.drawn),
                **values,
            )
        if hit.drawn:
            return say(
                "{name} hits {card}, and misses the colour of {drawn}: {amount}",
                drawn=cards(hit.drawn),
                **values,
            )
        if hit.row:
            return say("{name} hits {card} on row {row}: {amount}", row=hit.row, **values)
        return say("{name} hits {card}: {amount}", **values)
