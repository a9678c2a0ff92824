"""A heat is a table with a roll call: it deals when all are ready, or after a minute without."""

from collections.abc import Mapping
from typing import ClassVar, Self

from bot.cups.cup import NO_SHOW, REMOVED, intervention
from bot.rules.events import Exit
from bot.rules.game import Game
from bot.rules.refusals import ExtraTap, Refused
from bot.tables import access, lobby, names, seating
from bot.tables.endings import is_decided
from bot.tables.gathering import PlayMode, RollCall
from bot.tables.seat import Seat, User
from bot.tables.state import State
from bot.tables.table import Table
from bot.text.marks import N_, Label


class HeatState(State, frozen=True, kw_only=True):
    # Rounds and heats count from 0.
    round: int
    number: int
    final: bool
    # For the deal, which a time-out may bring about.
    seed: str
    # Seat ids: those who are ready, and those who have kicked someone or stopped it.
    ready: frozenset[int] = frozenset()
    intervened: frozenset[int] = frozenset()
    # It ended because its cup did.
    called_off: bool = False


class HeatTable(Table, frozen=True, kw_only=True):
    kind: ClassVar[str] = "heat"
    state_type: ClassVar[type[State]] = HeatState

    state: HeatState

    @property
    def mode(self) -> PlayMode:
        return super().mode._replace(organised=True, begun=True, drawn=True)

    @property
    def wait_seconds(self) -> int:
        return 60

    @property
    def unready(self) -> list[Seat]:
        """Those whom the deal waits for."""
        return [seat for seat in self.present if seat.id not in self.state.ready]

    @property
    def no_shows(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.status == "unseated" and seat.number is None]

    @property
    def nobody_came(self) -> bool:
        return all(seat.status == "watching" or seat in self.no_shows for seat in self.seats)

    @property
    def roll_call(self) -> RollCall:
        call = N_("{mentions}, your heat is on! Press **{ready}** within a minute.")
        missed = N_("Missed the roll call, and out of the cup: {names}")
        return RollCall(self.unready, self.no_shows, call, missed)

    def after_the_wait(self, now: float) -> Self:
        """One player alone has a walkover. Bots make up the numbers of a game that needs more."""
        table, fewest = self, self.variant.min_players
        for seat in self.unready:
            table = table.with_seat(seat._replace(status="unseated"))
        if len(table.present) < max(2, fewest - len(names.BOT_NAMES)):
            return seating.close(table, now, "expired")
        for name in names.BOT_NAMES[: max(0, fewest - len(table.present))]:
            table, _ = access.add_seat(table, name, "bot", None, "here")
        game = self.rules.start(self.state.seed, len(table.present))
        return lobby.dealt(table, now, table.present, game)

    def ruled_on(self, by: Seat, exits: Mapping[Seat, Exit]) -> Self:
        return self.with_state(intervened=self.state.intervened | intervention(by, exits))

    def running(self) -> Game:
        if self.game is None:
            self.require_lobby()
        return super().running()

    def require_lobby(self) -> None:
        super().require_lobby()
        raise Refused(
            "This heat deals when its players have pressed {ready}.", ready=Label("Ready")
        )

    def no_way_back(self) -> Refused:
        return Refused(REMOVED) if self.live else super().no_way_back()

    def no_way_in(self, seat: Seat | None) -> Refused:
        if seat and seat.status == "unseated":
            return Refused(NO_SHOW)
        return Refused("You're not playing in this heat, but you can watch.")


def ready(table: Table, now: float, user: User) -> Table:
    """For their guests too."""
    access.require_present(table, user)
    theirs = {seat.id for seat in table.present if seat.user_id == user.id}
    if not isinstance(table, HeatTable) or table.game or theirs <= table.state.ready:
        raise ExtraTap
    table = table.with_state(ready=table.state.ready | theirs)
    return table if table.unready else table.after_the_wait(now)


def goes_on(table: Table) -> tuple[Seat | None, bool]:
    """Who has a heat that is over, and whether by play or only as the last one there."""
    ending = table.game and table.game.ending
    if ending and ending.winner is not None:
        winner = table.at(ending.winner)
        return (winner if winner.controller != "bot" else None), is_decided(table)
    awake = [seat for seat in table.present if seat.user_id and not seat.misses]
    gave_way = ending is not None or table.state.closed == "expired"
    return (awake[0] if gave_way and len(awake) == len(table.present) == 1 else None), False
