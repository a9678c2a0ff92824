"""Events told in words."""

from collections.abc import Callable, Sequence

from bot.rules.cards import colour, rank
from bot.rules.events import (
    Crossed,
    Cut,
    Ended,
    Event,
    Flipped,
    Hit,
    Joined,
    Left,
    Skipped,
    TimedOut,
)
from bot.rules.game import View
from bot.tables.table import Table, mention
from bot.ui.words import cards, count, listing, penalty

_EXITS = {"leave": "left", "kick": "was removed", "unseat": "seems to be away, and was unseated"}


def tell(table: Table, view: View, events: Sequence[Event]) -> list[str]:
    """A line for each event. They must include every penalty since the first of them."""
    # A limit changes the wording part-way, so work back to what each player had taken before.
    taken = [tally.sips for tally in view.tallies]
    lines = []
    for event in reversed(events):
        owed = {}
        for seat, sips in event.penalties.items():
            taken[seat] -= sips
            owed[seat] = penalty(table, seat, sips, after=taken[seat])
        lines.append(_line(table, event, owed))
    return lines[::-1]


def _line(table: Table, event: Event, owed: dict[int, str]) -> str:
    def who(seat: int) -> str:
        return mention(table.at(seat))

    match event:
        case Cut():
            first, second = event.cards
            cut = f"✂️ {who(0)} cut {cards(first)}, {who(1)} cut {cards(second)}"
            if rank(first) == rank(second):
                return f"{cut}: a tie, so again."
            return f"{cut}. {who(int(rank(second) > rank(first)))} starts."
        case Flipped(seat, card):
            return f"{who(seat)} flipped {cards(card)}"
        case Hit():
            return _hit(event, who(event.seat), owed[event.seat])
        case Crossed(seat):
            return " ".join((f"🎉 {who(seat)} crossed!", *_shares(who, owed)))
        case TimedOut(seat):
            return f"⏰ {who(seat)} ran out of time: **{owed[seat]}**."
        case Skipped(seat):
            return f"⏭️ {who(seat)} was skipped."
        case Joined(seat, resumes_turn):
            if resumes_turn:
                return f"👋 {who(seat)} is back, and it's still their turn."
            return f"👋 {who(seat)} joined."
        case Left(seat, how):
            return f"🚪 {who(seat)} {_EXITS[how]}."
        case Ended(outcome, winner):
            name = "" if winner is None else who(winner)
            if outcome == "abandoned" and len(table.present) == 1 and not table.variant.solo:
                return "💤 Game over: too few players are left."
            return {
                "crossed": f"🏆 {name} wins!",
                "forfeit": f"🏆 {name} wins by forfeit.",
                "bridge_won": "🌉 The bridge wins: it is too long to cross.",
                "gave_up": "🏳️ Given up. The bridge will keep.",
                "stopped": "🛑 The game was stopped.",
                "abandoned": "💤 The game was abandoned.",
            }[outcome]


def _hit(hit: Hit, name: str, owed: str) -> str:
    line = f"💥 {name} hit {cards(hit.card)}"
    if hit.row:
        line += f" on row {hit.row}"
    if hit.drawn:
        verdict = "halved to" if colour(hit.drawn) == hit.call else "doubled to"
        line += f", called {hit.call} and drew {cards(hit.drawn)}: {verdict} **{owed}**."
    else:
        line += f": **{owed}**."
    return f"{line} {count(hit.added, 'cards')} added." if hit.added else line


def _shares(who: Callable[[int], str], owed: dict[int, str]) -> list[str]:
    names_by_amount: dict[str, list[str]] = {}
    for seat, amount in owed.items():
        names_by_amount.setdefault(amount, []).append(who(seat))
    return [
        f"{listing(names)} {'takes' if len(names) == 1 else 'each take'} **{amount}**."
        for amount, names in names_by_amount.items()
    ]
