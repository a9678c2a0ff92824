"""Names cut to suit a phone. The More panel and the game log have them whole."""

from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate

from bot.tables.night import Competitor, Night
from bot.tables.public import PublicTable
from bot.text.escaping import likeness, visible
from bot.ui.fitting import letter_ems
from bot.ui.markup import Named

# In ems: what a name may take, and how far it is cut where many must share the room.
WIDTHS = (7.5, 6.0, 4.5)
_TAIL = 3


def short_table(table: PublicTable, ems: float = WIDTHS[0]) -> PublicTable:
    cut = _cut(table.seats, ems)
    return table.renamed(cut) if cut else table


def short_night(night: Night) -> Night:
    crowned = [night.cup_champion] if night.cup_champion else []
    awarded = (each for award in night.awards for each in award.winners)
    cut = _cut([*night.standings, *awarded, *crowned], WIDTHS[0])

    def short(everyone: list[Competitor]) -> list[Competitor]:
        return [replace(each, name=cut.get(each.name, each.name)) for each in everyone]

    awards = [award._replace(winners=short(award.winners)) for award in night.awards]
    champion = next(iter(short(crowned)), None)
    return night._replace(standings=short(night.standings), awards=awards, cup_champion=champion)


def _cut(everyone: Iterable[Named], ems: float) -> dict[str, str]:
    """By whole name. One that begins like another keeps its end, or else stays whole."""
    names = {who.name for who in everyone if who.controller != "bot"}
    cut = {name: short for name in names if (short := _shortened(name, ems, 0)) != name}
    if not cut:
        return cut
    looks = sorted(map(likeness, names))
    for name, short in cut.items():
        beginning = likeness(short.removesuffix("…"))
        second = bisect_left(looks, beginning) + 1
        if second < len(looks) and looks[second].startswith(beginning):
            cut[name] = _shortened(name, ems, _TAIL)
    alike = Counter(map(likeness, cut.values()))
    return {name: short for name, short in cut.items() if alike[likeness(short)] == 1}


@lru_cache(maxsize=4096)
def _shortened(name: str, ems: float, kept_at_the_end: int) -> str:
    shown = visible(name)
    at = len(shown) - kept_at_the_end
    head, tail = shown[:at], shown[at:]
    if sum(map(letter_ems, shown)) <= ems or at <= 2:
        return name
    room = ems - sum(map(letter_ems, f"…{tail}"))
    head = head[: max(2, bisect(list(accumulate(map(letter_ems, head))), room))]
    return f"{head.rstrip().removesuffix('…')}…{tail.lstrip()}"
