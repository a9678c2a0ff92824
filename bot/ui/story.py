"""Moves told one sentence at a time, for the log and for someone who used a command."""

from bot.rules.cards import rank
from bot.rules.events import (
    BaseEvent,
    Crossed,
    Cut,
    Ended,
    Flipped,
    Gave,
    Joined,
    Left,
    Picked,
    RulePlayed,
    Skipped,
    StakeLost,
    TimedOut,
)
from bot.tables.public import PublicTable
from bot.tables.state import Entry
from bot.tables.wording import share_out
from bot.text.language import Language
from bot.text.units import Amount, worded
from bot.ui import card_lines
from bot.ui.layouts.base import AnyLayout
from bot.ui.markup import bold, cards, dotted, name, names


def tell(table: PublicTable, layout: AnyLayout, entry: Entry) -> list[str]:
    """Cards that one player turns in a row share a sentence."""
    say = layout.say
    lines: list[str] = []
    run: list[Flipped] = []
    before: dict[int, int] = {}
    for event in entry.events:
        if not isinstance(event, Flipped):
            run = []
            owed = share_out(entry.owed, [event], before)
            lines.append(sentence(table, layout, entry, event, owed))
        elif layout.is_plain_card(event.card):
            run = [*(flip for flip in run if flip.seat == event.seat), event]
            who, turned = name(say, table.at(event.seat)), cards(*(flip.card for flip in run))
            lines[len(lines) - (len(run) > 1) :] = [
                say("{name} flips {cards}", name=who, cards=turned)
            ]
    silent = not any(lines) and not any(isinstance(event, Flipped) for event in entry.events)
    if silent and entry.move and layout.rules.is_press(entry.move.kind):
        lines.append(say("{name} has played", name=name(say, table.at(entry.move.seat))))
    if helper := flipped_by(table, say, entry):
        lines = [*filter(None, lines)]
        lines[0] = dotted(lines[0], helper)
    if entry.note in ("left", "kicked") or (entry.note and not entry.events):
        lines.append(note(table, say, entry))
    return [line for line in lines if line]


def new_host(table: PublicTable, say: Language, entry: Entry) -> str:
    if entry.host is None:
        return ""
    return say("{name} is now the host", name=name(say, table.seat(entry.host)))


def flipped_by(table: PublicTable, say: Language, entry: Entry) -> str:
    """Who pressed for an idle player."""
    if entry.by is None or not entry.move or entry.move.kind not in ("flip", "run"):
        return ""
    return say("flipped by {name}", name=name(say, table.seat(entry.by)))


def sentence(
    table: PublicTable, layout: AnyLayout, entry: Entry, event: BaseEvent, owed: dict[int, Amount]
) -> str:
    say = layout.say

    def who(number: int) -> str:
        return name(say, table.at(number))

    if said := layout.penalty_sentence(table, event, owed):
        return said
    match event:
        case Cut((first, second)):
            cut = {"one": who(0), "first": cards(first), "other": who(1), "second": cards(second)}
            if rank(first) == rank(second):
                return "✂️ " + say("{one} cuts {first} and {other} cuts {second}: again!", **cut)
            return "✂️ " + say("{one} cuts {first} and {other} cuts {second}", **cut)
        case Crossed(seat):
            crosses = say("{name} crosses!", name=who(seat))
            return f"🌉 {crosses} {dotted(*shares(table, say, owed, all_the_others=True))}".strip()
        case TimedOut(seat):
            amount = bold(worded(say, owed.get(seat, {})))
            return "⏰ " + say("{name} runs out of time: {amount}", name=who(seat), amount=amount)
        case Gave(_, target):
            return gift(table, say, event, bold(worded(say, owed[target]))) if owed else ""
        case RulePlayed(_, card):
            return dotted(
                card_lines.with_its_line(table, say, card), *takers(table, say, event, owed)
            )
        case Picked(seat, target):
            if target is None:
                return "🤝 " + say("{name} picks nobody", name=who(seat))
            return pick(table, say, seat, target, bold(worded(say, owed[target]))) if owed else ""
        case StakeLost(_, stake):
            return "💨 " + say("The stake of {number} is lost", number=stake)
        case Skipped(seat) if entry.by is not None:
            skipper = name(say, table.seat(entry.by))
            return "⏭️ " + say("{by} skips {name}", by=skipper, name=who(seat))
        case Skipped(seat):
            return "⏭️ " + say("{name} is skipped", name=who(seat))
        case Joined(seat, resumes_turn=True):
            return "👋 " + say("{name} is back, and still on turn", name=who(seat))
        case Joined(seat):
            return "👋 " + say("{name} joins", name=who(seat))
        case Left() if entry.note:  # They broke off a duel.
            return verdict(table, say, entry, Ended("stopped"))
        case Left(_, "leave") if not table.mode.shared:  # The verdict says that they gave up.
            return ""
        case Left(seat, "unseat"):
            return "💤 " + say("{name} is away, and loses the seat", name=who(seat))
        case Left(seat, how):
            by = None if entry.by is None else name(say, table.seat(entry.by))
            return _departure(say, who(seat), by, kicked=how == "kick")
        case Ended():
            return verdict(table, say, entry, event)
    said = layout.tell(table, event) if isinstance(event, layout.rules.own_events) else ""
    return dotted(said, *shares(table, say, owed))


