"""A party's tables: dealing one, keeping it to the party, and taking its result."""

from collections.abc import Mapping
from typing import ClassVar, Self

from msgspec import field
from msgspec.structs import replace

from bot.delivery import notes
from bot.holders import children
from bot.party.party import ONLY_TWO, REMOVED, Party, as_party
from bot.party.programme import FINAL_GAME, Result, Score
from bot.rules.card_rules import CardRules, card_set
from bot.rules.diamond import Diamond
from bot.rules.game import Game
from bot.rules.house_rules import Options
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables import deadlines, hosting, lobby, seating
from bot.tables.gathering import Gathering, PlayMode, Redirect
from bot.tables.outcome import winning_seat
from bot.tables.seat import Seat
from bot.tables.settings import Settings
from bot.tables.state import State
from bot.tables.table import Table
from bot.text.units import apart_from_points


class RoundState(State, frozen=True, kw_only=True):
    # From 0.
    round: int
    final: bool
    # By seat number, what was left of the party's limit at the deal, if it has one.
    allowed: tuple[int, ...] = ()
    # By seat id.
    turns: dict[int, int] = field(default_factory=dict)
    # How long it has been played, as of this time.
    seconds: float = 0.0
    counted_to: float = 0.0


class Round(Table, frozen=True, kw_only=True):
    kind: ClassVar[str] = "round"
    state_type: ClassVar[type[State]] = RoundState

    state: RoundState

    @property
    def mode(self) -> PlayMode:
        return super().mode._replace(organised=True, begun=True, drawn=True)

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.number is not None]

    @property
    def empty_chair(self) -> Seat | None:
        """A finalist who has let their first turn pass."""
        unplayed = (self.at(n) for n, t in enumerate(self.running().tallies) if not t.has_played)
        return next((seat for seat in unplayed if seat.misses and self.state.final), None)

    @property
    def allowances(self) -> dict[int, int]:
        return {n: allowed - self.dealt_to(n) for n, allowed in enumerate(self.state.allowed)}

    def dealt_to(self, number: int) -> int:
        return apart_from_points(self.state.taken.get(number, {}))

    def after_a_move(self, before: Game, now: float) -> Self:
        """A wait begins again after a pause or an outage, so those are not counted."""
        state, game, id_ = self.state, self.state.game, self.at(before.active).id
        assert game
        waited = min(now - max(deadlines.began(self), state.counted_to), state.clock.seconds)
        had_a_turn = game.turn != before.turn or game.ending is not None
        return self.with_state(
            seconds=state.seconds + (0 if state.clock.paused else waited),
            counted_to=now,
            turns=state.turns | {id_: state.turns.get(id_, 0) + had_a_turn},
        )

    def no_way_back(self) -> Refused:
        return Refused(REMOVED)

    def no_way_in(self, seat: Seat | None) -> Refused:
        if self.state.final:
            return Refused(ONLY_TWO)
        return Redirect(
            "You're not in this round. Whoever has joined plays the next.", self, "join"
        )


def coming(
    party: Party, variants: Mapping[str, Variant], settings: Settings
) -> tuple[Variant, Options, CardRules]:
    """What its next table plays. The place's own card rules stand in for ours."""
    if party.programme.final:
        duel = variants.get(FINAL_GAME, party.variant)
        return duel, duel.fitting(Options(crossings=1)), ()
    game, own = party.next_game(variants.values()), settings.card_rules
    options = replace(game.defaults, cards="ours") if own and game.defaults.cards else game.defaults
    return game, options, card_set(options.cards, own) if options.cards else ()


def new_round(
    party: Party, now: float, variants: Mapping[str, Variant], settings: Settings, seed: str
) -> Round:
    programme, (variant, options, card_rules) = party.programme, coming(party, variants, settings)
    if programme.final:
        players = [seat._replace(misses=0) for seat in party.finalists.pair]
    else:
        players = programme.in_order(party.present)
    limit = programme.limit_in(settings.unit)
    table = children.new_table(
        Round,
        party,
        now,
        game_id=party.round_id,
        channel_id=party.address.channel_id,
        variant=variant,
        players=players,
        options=options,
        card_rules=card_rules,
        round=programme.rounds,
        final=programme.final,
    )
    game = table.rules.start(seed, len(players))
    first = 0 if programme.final else game.active  # In the final, the cards decide.
    seated = [*table.present[-first:], *table.present[:-first]]
    allowed = tuple(limit - programme.score(seat).dealt for seat in seated if limit)
    return lobby.dealt(table.with_state(allowed=allowed), now, seated, game)


