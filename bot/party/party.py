"""A party is a gathering whose message is its lobby, then each break, and at last its recap.

Its seats alone say who is in. Joining, leaving, guests, kicks and stopping are the core's actions.
"""

from collections.abc import Collection, Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from bot.holders.children import own_id
from bot.party.programme import BREAK_SECONDS, WATER_SECONDS, Finalists, Programme
from bot.rules.refusals import ExtraTap, Refused
from bot.rules.variant import MAX_PLAYERS, Variant
from bot.tables import access, deadlines, guests_and_bots, seating
from bot.tables.gathering import LOBBY_SECONDS, Gathering, PlayMode, Redirect
from bot.tables.holder import Holder, HolderState
from bot.tables.seat import Seat, User
from bot.tables.turns import DOUBLE_TAP_SECONDS
from bot.text.marks import N_, Label

REMOVED = N_("You were removed from this party.")
ONLY_TWO = N_("The final is for two. Everyone else can guess.")
_OVER = N_("That party is over. /bridge party opens another.")


class PartyState(HolderState, frozen=True, kw_only=True):
    programme: Programme
    # For the order of the games, and the cut. Each round has a seed of its own.
    seed: str


class Party(Holder, frozen=True, kw_only=True):
    kind: ClassVar[str] = "party"
    state_type: ClassVar[type[HolderState]] = PartyState
    link_label: ClassVar[str] = N_("Go to the party")

    state: PartyState

    @property
    def programme(self) -> Programme:
        return self.state.programme

    @property
    def live(self) -> bool:
        return not self.state.closed and self.programme.stage != "won"

    @property
    def awaits_players(self) -> bool:
        return self.live and self.programme.stage != "round"

    @property
    def wait_seconds(self) -> int:
        if not self.mode.begun:
            return LOBBY_SECONDS
        return WATER_SECONDS if self.programme.water else BREAK_SECONDS

    @property
    def mode(self) -> PlayMode:
        stage, final = self.programme.stage, self.programme.final
        return PlayMode(organised=True, begun=stage != "lobby", drawn=final and stage == "round")

    @property
    def room(self) -> int:
        return MAX_PLAYERS

    @property
    def round_id(self) -> int:
        """That of the present or next table. It has only this one, so it cannot be dealt twice."""
        return own_id(f"table {self.programme.step} of {self.id}")

    @property
    def finalists(self) -> Finalists:
        return self.programme.finalists(self.seats, self.state.seed)

    def next_game(self, variants: Iterable[Variant]) -> Variant:
        """Its first game suits any number, should those that are left in no longer do."""
        drawn = self.programme.next_game(variants, len(self.present), self.state.seed)
        return drawn or self.variant

    def after_the_wait(self, now: float) -> Self | None:
        return self.dealing(now) if self.mode.begun else None

    def dealing(self, now: float) -> Self:
        """Its runner opens the table."""
        waited = self.state.clock.seconds - deadlines.seconds_left(self, now)
        programme = self.programme.dealing(waited if self.mode.begun else 0)
        return deadlines.resumed(self, now).with_state(programme=programme)

    def after_departures(self, now: float) -> Self:
        """A round that is left with too few ends by itself."""
        return self.closed_if_too_few(now) if self.programme.stage == "break" else self

    def closed_if_too_few(self, now: float) -> Self:
        players = self.finalists.pair if self.programme.final else self.present
        enough = len(players) > 1 and any(seat.user_id for seat in players)
        return self if enough else seating.close(self, now, "abandoned")

    def require_live(self) -> None:
        if not self.live:
            raise Refused(_OVER)

    def require_lobby(self) -> None:
        if self.mode.begun:
            raise Refused("The party has already begun.")

    def no_game(self) -> Refused:
        return Redirect("No round is being played just now.", self, "visit")

    def between_tables(self) -> Refused:
        return Redirect("That round is over, and the party goes on.", self, "visit")

    def in_the_way(self) -> Refused:
        return Redirect(
            "This channel has a party going. To end it, its host, {host}, can press {more} and "
            "then {stop}.",
            self,
            "visit",
            host=self.host_name,
            more=Label("More"),
            stop="Stop",
        )

    def no_way_back(self) -> Refused:
        return Refused(REMOVED) if self.live else super().no_way_back()

    def no_way_in(self, seat: Seat | None) -> Refused:
        return Refused(ONLY_TWO)


def as_party(table: Gathering) -> Party:
    if not isinstance(table, Party):
        raise Refused(_OVER)
    return table


def leave_out(
    table: Gathering, now: float, user: User, keys: Collection[str], variants: Collection[Variant]
) -> Party:
    party = _replanned(_in_the_lobby(table, user), now, left_out=frozenset(keys))
    _require_a_game(party, variants)
    return party


def set_limit(table: Gathering, now: float, user: User, limit: int) -> Party:
    return _replanned(_in_the_lobby(table, user), now, limit=limit)


def add_bot(table: Gathering, now: float, user: User) -> Party:
    party = as_party(table)
    access.require_present(party, user)
    party.require_lobby()
    return replace(party, seats=guests_and_bots.add_bot(party.as_table(), now, user).seats)


def start(table: Gathering, now: float, user: User, variants: Collection[Variant]) -> Party:
    party = _in_the_lobby(table, user)
    if len(party.present) < 2:
        raise Refused(
            "A party needs two. Ask a friend to press {join}, or add a guest or a bot.",
            join=Label("Join"),
        )
    _require_a_game(party, variants)
    return party.dealing(now)


def go_on(table: Gathering, now: float, user: User, step: str) -> Party:
    if not _is_break(party := as_party(table), step):
        raise ExtraTap
    return _in_a_break(party, now, user, step).dealing(now)


def pause(table: Gathering, now: float, user: User, step: str, *, paused: bool) -> Party:
    party = _in_a_break(as_party(table), now, user, step)
    if party.state.clock.paused == paused:
        raise ExtraTap
    return deadlines.paused(party, now) if paused else deadlines.resumed(party, now)


def call_the_final(table: Gathering, now: float, user: User, step: str) -> Party:
    """The break begins again, to say who plays it."""
    party = _in_a_break(as_party(table), now, user, step)
    if party.programme.final:
        raise ExtraTap
    party = deadlines.resumed(party, now).with_state(programme=party.programme.final_called())
    return deadlines.new_wait(party, now)


def _replanned(party: Party, now: float, **plan: object) -> Party:
    return deadlines.new_wait(party.with_state(programme=replace(party.programme, **plan)), now)


def _in_the_lobby(table: Gathering, user: User) -> Party:
    access.require_charge(party := as_party(table), user)
    party.require_lobby()
    return party


def _require_a_game(party: Party, variants: Collection[Variant]) -> None:
    if not party.programme.next_game(variants, max(2, len(party.present)), party.state.seed):
        raise Refused("That leaves no game for this many players. Leave out fewer.")


def _is_break(party: Party, step: str) -> bool:
    return party.programme.stage == "break" and step == str(party.programme.step)


def _in_a_break(party: Party, now: float, user: User, step: str) -> Party:
    """A break's buttons come up under the finger that made the last move."""
    access.require_charge(party, user)
    if not _is_break(party, step):
        raise Refused(
            "That break is over. A round's own Pause is under {more}.", more=Label("More")
        )
    clock = party.state.clock
    if not clock.paused and now - deadlines.began(party) < DOUBLE_TAP_SECONDS:
        raise ExtraTap
    return party.with_state(programme=party.programme.heard())
