"""The question at the foot of a table, and who guessed best."""

from collections import Counter

from bot.tables.public import PublicTable
from bot.text.language import Language
from bot.ui.components import ButtonId, Part, button, row, text
from bot.ui.fitting import first_that_fits
from bot.ui.markup import bold, dotted, name, names, small, unbroken

# Both in the order of a question's answers.
ACTIONS = ("guess_none", "guess_few", "guess_many")
_LABELS = ("0", "1–2", "3+")
_LEADERS = 3


def question(table: PublicTable, say: Language) -> list[Part]:
    if not (asked := table.question):
        return []
    who, counts = bold(name(say, table.at(asked.seat))), Counter(asked.guesses.values())
    asks = say("How many safe cards for {name}?", name=who), say("Safe cards for {name}?", name=who)
    ask = first_that_fits(f"🔮 {words}" for words in asks)
    buttons = (
        button(
            f"{label} ({counts[n]})" if counts[n] else label, ButtonId(table.id, action, asked.step)
        )
        for n, (label, action) in enumerate(zip(_LABELS, ACTIONS, strict=True))
    )
    before = first_that_fits(_result(table, say))
    return [text(small(before), small(ask)), row(*buttons)]


def leaders(table: PublicTable, say: Language) -> str:
    scored = (seat for seat in table.seats if seat.guess_points and seat.status != "kicked")
    best = sorted(scored, key=lambda seat: -seat.guess_points)
    shown = [unbroken(f"{name(say, seat)} {seat.guess_points}") for seat in best[:_LEADERS]]
    if len(best) > _LEADERS and best[_LEADERS].guess_points == best[_LEADERS - 1].guess_points:
        shown.append("…")
    return "🔮 " + say("Best guessers: {leaders}", leaders=dotted(*shown)) if shown else ""


def _result(table: PublicTable, say: Language) -> list[str]:
    """How the last question came out, in ever fewer words."""
    if not (past := table.past_question):
        return [say("Others can guess, for 1 point")]
    if past.answer is None:
        return [say("That turn was cut short: no points")]
    outcome = f"{name(say, table.at(past.seat))}: {_LABELS[past.answer]}"
    guessers = (table.seat(id_) for id_, answer in past.guesses.items() if answer == past.answer)
    right = [seat for seat in guessers if seat.status != "kicked"]
    if not right:
        return [dotted(outcome, say("nobody was right"))]
    by_name = (say("Right: {names}", names=names(say, right, most)) for most in (4, 3, 2, 1))
    by_count = say.plural("{count} was right", "{count} were right", len(right))
    return [dotted(outcome, words) for words in (*by_name, by_count)]
