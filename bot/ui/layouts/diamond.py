"""The diamond of nine cards, with a player at each end."""

from collections.abc import Callable
from functools import partial

from bot.rules.cards import HITS, weight
from bot.rules.diamond import CROSSING_SIPS, ROWS, DiamondRules, DiamondView
from bot.rules.events import Crossed, Flipped, Hit
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.text.units import Amount, counted, worded
from bot.ui.layouts.base import Board, Moment, MoveButton
from bot.ui.layouts.hits import HitLayout
from bot.ui.markup import dotted, name
from bot.ui.pictures import diamond as picture

SEAT_MARKS = ("🔵", "🟠")


class DiamondLayout(HitLayout[DiamondRules, DiamondView]):
    def steps(self, unit: str, alone: bool) -> list[str]:
        say = self.say
        return [
            say("Nine cards lie in five rows, with a player at each end. The higher cut starts."),
            say("Flip one card in each row, starting from your own end. 2 to 10 are safe."),
            self.hit_step(unit),
            say(
                "Five safe cards make a crossing, and your opponent takes {amount}.",
                amount=counted(say, CROSSING_SIPS, unit),
            ),
            say.plural(
                "Turned cards are replaced after each turn. The first crossing wins.",
                "Turned cards are replaced after each turn. The first to {count} crossings wins.",
                self.rules.crossings,
            ),
        ]

    def hit_step(self, unit: str) -> str:
        """The step of the rules page that says what a hit costs."""
        first, last = (self._span(row, lambda n: {unit: n}) for row in (1, len(ROWS)))
        return self.say(
            "J, Q, K and A are hits, and end your turn. A hit costs {first} on your first row, "
            "rising to {last} on your last.",
            first=first,
            last=last,
        )

    def rulings(self) -> list[str]:
        say = self.say
        return [
            say("Aces cut high, ties cut again, and the cut cards go back before the deal."),
            say("After a crossing, the opponent goes next."),
            say(
                "Leaving or being unseated forfeits the duel, and so does stopping it while behind."
            ),
        ]

    def board(self, table: PublicTable, view: DiamondView) -> Board:
        """It shows no odds, since the cards of one row may have different ones."""
        say, places = self.say, view.open_places
        cost = self._span(view.row, partial(table.would_owe, view.active))
        status = dotted(
            say("Row {number}", number=view.row), say("a hit costs {amount}", amount=cost)
        )
        flip = MoveButton(say("Flip"), "flip", None in places)
        picks = [
            MoveButton(say("Left"), "left", "left" in places),
            MoveButton(say("Middle"), "middle", "middle" in places),
            MoveButton(say("Right"), "right", "right" in places),
        ]
        draw = partial(picture.draw, self._scene(table, view))
        return Board(_sketch(view), status, [[flip], picks], draw, tuple(view.trail.values()))

    def mark(self, number: int) -> str:
        return SEAT_MARKS[number]

    def score(self, view: DiamondView, number: int) -> str:
        made = view.tallies[number].crossings
        return "★" * made + "☆" * (self.rules.crossings - made)

    def moment(self, table: PublicTable, view: DiamondView, latest: Entry) -> Moment:
        say, needed = self.say, self.rules.crossings
        if view.ending and view.ending.outcome == "crossed":
            winner = name(say, table.at(view.active))
            return Moment("🏆 " + say("{name} wins the duel!", name=winner))
        if view.ending:
            return Moment()
        for event in latest.events:
            if isinstance(event, Crossed) and view.tallies[event.seat].crossings == needed - 1:
                leader = name(say, table.at(event.seat))
                return Moment("🎯 " + say("Match point for {name}!", name=leader))
            if isinstance(event, Hit):
                if event.row == len(ROWS):
                    return Moment("💔 " + say("Bust on the last card!"))
                return Moment(remark=say("Row {number}", number=event.row))
        if view.row == len(ROWS) and any(isinstance(e, Flipped) for e in latest.events):
            if view.tallies[view.active].crossings == needed - 1:
                return Moment("😬 " + say("One card for the match!"))
            return Moment("😬 " + say("One card to go!"))
        return Moment()

    def _span(self, row: int, amount: Callable[[int], Amount]) -> str:
        """What a hit on this row costs, which may depend on the card."""
        costs = [self.rules.cost(row, card) for card in HITS]
        least, most = amount(min(costs)), amount(max(costs))
        if least == most:
            return worded(self.say, most)
        low = str(min(costs)) if len(least | most) == 1 else worded(self.say, least)
        return self.say("{least} to {most}", least=low, most=worded(self.say, most))

    def _scene(self, table: PublicTable, view: DiamondView) -> picture.DiamondScene:
        path = tuple(view.trail.items())
        hero = path[-1][1] if path else None
        forfeited = view.ending and view.ending.outcome == "forfeit"
        return picture.DiamondScene(
            active=None if view.ending else view.active,
            open_places=() if view.ending else tuple(view.open_places.values()),
            path=() if view.trail_is_old else path,
            replaced=tuple(view.trail) if view.trail_is_old and not view.ending else (),
            hero=None if forfeited else hero,
            hero_seat=int(bool(path) and path[0][0] != 0),
            hero_row=max(1, len(path)),
            crossed=len(path) == len(ROWS) and hero is not None and not weight(hero),
            crossings=(view.tallies[0].crossings, view.tallies[1].crossings),
            needed=self.rules.crossings,
            winner=view.ending.winner if view.ending and table.ranked else None,
        )


def _sketch(view: DiamondView) -> str:
    """On five columns, so that the rows are centred in any font, between the row numbers."""

    def cell(place: int) -> str:
        if place in view.open_places.values() and not view.ending:
            return "🟨"
        return "✅" if place in view.trail and not view.trail_is_old else "🟦"

    lines = []
    for index, places in enumerate(ROWS):
        margin = "⬛" * (3 - len(places))
        cells = margin + "⬛".join(map(cell, places.values())) + margin
        first = SEAT_MARKS[0] if index == 0 else "⬛"
        last = SEAT_MARKS[1] if index == len(ROWS) - 1 else ""
        lines.append(f"{first} `{index + 1}` {cells} `{len(ROWS) - index}` {last}".rstrip())
    return "\n".join(lines)