def keep_to_the_party(table: Gathering, now: float, party: Party) -> Round:
    """It loses those who have gone, has the same host and guests on points, and ends with it."""
    assert isinstance(table, Round)
    if not table.live:
        return table
    table = children.without(table, now, party, [s for s in party.seats if not s.present])
    if table.live and (absent := table.empty_chair):
        table = seating.remove(table, now, absent, "unseat")
    if not table.live:
        return table
    if not party.live:
        return children.called_off(table, now, party)
    for member in party.present:
        if (seat := children.seat_in(table, member)) and seat.dry != member.dry:
            table = table.with_seat(seat._replace(dry=member.dry))
    return children.with_host_and_tokens(table, party)


def take_result(holder: Gathering, now: float, table: Round, unit: str, *, pressed: bool) -> Party:
    """Once, and also for a party that has ended meanwhile. Its message follows the table."""
    party = as_party(holder)
    if table.live or party.programme.stage != "round" or table.id != party.round_id:
        return party
    party = party.with_state(programme=party.programme.after(_result(party, table, pressed), unit))
    if table.state.news[-1].note == "unreachable":
        party = seating.close(party, now, "abandoned", "unreachable")
    if party.programme.deserted:
        party = seating.close(party, now, "expired", "quiet")
    party = _with_seats_of(party, table).closed_if_too_few(now)
    if not party.live:
        party = party.with_state(barred=())
    elif not ((host := party.find(party.host_id)) and host.present):
        party = hosting.passed_on(party, now)
    return children.moved_down(deadlines.new_wait(notes.borrow_tokens(party, table), now), now)


def _result(party: Party, table: Round, pressed: bool) -> Result:
    state, game, winner = table.state, table.state.game, winning_seat(table)
    assert game and game.ending
    scores = {}
    for seat in table.seats:
        if seat.number is not None:
            tally, has_hits = game.tallies[seat.number], table.rules.has_hits
            scores[seat.id] = Score(
                wins=int(seat.id == winner),
                guesses=seat.guess_points,
                turns=state.turns.get(seat.id, 0),
                dealt=table.dealt_to(seat.number),
                gambles=tally.gambles,
                luck=(tally.expected_hits - tally.hits) * has_hits,
                best_run=tally.best_run * has_hits,
            )
        elif seat.guess_points and (member := party.find(seat.person_id)):
            scores[member.id] = Score(guesses=seat.guess_points)
    trail = game.trail if isinstance(game, Diamond) and game.ending.outcome == "crossed" else ()
    return Result(
        table.variant.key,
        state.seconds,
        scores,
        winner,
        beaten=tuple(seat.id for seat in table.players if seat.id != winner),
        absent=frozenset(seat.id for seat in table.players if not seat.present),
        silent=state.news[-1].note == "quiet" or (not pressed and _kept_waiting(table)),
        owed={table.at(number).id: each for number, each in state.news[-1].owed.items()},
        crossing=tuple(card for _, card in trail),
    )


def _kept_waiting(table: Round) -> bool:
    """By more than one phone, since a bot may win before the rest have had a turn to press in."""
    phones = {seat.user_id for seat in table.players if seat.user_id}
    idle = {s.user_id for s in table.players if s.misses and table.state.turns.get(s.id)}
    return len(idle) >= (1 if table.state.final else min(2, len(phones)))


def _with_seats_of(party: Party, table: Round) -> Party:
    """Missed turns carry over. Whoever lost their seat sits out, with their guests."""
    away = {seat.person_id for seat in table.seats if seat.status == "unseated"} - {None}
    for member in party.seats:
        seat = children.seat_in(table, member)
        if seat and seat.number is not None:  # A number keeps their seat once they have gone.
            member = member._replace(number=member.id, misses=seat.misses)
        if member.present and (member.user_id in away or (seat and seat.status == "unseated")):
            member = member._replace(status="watching", misses=1)
        party = party.with_seat(member)
    return party
