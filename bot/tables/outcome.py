"""What an action would come to: the facts that a question about it states."""

from typing import NamedTuple
from zlib import crc32

from bot.tables.endings import is_decided
from bot.tables.gathering import Gathering


class Outcome(NamedTuple):
    """People are seat ids."""

    gone: tuple[int, ...]
    barred: tuple[int, ...]
    ended: bool
    winner: int | None
    # What a feature foresees beyond this table.
    beyond: object = None

    @property
    def mark(self) -> str:
        """For a button, which must tell later whether this still holds."""
        return f"{crc32(repr(tuple(self)).encode()):x}"


def outcome(before: Gathering, after: Gathering) -> Outcome:
    still_here = {seat.id for seat in after.present}
    gone = tuple(seat.id for seat in before.present if seat.id not in still_here)
    barred = tuple(seat.id for seat in after.seats if seat.id in gone and seat.status == "kicked")
    return Outcome(gone, barred, after.game is not None and not after.live, winning_seat(after))


def winning_seat(table: Gathering) -> int | None:
    ending = table.game and table.game.ending
    if not ending or ending.winner is None or not is_decided(table.as_table()):
        return None
    return table.at(ending.winner).id
