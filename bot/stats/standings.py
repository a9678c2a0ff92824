"""A night's standings and awards, counted from its games."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple

from bot.tables import names
from bot.tables.seat import Controller, Seat
from bot.tables.settings import NIGHT_SECONDS
from bot.text.escaping import likeness
from bot.text.units import Amount, add

Feat = Literal["guess_points", "gambles", "best_run", "luck"]
MAX_AWARDS = 3
# The least that earns each award, with the rarer feats first.
_AT_LEAST: dict[Feat, float] = {"guess_points": 2, "gambles": 2, "best_run": 5, "luck": 1.0}
_MOST_SHARING = 2
PODIUM = 3
Identity = tuple[Controller, int | None, str]


class Appearance(NamedTuple):
    """One seat in one game. Someone who was not dealt in has no seat number and no figures."""

    game_id: int
    ended_at: float
    name: str
    controller: Controller
    user_id: int | None
    guess_points: int
    seat: int | None
    won: bool
    luck: float
    best_run: int
    gambles: int
    cups_won: int = 0
    # What tells one erased player from another.
    alias: str | None = None
    taken: Amount | None = None


@dataclass
class Competitor:
    """One person, guest or bot, over all their games of a night."""

    name: str
    controller: Controller
    user_id: int | None
    games: int = 0
    wins: int = 0
    luck: float = 0.0
    best_run: int = 0
    gambles: int = 0
    guess_points: int = 0
    cups_won: int = 0
    rank: int = 0
    # Their rank, if it earns one. A crowd that ties gets none.
    medal: int | None = None

    @property
    def anonymous(self) -> bool:
        return self.controller != "bot" and not self.name

    @property
    def score(self) -> tuple[int, int]:
        return self.wins, self.guess_points


class Award(NamedTuple):
    feat: Feat
    winners: list[Competitor]
    score: float


class Night(NamedTuple):
    game_ids: frozenset[int]
    ended_at: float
    # Those who played, with the most wins first, and among those the most guess points.
    standings: list[Competitor]
    awards: list[Award]
    # By `identity`. Those who were erased are not in it, since no seat leads to their games.
    taken: Mapping[Identity, Amount]
    # The ids of its games that count for nothing but `taken`.
    against_bots_alone: frozenset[int]
    # Whoever won its latest cup, whether or not that title is on the boards.
    cup_champion: Competitor | None = None

    @property
    def champions(self) -> list[Competitor]:
        return [each for each in self.standings if each.rank == 1 and each.wins]

    @property
    def cup_winners(self) -> list[Competitor]:
        return [each for each in self.standings if each.cups_won]

    def includes(self, game_id: int) -> bool:
        return game_id in self.game_ids

    def is_over(self, now: float) -> bool:
        return now - self.ended_at > NIGHT_SECONDS

    def renamed(self, seats: Mapping[Seat, Seat]) -> "Night":
        """Its standings with these seats' new names, and none for anyone else."""
        known = {identity(old): new.name for old, new in seats.items()}
        standings = [
            each if each.controller == "bot" else replace(each, name=known.get(identity(each), ""))
            for each in self.standings
        ]
        taken = {identity(new): self.taken.get(identity(old), {}) for old, new in seats.items()}
        return self._replace(standings=standings, awards=[], taken=taken)


def identity(who: Appearance | Competitor | Seat) -> Identity:
    """A person is their account whatever they are called. A guest is a name with a sponsor."""
    return who.controller, who.user_id, "" if who.controller == "person" else likeness(who.name)


def count_up(
    appearances: Sequence[Appearance], kicked: Collection[Seat] = (), champion: Seat | None = None
) -> Night:
    """Someone who was erased keeps their wins, so that nobody else becomes champion."""
    played = frozenset(seen.game_id for seen in appearances)
    taken: dict[Identity, Amount] = {}
    for seen in appearances:
        if seen.taken and seen.name:
            taken[identity(seen)] = add(taken.get(identity(seen), {}), seen.taken)
    appearances = _in_company(appearances) or appearances
    everyone: dict[object, Competitor] = {}
    for seen in reversed(appearances):
        key = seen.alias or identity(seen)
        if key not in everyone:
            everyone[key] = Competitor(seen.name, seen.controller, seen.user_id)
        each = everyone[key]
        each.games += seen.seat is not None
        each.wins += seen.won
        each.luck += seen.luck
        each.best_run = max(each.best_run, seen.best_run)
        each.gambles += seen.gambles
        each.cups_won += seen.cups_won
        each.guess_points += seen.guess_points

    crowned = None
    if champion:  # They may have had nothing but walkovers.
        unseen = Competitor(champion.name, champion.controller, champion.user_id)
        crowned = everyone.setdefault(identity(champion), unseen)
    _settle_names(everyone.values(), kicked)
    in_order = list(reversed(everyone.values()))
    listed = (each for each in in_order if each.wins or (each.games and not each.anonymous))
    standings = ranked(listed)
    games = frozenset(seen.game_id for seen in appearances)
    awards = awards_among([each for each in in_order if not each.anonymous])
    return Night(games, appearances[-1].ended_at, standings, awards, taken, played - games, crowned)


def _in_company(appearances: Sequence[Appearance]) -> list[Appearance]:
    """So that nobody takes a group's night by playing the bot alone."""
    players = Counter(
        a.game_id for a in appearances if a.seat is not None and a.controller != "bot"
    )
    return [each for each in appearances if players[each.game_id] > 1]


def _settle_names(latest_first: Collection[Competitor], kicked: Collection[Seat]) -> None:
    """A guest loses theirs by a kick. Of two who had one name, the earlier gets a number."""
    barred = set(map(identity, kicked))
    for each in latest_first:
        if each.controller == "guest" and barred & {identity(each), ("person", each.user_id, "")}:
            each.name = ""
    named = [each for each in latest_first if each.name and each.controller != "bot"]
    for each, name in zip(named, names.kept_apart([each.name for each in named]), strict=True):
        each.name = name


def ranked(everyone: Iterable[Competitor]) -> list[Competitor]:
    """Best first, each with their rank and medal filled in."""
    standings, ahead = sorted(everyone, key=lambda each: each.score, reverse=True), 0
    for _, same in groupby(standings, lambda each: each.score):
        level = list(same)
        for each in level:
            each.rank = ahead + 1
            if each.wins and len(level) <= _MOST_SHARING and ahead + len(level) <= PODIUM:
                each.medal = each.rank
        ahead += len(level)
    return standings


def awards_among(everyone: list[Competitor]) -> list[Award]:
    awards = []
    for feat, least in _AT_LEAST.items():
        scores = [round(getattr(each, feat), 1) for each in everyone]
        best = max(scores, default=0)
        winners = [each for each, score in zip(everyone, scores, strict=True) if score == best]
        if best >= least and len(winners) <= _MOST_SHARING:
            awards.append(Award(feat, winners, best))
    return awards[:MAX_AWARDS]
