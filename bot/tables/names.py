"""Keeping the names at one table, or in one night, apart."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import count

from bot.tables.seat import Seat
from bot.text.catalogues import codes, language
from bot.text.escaping import likeness, visible
from bot.text.marks import N_

BOT_NAMES = (N_("The bot"), N_("Bot B"), N_("Bot C"))
# So that a screen, which cuts long names short, still shows the number.
_KEPT_BEFORE_A_NUMBER = 11


def in_use(seats: Sequence[Seat]) -> list[Seat]:
    """Those whose names the table may still show."""
    return [s for s in seats if s.number is not None or s.status in ("here", "watching")]


def is_taken(name: str, others: Collection[str]) -> bool:
    return likeness(name) in _bots_in_any_language() or likeness(name) in map(likeness, others)


def distinct(name: str, others: Collection[str]) -> str:
    return next(kept_apart([name], others))


def kept_apart(names: Iterable[str], others: Collection[str] = ()) -> Iterator[str]:
    """Each with a number, if it looks like an earlier one, one of the others, or a bot's."""
    taken = {*_bots_in_any_language(), *map(likeness, others)}
    numbers = defaultdict[str, Iterator[int]](lambda: count(2))
    for name in names:
        stem = visible(name)[:_KEPT_BEFORE_A_NUMBER]
        while likeness(name) in taken:
            name = f"{stem} ({next(numbers[likeness(stem)])})"
        taken.add(likeness(name))
        yield name


def without_barred_guests(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """A guest's name may be what someone was kicked for, so it goes with them."""
    kicked = {seat.person_id for seat in seats if seat.status == "kicked"} - {None}
    return tuple(
        seat._replace(name="")
        if seat.controller == "guest" and (seat.status == "kicked" or seat.user_id in kicked)
        else seat
        for seat in seats
    )


@cache
def _bots_in_any_language() -> frozenset[str]:
    return frozenset(likeness(language(code)(name)) for code in codes() for name in BOT_NAMES)
