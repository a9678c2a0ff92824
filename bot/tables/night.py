"""A night's standings and awards, counted from its games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from bot.tables.seat import Controller, Seat
from bot.text.escaping import likeness

# Tonight is the last twelve hours, so that midnight does not cut a party in two.
NIGHT_SECONDS = 12 * 3600

Feat = Literal["guess_points", "gambles", "best_run", "luck"]
MAX_AWARDS = 3
# The least that earns each award, with the rarer feats first.
_AT_LEAST: dict[Feat, float] = {"guess_points": 2, "gambles": 2, "best_run": 5, "luck": 1.0}
_MOST_SHARING = 2


class Appearance(NamedTuple):
    """One seat in one game. Someone who only guessed has no figures."""

    game_id: int
    ended_at: float
    name: str
    controller: Controller
    user_id: int | None
    guess_points: int
    seat: int | None
    won: bool
    sips: int
    luck: float
    best_run: int
    gambles: int


@dataclass
class Competitor:
    """One person, guest or bot, over all their games of a night."""

    name: str
    controller: Controller
    user_id: int | None
    games: int = 0
    wins: int = 0
    sips: int = 0
    luck: float = 0.0
    best_run: int = 0
    gambles: int = 0
    guess_points: int = 0
    rank: int = 0


class Award(NamedTuple):
    feat: Feat
    winners: list[Competitor]
    score: float


class Night(NamedTuple):
    game_ids: frozenset[int]
    ended_at: float
    # Those who played, with the most wins first.
    standings: list[Competitor]
    awards: list[Award]

    @property
    def champions(self) -> list[Competitor]:
        return [each for each in self.standings if each.rank == 1 and each.wins]

    def includes(self, game_id: int) -> bool:
        return game_id in self.game_ids

    def is_over(self, now: float) -> bool:
        return now - self.ended_at > NIGHT_SECONDS

    def renamed(self, seats: Mapping[Seat, Seat]) -> "Night":
        """Its standings with these seats' new names, and none for anyone else."""
        names = {identity(old): new.name for old, new in seats.items()}
        standings = [
            each if each.controller == "bot" else replace(each, name=names.get(identity(each), ""))
            for each in self.standings
        ]
        return self._replace(standings=standings, awards=[])


def identity(who: Appearance | Competitor | Seat) -> tuple[Controller, int | None, str]:
    """A person is their account whatever they are called. A guest is a name with a sponsor."""
    return who.controller, who.user_id, "" if who.controller == "person" else likeness(who.name)


def count_up(appearances: Sequence[Appearance]) -> Night:
    everyone: dict[object, Competitor] = {}
    for seen in appearances:
        if seen.controller == "erased":
            continue
        each = everyone.setdefault(identity(seen), Competitor("", seen.controller, seen.user_id))
        each.name = seen.name
        each.games += seen.seat is not None
        each.wins += seen.won
        each.sips += seen.sips
        each.luck += seen.luck
        each.best_run = max(each.best_run, seen.best_run)
        each.gambles += seen.gambles
        each.guess_points += seen.guess_points

    standings = sorted((each for each in everyone.values() if each.games), key=lambda e: -e.wins)
    for each in standings:
        each.rank = 1 + sum(other.wins > each.wins for other in standings)
    games = frozenset(seen.game_id for seen in appearances)
    return Night(games, appearances[-1].ended_at, standings, _awards(list(everyone.values())))


def _awards(everyone: list[Competitor]) -> list[Award]:
    awards = []
    for feat, least in _AT_LEAST.items():
        scores = [round(getattr(each, feat), 1) for each in everyone]
        best = max(scores, default=0)
        winners = [each for each, score in zip(everyone, scores, strict=True) if score == best]
        if best >= least and len(winners) <= _MOST_SHARING:
            awards.append(Award(feat, winners, best))
    return awards[:MAX_AWARDS]