def gift(table: PublicTable, say: Language, gave: Gave, amount: str) -> str:
    giver, who = name(say, table.at(gave.seat)), name(say, table.at(gave.target))
    return "🎁 " + say("{giver} gives {name} {amount}", giver=giver, name=who, amount=amount)


def pick(table: PublicTable, say: Language, seat: int, target: int, amount: str) -> str:
    by, who = name(say, table.at(seat)), name(say, table.at(target))
    if seat == target:
        return "🎯 " + say("{name} takes {amount}", name=who, amount=amount)
    return "🎯 " + say("{by} picks {name}: {amount}", by=by, name=who, amount=amount)


def takers(
    table: PublicTable, say: Language, played: RulePlayed, owed: dict[int, Amount]
) -> list[str]:
    everyone, amounts = len(played.takers) > 1, {worded(say, each) for each in owed.values()}
    if everyone and len(amounts) == 1:
        return [say("Everyone takes {amount}", amount=bold(*amounts))]
    return shares(table, say, owed, all_the_others=everyone)


def rule_played(entry: Entry) -> RulePlayed | None:
    """A move has at most one, since Run stops there."""
    return next((event for event in entry.events if isinstance(event, RulePlayed)), None)


def shares(
    table: PublicTable, say: Language, owed: dict[int, Amount], *, all_the_others: bool = False
) -> list[str]:
    """Who takes what, with a sentence for each amount."""
    by_amount: dict[str, list[int]] = {}
    for number, each in owed.items():
        by_amount.setdefault(worded(say, each), []).append(number)
    groups = sorted(by_amount.items(), key=lambda group: len(group[1]))
    lines = []
    for words, numbers in groups if all_the_others else by_amount.items():
        who, amount = names(say, map(table.at, numbers), most=25), bold(words)
        if len(numbers) == 1:
            lines.append(say("{name} takes {amount}", name=who, amount=amount))
        elif all_the_others and len(numbers) > 2 and words == groups[-1][0]:
            lines.append(say("Everyone else takes {amount}", amount=amount))
        else:
            lines.append(say("{names} each take {amount}", names=who, amount=amount))
    return lines


def note(table: PublicTable, say: Language, entry: Entry) -> str:
    by = None if entry.by is None else name(say, table.seat(entry.by))
    about = name(say, table.seat(entry.about))
    match entry.note:
        case "paused":
            return "⏸️ " + say("Paused by {name}", name=by)
        case "resumed" if by:
            return "▶️ " + say("Resumed by {name}", name=by)
        case "resumed":
            return "▶️ " + say("The pause is over")
        case "queued":
            return "👋 " + say("{name} joins the queue", name=about)
        case "left" | "kicked":
            return _departure(say, about, by, kicked=entry.note == "kicked")
        case "barred":
            return "🚪 " + say("{name} cannot join this game or its next ones", name=about)
        case "hosting":
            return say("{name} is now the host", name=about)
        case "closed" if by and table.mode.organised:
            return "🛑 " + say("Stopped by {name}", name=by)
        case "closed" if by:
            return "🛑 " + say("Lobby closed by {name}", name=by)
    if table.closed == "expired":
        return "💤 " + say("The lobby closed after a long quiet")
    return "💤 " + say("The lobby closed")


def verdict(table: PublicTable, say: Language, entry: Entry, ending: Ended) -> str:
    winner = "" if ending.winner is None else name(say, table.at(ending.winner))
    match ending.outcome:
        case "crossed" | "finished" if not winner:
            return "🏁 " + say("The game ends with no winner")
        case "crossed" | "finished":
            return "🏆 " + say("{name} wins!", name=winner)
        case "forfeit" if table.ranked:
            return "🏆 " + say("{name} wins by forfeit", name=winner)
        case "forfeit":
            return "🏳️ " + say("Over too soon to count")
        case "bridge_won":
            return "🌩️ " + say("The bridge wins!")
        case "gave_up" if not table.rules.has_hits:
            return "🏳️ " + say("The game ends with no winner")
        case "gave_up":
            return "🏳️ " + say("Given up. The bridge takes this one")
    why = interruption(table, say, entry, stopped=ending.outcome == "stopped")
    return why or "💤 " + say("Too few players are left")


def interruption(table: PublicTable, say: Language, entry: Entry, *, stopped: bool) -> str | None:
    """What ended a gathering before its time, if the entry says."""
    if stopped and entry.by is not None:
        return "🛑 " + say("Stopped by {name}", name=name(say, table.seat(entry.by)))
    if stopped:
        return "🛑 " + say("The game was stopped")
    match entry.note:
        case "too_long":
            return "🛑 " + say("This game ran too long")
        case "unreachable":
            return "📡 " + say("The table was out of reach for too long")
        case "quiet":
            return "💤 " + say("Closed after a long quiet")
    return None


def _departure(say: Language, who: str, by: str | None, *, kicked: bool) -> str:
    if by:
        return "🚪 " + say("{by} removes {name}", by=by, name=who)
    return "🚪 " + (
        say("{name} is removed", name=who) if kicked else say("{name} leaves", name=who)
    )
