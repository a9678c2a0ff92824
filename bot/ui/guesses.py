"""Guesses on a table: the question, who picked what, how it came out, and the scores."""

from bot.tables.public import PublicTable
from bot.tables.seat import Seat
from bot.tables.state import Question
from bot.text.language import Language
from bot.ui.components import ButtonId, Part, button, row
from bot.ui.markup import bold, code, dotted, name, names, within

# Both in the order of a question's answers.
ACTIONS = ("guess_none", "guess_few", "guess_many")
_LABELS = ("0", "1–2", "3+")
# It ties the buttons at a table's foot to their question, which is above the moves.
_MARK = "🔮"
# Beyond this many at a table, it names fewer guessers. More has the rest.
_CROWD = 6


def lines(table: PublicTable, say: Language) -> list[str]:
    """Of those who picked an answer the latest come first, so that each sees their own name."""
    if not (asked := table.question):
        return []
    question = say("Safe cards for {name}?", name=bold(name(say, table.at(asked.seat))))
    picks = (
        f"{code(label)} {names(say, who[::-1], 1 if _is_crowded(table) else 3)}"
        for answer, label in enumerate(_LABELS)
        if (who := _picked(table, asked, answer))
    )
    return [recent_result(table, say), f"{_MARK} {question}", *picks]


def buttons(table: PublicTable) -> list[Part]:
    if not (asked := table.question):
        return []
    ids = (ButtonId(table.id, action, asked.step) for action in ACTIONS)
    return [
        row(*(button(label, id_, emoji=_MARK) for label, id_ in zip(_LABELS, ids, strict=True)))
    ]


def recent_result(table: PublicTable, say: Language) -> str:
    """It stays up through the next turn."""
    past, most = table.past_question, 0 if _is_crowded(table) else 2
    return result(table, say, most) if past and table.turn <= past.turn + 1 else ""


def result(table: PublicTable, say: Language, most: int) -> str:
    """Of the latest turn that anyone guessed at. With `most` at 0 it only counts who was right."""
    if not (past := table.past_question):
        return ""
    if past.answer is None:
        return f"{_MARK} " + say("That turn was cut short, so no guess counts")
    if not (right := _picked(table, past, past.answer)):
        who = say("nobody was right")
    elif most:
        who = say("Right: {names}", names=names(say, right, most))
    else:
        who = say.plural("{count} was right", "{count} were right", len(right))
    return dotted(f"{_MARK} {name(say, table.at(past.seat))}: {_LABELS[past.answer]}", who)


def own_picks(table: PublicTable, say: Language, user_id: int) -> list[str]:
    own = next((seat.id for seat in table.seats if seat.person_id == user_id), None)
    return [
        f"{_MARK} "
        + say(
            "Your guess for {name}: {answer}",
            name=name(say, table.at(asked.seat)),
            answer=bold(_LABELS[asked.guesses[own]]),
        )
        for asked in (table.closed_question, table.question)
        if asked and own in asked.guesses
    ]


def scores(table: PublicTable, say: Language) -> str:
    scored = (seat for seat in table.seats if seat.guess_points and seat.status != "kicked")
    best_first = sorted(scored, key=lambda seat: -seat.guess_points)
    each = within(say, 600, [f"{name(say, s)} {s.guess_points}" for s in best_first], " · ")
    return each and f"{_MARK} " + say("Right guesses: {scores}", scores=each)


def how_to(say: Language) -> str:
    return f"{_MARK} " + say(
        "With guesses on, everyone else may guess how many safe cards a turn will have: 0, 1–2 or "
        "3+. A crossing counts as 3+, however short. A wrong guess costs nothing, and right "
        "guesses break a tie for the night."
    )


def _is_crowded(table: PublicTable) -> bool:
    return sum(seat.present for seat in table.seats) > _CROWD


def _picked(table: PublicTable, question: Question, answer: int) -> list[Seat]:
    seats = (table.seat(id_) for id_, each in question.guesses.items() if each == answer)
    return [seat for seat in seats if seat.status != "kicked"]
