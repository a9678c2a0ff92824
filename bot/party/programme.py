"""A party's plan and how far it has got: a pure value, all of it public. People are seat ids."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Literal, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.rules.cards import Card, Cards, rank
from bot.rules.deck import Deck
from bot.rules.variant import Variant
from bot.tables.seat import Seat
from bot.text.units import SIPS, Amount

Stage = Literal["lobby", "round", "break", "won"]

FIRST_GAME, FINAL_GAME = "classic", "diamond"
_OUR_DUELS = (FINAL_GAME, "royal_decree")
BREAK_SECONDS, WATER_SECONDS, WATER_EVERY_SECONDS = 15, 120, 15 * 60
HIGHEST_USUAL_LIMIT = 60
# Only two can play a final, so it takes this many with no press to show that the room is empty.
_SILENT_FINALS = 3


class Score(Struct, frozen=True, omit_defaults=True):
    wins: int = 0
    guesses: int = 0
    turns: int = 0
    # What counts towards the limit.
    dealt: int = 0
    gambles: int = 0
    luck: float = 0.0
    best_run: int = 0

    def plus(self, other: "Score") -> "Score":
        summed = Score(*map(sum, zip(astuple(self), astuple(other), strict=True)))
        return replace(summed, best_run=max(self.best_run, other.best_run))


class Result(NamedTuple):
    game: str
    seconds: float
    scores: dict[int, Score]
    winner: int | None = None
    # Of those who were dealt in: all who did not win, and all who were gone by the end.
    beaten: tuple[int, ...] = ()
    absent: frozenset[int] = frozenset()
    # It was played to an empty room.
    silent: bool = False
    # What its last move dealt, and the cards that won a duel.
    owed: Mapping[int, Amount] = {}
    crossing: Cards = ()


class Finalists(NamedTuple):
    # Fewer than two, if there is nobody for a final.
    pair: list[Seat]
    # Everyone's card, if a place was tied.
    cut: dict[Seat, Card]
    # They have missed their final, or done better than a finalist but are absent or bots.
    giving_way: list[Seat]


class Programme(Struct, frozen=True, omit_defaults=True):
    minutes: int
    # None leaves it to the unit and the minutes. 0 is no limit.
    limit: int | None = None
    left_out: frozenset[str] = frozenset()

    stage: Stage = "lobby"
    # How many are over. A final may have to be dealt again.
    rounds: int = 0
    finals: int = 0
    # Of play and of breaks, without pauses and outages.
    seconds: float = 0.0
    # The keys of those that have had a turn, the latest last.
    games: tuple[str, ...] = ()
    scores: dict[int, Score] = {}
    # Of the latest table.
    winner: int | None = None
    owed: dict[int, Amount] = {}
    # How many in a row were played to an empty room.
    silent: int = 0

    # The present or next table is the final, which these have had their chance to play.
    final: bool = False
    gave_way: frozenset[int] = frozenset()
    runner_up: int | None = None
    crossing: Cards = ()

    # This break is for water, and when the next such one is due.
    water: bool = False
    water_at: float = WATER_EVERY_SECONDS

    @property
    def step(self) -> int:
        """The number of the present or next table, from 0."""
        return self.rounds + self.finals

    @property
    def champion(self) -> int | None:
        return self.winner if self.stage == "won" else None

    @property
    def deserted(self) -> bool:
        return self.silent >= (_SILENT_FINALS if self.finals else 1)

    @property
    def minutes_left(self) -> int:
        return max(1, round(self.minutes - self.seconds / 60))

    def score(self, seat: Seat) -> Score:
        return self.scores.get(seat.id, Score())

    def limit_in(self, unit: str) -> int:
        if self.limit is not None:
            return self.limit
        return min(self.minutes, HIGHEST_USUAL_LIMIT) if unit == SIPS else 0

    def next_game(self, variants: Iterable[Variant], players: int, seed: str) -> Variant | None:
        """Whichever has waited longest. Among those that are still to have a turn, it is a draw."""

        def place(game: Variant) -> tuple[float, ...]:
            if game.key in self.games:
                return 1, self.games.index(game.key)
            return 0, game.key != FIRST_GAME, Random(f"{seed}/{game.key}").random()

        wanted = (game for game in on_offer(variants) if game.key not in self.left_out)
        suitable = (game for game in wanted if game.min_players <= players <= game.max_players)
        return min(suitable, key=place, default=None)

    def in_order(self, players: Iterable[Seat]) -> list[Seat]:
        return sorted(players, key=lambda seat: self.score(seat).turns)

    def finalists(self, seats: Sequence[Seat], seed: str) -> Finalists:
        """In a cut, aces are high, and between equal ranks the suits go as in bridge."""
        deck = Deck(seed).gathered().cards
        card = {seat: deck[seat.id % len(deck)] for seat in seats}

        def record(seat: Seat) -> tuple[int, int]:
            return self.score(seat).wins, self.score(seat).guesses

        def claim(seat: Seat) -> tuple[int, ...]:
            return seat.controller != "bot", *record(seat), seat.id in self.scores

        able = [seat for seat in seats if seat.present and seat.id not in self.gave_way]
        able.sort(key=lambda s: (claim(s), rank(card[s]), "♣♦♥♠".index(card[s][-1])), reverse=True)
        pair, tied = able[:2], len(able) > 2 and claim(able[1]) == claim(able[2])
        cut = {seat: card[seat] for seat in able if tied and claim(seat) == claim(able[1])}
        better = {s.id for s in seats if pair and s not in pair and record(s) > record(pair[-1])}
        return Finalists(pair, cut, [seat for seat in seats if seat.id in better | self.gave_way])

    def dealing(self, waited: float) -> Self:
        """After the lobby, or a break of this many seconds."""
        return replace(self, stage="round", seconds=self.seconds + waited, water=False)

    def heard(self) -> Self:
        """Someone is there after all."""
        return replace(self, silent=0)

    def final_called(self) -> Self:
        return replace(self, final=True, water=False)

    def after(self, result: Result, unit: str) -> Self:
        scores = {id_: self.scores.get(id_, Score()).plus(s) for id_, s in result.scores.items()}
        new = replace(
            self,
            stage="break",
            seconds=self.seconds + result.seconds,
            scores=self.scores | scores,
            winner=result.winner,
            owed=dict(result.owed),
            silent=self.silent + 1 if result.silent else 0,
        )
        return new._after_a_final(result) if self.final else new._after_a_round(result, unit)

    def _after_a_round(self, result: Result, unit: str) -> Self:
        return replace(
            self,
            rounds=self.rounds + 1,
            games=(*(key for key in self.games if key != result.game), result.game),
            final=self.seconds >= self.minutes * 60,
            water=unit == SIPS and self.seconds >= self.water_at,
            water_at=(self.seconds // WATER_EVERY_SECONDS + 1) * WATER_EVERY_SECONDS,
        )

    def _after_a_final(self, result: Result) -> Self:
        new = replace(self, finals=self.finals + 1)
        if result.winner is not None:
            return replace(new, stage="won", runner_up=result.beaten[0], crossing=result.crossing)
        return replace(new, gave_way=self.gave_way | result.absent)


def on_offer(variants: Iterable[Variant]) -> list[Variant]:
    return [game for game in variants if not game.solo and game.key not in _OUR_DUELS]
