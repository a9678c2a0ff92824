"""Who plays whom, and who goes on. Entrants are numbers. It is stored as JSON, like a game."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from math import ceil
from random import Random
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

FEWEST_ENTRANTS, MOST_ENTRANTS = 4, 64
SMALLEST_HEAT, LARGEST_HEAT = 3, 6

# The first three are on the way, and the rest are how it ended. Nobody came to an `empty` one.
Stage = Literal["waiting", "called", "playing", "won", "walkover", "bye", "empty", "undecided"]


class Heat(Struct, frozen=True, omit_defaults=True):
    players: tuple[int, ...]
    stage: Stage = "waiting"
    winner: int | None = None
    # It was won in a game that is on the boards.
    ranked: bool = False

    @property
    def running(self) -> bool:
        return self.stage in ("called", "playing")

    @property
    def over(self) -> bool:
        return self.stage != "waiting" and not self.running


class Bracket(Struct, frozen=True, omit_defaults=True):
    seed: str
    largest_heat: int
    # Who presses for each guest.
    sponsors: dict[int, int] = {}
    # A round is drawn when the one before is over. One of a single heat is the final.
    rounds: tuple[tuple[Heat, ...], ...] = ()
    # Those who went out without being beaten. Their seats say how.
    withdrawn: frozenset[int] = frozenset()

    @property
    def heats(self) -> tuple[Heat, ...]:
        """Those of the present round."""
        return self.rounds[-1]

    @property
    def over(self) -> bool:
        return all(heat.over for heat in self.heats)

    @property
    def at_the_final(self) -> bool:
        return len(self.heats) == 1

    @property
    def champion(self) -> int | None:
        winner = self.heats[0].winner if self.at_the_final else None
        return None if winner in self.withdrawn else winner

    @property
    def still_in(self) -> list[int]:
        everyone = (p for h in self.heats for p in h.players if not h.over or p == h.winner)
        return [player for player in everyone if player not in self.withdrawn]

    @property
    def best_win(self) -> tuple[int, int] | None:
        """The round and heat of the champion's last win by play, a ranked one if there is any."""
        wins = [
            (heat.ranked, round_, number)
            for round_, heats in enumerate(self.rounds)
            for number, heat in enumerate(heats)
            if heat.stage == "won" and heat.winner == self.champion
        ]
        return max(wins)[1:] if wins else None


def heat_sizes(entrants: int, largest: int) -> list[int]:
    """As even as can be. A heat of one is a bye."""
    heats = ceil(entrants / largest)
    if heats == 2 and entrants >= 3 * SMALLEST_HEAT:  # For a final of three.
        heats = 3
    return [entrants // heats + (n < entrants % heats) for n in range(heats)]


def full_course(entrants: int, largest: int) -> list[list[int]]:
    """The sizes of each round's heats, if every heat has a winner."""
    sizes = heat_sizes(entrants, largest)
    return [sizes] if len(sizes) == 1 else [sizes, *full_course(len(sizes), largest)]


def draw(entrants: Sequence[int], largest: int, seed: str, sponsors: Mapping[int, int]) -> Bracket:
    return _with_round(Bracket(seed, largest, dict(sponsors)), entrants)


def next_heat(bracket: Bracket) -> int | None:
    """The first that may begin. One phone plays in one heat at a time."""

    def phones(heat: Heat) -> set[int]:
        return {bracket.sponsors.get(p, p) for p in heat.players if p not in bracket.withdrawn}

    busy = {phone for heat in bracket.heats if heat.running for phone in phones(heat)}
    waiting = ((n, heat) for n, heat in enumerate(bracket.heats) if heat.stage == "waiting")
    return next((n for n, heat in waiting if busy.isdisjoint(phones(heat))), None)


def report(bracket: Bracket, news: Mapping[int, Heat]) -> Bracket:
    """How some heats of this round now stand, by their numbers. One that is over stays so."""
    heats = tuple(
        heat if heat.over else _without(news.get(number, heat), bracket.withdrawn)
        for number, heat in enumerate(bracket.heats)
    )
    bracket = replace(bracket, rounds=(*bracket.rounds[:-1], heats))
    if bracket.over and not bracket.at_the_final and bracket.still_in:
        return _with_round(bracket, bracket.still_in)
    return bracket


def withdraw(bracket: Bracket, entrants: Collection[int]) -> Bracket:
    """They go no further. A heat that is running plays on without them, and a result stands."""
    going = set(entrants) & set(bracket.still_in)
    return replace(bracket, withdrawn=bracket.withdrawn | going)


def _without(heat: Heat, withdrawn: Collection[int]) -> Heat:
    left = [player for player in heat.players if player not in withdrawn]
    if heat.stage != "waiting" or len(left) > 1:
        return heat
    return Heat(heat.players, "walkover", left[0]) if left else Heat(heat.players, "empty")


def _with_round(bracket: Bracket, entrants: Sequence[int]) -> Bracket:
    order = Random(f"{bracket.seed}/{len(bracket.rounds)}").sample(entrants, len(entrants))
    sizes = heat_sizes(len(order), bracket.largest_heat)
    if sizes[-1] == 1:  # The bye is last, and goes to someone who has had the fewest.
        byes = Counter(h.winner for heats in bracket.rounds for h in heats if h.stage == "bye")
        order.append(order.pop(order.index(min(order, key=byes.__getitem__))))
    alone: Stage = "walkover" if len(sizes) == 1 else "bye"
    heats = []
    for size in sizes:
        players, order = tuple(order[:size]), order[size:]
        heats.append(Heat(players) if size > 1 else Heat(players, alone, players[0]))
    return replace(bracket, rounds=(*bracket.rounds, tuple(heats)))
