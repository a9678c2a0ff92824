"""What a cup's screens all say."""

from collections.abc import Iterable, Sequence

from bot.cups.bracket import Stage
from bot.cups.listing import Listed, PublicCup
from bot.holders import panels
from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui import variant_words
from bot.ui.markup import bold, dotted, length, name, small

MARKS: dict[Stage, str] = {
    "waiting": "🕒",
    "called": "🔔",
    "playing": "▶️",
    **dict.fromkeys(("won", "walkover", "bye"), "✅"),
    **dict.fromkeys(("empty", "undecided"), "✖️"),
}
# Of a message's 4,000 characters and 10,000 bytes.
MOST_CHARACTERS, _MOST_BYTES = 3400, 7500


def thread_name(say: Language, number: int) -> str:
    """Not a heat's name, since later rounds use it again."""
    return "🏆 " + say("Cup table {number}", number=number)


def title(table: PublicTable, say: Language) -> str:
    return small(dotted(say("Cup"), variant_words.title(say, table.variant, table.options)))


def round_name(cup: PublicCup, say: Language, round_: int) -> str:
    return panels.round_name(say, round_, final=len(cup.rounds[round_]) == 1)


def heat_label(say: Language, round_: Sequence[Listed], each: Listed) -> str:
    """With an ordinary space, since Discord drops a no-break one from a link."""
    return say("Final") if len(round_) == 1 else say("Heat {number}", number=each.number + 1)


def mark(table: PublicTable, each: Listed) -> str:
    if not (each.heat.over or table.live):
        return "🛑"
    return "🚪" if each.heat.winner in each.absent else MARKS[each.heat.stage]


def result(table: PublicTable, say: Language, each: Listed) -> str:
    """Nothing until the heat is over."""
    stage, winner = each.heat.stage, each.heat.winner
    if winner is None:
        return {"empty": say("nobody came"), "undecided": say("no winner")}.get(stage, "")
    who = bold(name(say, table.seat(winner)))
    if winner in each.absent:
        return _with_reason(say, each, winner, who)
    how = {"walkover": say("walkover"), "bye": say("bye")}.get(stage)
    return f"{who} ({how})" if how else who


def absentees(table: PublicTable, say: Language, each: Listed) -> str:
    """But for its winner, whom the result names."""
    others = (seat_id for seat_id in each.absent if seat_id != each.heat.winner)
    return ", ".join(_with_reason(say, each, id_, name(say, table.seat(id_))) for id_ in others)


def _with_reason(say: Language, each: Listed, seat_id: int, who: str) -> str:
    match each.absent[seat_id]:
        case "left":
            return say("{name} (left)", name=who)
        case "kicked":
            return say("{name} (removed)", name=who)
        case "no-show":
            return say("{name} (no-show)", name=who)
        case "away":
            return say("{name} (away)", name=who)


def fit_a_message(lines: Iterable[str]) -> bool:
    whole = "\n".join(lines)
    return length(whole) <= MOST_CHARACTERS and len(whole.encode()) <= _MOST_BYTES


def why_no_threads(cup: PublicCup, say: Language) -> str | None:
    match cup.no_threads:
        case "chat":
            why = say("I can't make threads in this kind of chat.")
        case "absent":
            why = say("I'm not a member of this server, so I can't make threads.")
        case "permission":
            why = say("I lack **Create Public Threads** or **Send Messages in Threads** here.")
        case "muted":
            why = say("I lack **Send Messages** here, so I use no threads.")
        case "limit":
            why = say("This server has as many threads as Discord allows.")
        case "failed":
            why = say("Discord would not make a thread.")
        case "slow":
            why = say("Discord is slow to make threads just now.")
        case None:
            return None
    return small(f"{why} {say('Heats without one are played here, one after another.')}")
