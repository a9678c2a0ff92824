"""Keeping the names at one table, or in one night, apart."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache
from itertools import count

from bot.tables.seat import Seat
from bot.text.catalogues import codes, language
from bot.text.escaping import likeness, shortened, visible, without_number
from bot.text.marks import N_

BOT_NAMES = (N_("The bot"), N_("Bot B"), N_("Bot C"))


def in_use(seats: Sequence[Seat]) -> list[Seat]:
    """Those whose names the table may still show."""
    return [s for s in seats if s.number is not None or s.status in ("here", "watching")]


def is_taken(name: str, others: Collection[str]) -> bool:
    return distinct(name, others) != name


def distinct(name: str, others: Collection[str]) -> str:
    return next(kept_apart([name], others))


def kept_apart(names: Iterable[str], others: Collection[str] = ()) -> Iterator[str]:
    """Each with a number, if it looks like an earlier one, one of the others, or a bot's."""
    taken = {*_bots_in_any_language(), *map(_look, others)}
    numbers = defaultdict[str, Iterator[int]](lambda: count(2))
    for name in names:
        stem = name
        while _look(name) in taken:
            name = f"{visible(stem)} ({next(numbers[_look(stem)])})"
        taken.add(_look(name))
        yield name


def own_name(seat: Seat, beside: Sequence[Seat]) -> str:
    """Without the number that one of these seats gave it."""
    stem = without_number(seat.name)
    numbered = stem != seat.name and any(_look(other.name) == _look(stem) for other in beside)
    return stem if numbered and seat.controller == "person" else seat.name


def without_spare_numbers(seats: Sequence[Seat], before: Sequence[Seat]) -> tuple[Seat, ...]:
    """Someone whose namesake has gone is called by their own name again."""
    settled = list(seats)
    for place, seat in enumerate(seats):
        name = own_name(seat, before)
        if name != seat.name and seat.present:
            others = [other.name for other in in_use(settled) if other.id != seat.id]
            settled[place] = seat if is_taken(name, others) else seat._replace(name=name)
    return tuple(settled)


def without_barred_guests(seats: Sequence[Seat]) -> tuple[Seat, ...]:
    """A guest's name may be what someone was kicked for, so it goes with them."""
    kicked = {seat.person_id for seat in seats if seat.status == "kicked"} - {None}
    return tuple(
        seat._replace(name="")
        if seat.controller == "guest" and (seat.status == "kicked" or seat.user_id in kicked)
        else seat
        for seat in seats
    )


def _look(name: str) -> str:
    return likeness(shortened(name))


@cache
def _bots_in_any_language() -> frozenset[str]:
    return frozenset(likeness(language(code)(name)) for code in codes() for name in BOT_NAMES)
