"""A cup is a gathering whose seats are the entrants, and whose message is the bracket.

Joining, leaving, guests, kicks and stopping are the core's own actions. Its seats alone say who is
in: the bracket changes with them, and its heats follow.
"""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from bot.cups import bracket
from bot.cups.bracket import FEWEST_ENTRANTS, LARGEST_HEAT, MOST_ENTRANTS, Bracket, Heat
from bot.holders.children import moved_down, own_id
from bot.rules.card_rules import CardRules
from bot.rules.events import Exit
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables import access, deadlines, hosting, lobby
from bot.tables.forecast import Forecast, estimate
from bot.tables.gathering import Gathering, PlayMode, Redirect
from bot.tables.holder import Holder, HolderState
from bot.tables.seat import Seat, User
from bot.tables.table import Table
from bot.text.marks import N_, Keyword, Label

# The kind of chat has none; the bot is no member of the server; it may not; it may not post in
# the channel, whose tokens then must stay fresh; the server is at its limit; Discord refused one;
# Discord is taking its time, which alone may pass.
NoThreads = Literal["chat", "absent", "permission", "muted", "limit", "failed", "slow"]

# More new threads than these push the bracket off a phone.
_THREADS_IN_VIEW = 3
# A cup and its heats both say these.
REMOVED = N_("You were removed from this cup.")
NO_SHOW = N_("You missed the roll call, so you're out of the cup. You can still watch.")


class CupState(HolderState, frozen=True, kw_only=True):
    # None during the sign-ups. Its entrants are seat ids.
    bracket: Bracket | None = None
    no_threads: NoThreads | None = None
    # The ids of its threads, and how many it had when it last moved below them.
    threads: tuple[int, ...] = ()
    threads_above: int = 0
    # After the draw, the seat ids of those who have kicked someone or stopped a heat.
    intervened: frozenset[int] = frozenset()


class Cup(Holder, frozen=True, kw_only=True):
    kind: ClassVar[str] = "cup"
    state_type: ClassVar[type[HolderState]] = CupState
    link_label: ClassVar[str] = N_("Go to the cup")

    state: CupState

    @property
    def bracket(self) -> Bracket | None:
        return self.state.bracket

    @property
    def live(self) -> bool:
        return not (self.state.closed or (self.bracket and self.bracket.over))

    @property
    def awaits_players(self) -> bool:
        return self.live and self.bracket is None

    @property
    def mode(self) -> PlayMode:
        drawn = self.bracket is not None
        return PlayMode(organised=True, begun=drawn, drawn=drawn)

    @property
    def room(self) -> int:
        return MOST_ENTRANTS

    @property
    def has_heats_to_come(self) -> bool:
        """In the present round."""
        heats = self.bracket.heats if self.live and self.bracket else ()
        return any(heat.stage == "waiting" for heat in heats)

    @property
    def title_game(self) -> tuple[int, int] | None:
        """The round and heat that the title is counted on. Nobody clears their own way to one."""
        if not self.bracket or (champion := self.bracket.champion) is None:
            return None
        phone, [final] = self.bracket.sponsors.get(champion, champion), self.bracket.heats
        unearned = final.stage != "won" and phone in self.state.intervened
        return None if unearned else self.bracket.best_win

    def require_live(self) -> None:
        if not self.live:
            raise Refused("That cup is over. /bridge cup opens another.")

    def no_game(self) -> Refused:
        return Redirect("This is a cup, whose games are played in its heats.", self, "visit")

    def between_tables(self) -> Refused:
        return Redirect("The heat here is over, and the cup goes on.", self, "visit")

    def in_the_way(self) -> Refused:
        return Redirect(
            "This channel has a cup going. To end it, its host, {host}, can press {more} on it and "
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
        if seat and seat.status == "unseated":
            return Refused(NO_SHOW)
        return Refused(
            "The draw is made and you're not in the running, but you can watch any heat."
        )

    def ruled_on(self, by: Seat, exits: Mapping[Seat, Exit]) -> Self:
        if self.bracket is None:
            return self
        intervened = self.state.intervened | intervention(by, exits)
        return super().ruled_on(by, exits).with_state(intervened=intervened)

    def after_departures(self, now: float) -> Self:
        return self.with_results(now, {})

    def with_results(self, now: float, news: Mapping[int, Heat]) -> Self:
        """Those who have gone are withdrawn, and those who are beaten give up their seats."""
        if not (self.live and self.bracket):
            return self
        absent = [seat.id for seat in self.seats if not seat.present]
        drawn = bracket.report(bracket.withdraw(self.bracket, absent), news)
        cup, still_in = self.with_state(bracket=drawn), drawn.still_in
        for seat in self.present:
            cup = cup if seat.id in still_in else cup.with_seat(seat._replace(status="left"))
        return cup if cup.live else moved_down(cup.with_state(barred=()), now)

    def table_id(self, round_: int, number: int) -> int:
        """A heat has only this one, so it cannot be opened twice."""
        return own_id(f"heats of {self.id}") + 32 * round_ + number


def from_lobby(table: Table, now: float, user: User, no_threads: NoThreads | None) -> Cup:
    """Everyone but the bots is signed up. A duel is to one crossing, unless asked otherwise."""
    table.require_lobby()
    if table.variant.solo:
        raise Refused("{game} is for one player, so it has no cup.", game=table.variant.name)
    table = hosting.taken_over_if_silent(table, now, user)
    access.require_charge(table, user)
    if table.state.options.restart == "redeal":
        raise Refused(
            "With {rule} the bridge wins nearly every heat, so a cup cannot have it. Try {other}.",
            rule=Keyword("restart:redeal"),
            other=Keyword("restart:shuffle"),
        )
    if "crossings" in table.variant.accepts and not table.state.chosen.crossings:
        table = table.with_state(options=replace(table.state.options, crossings=1))
    people = tuple(seat for seat in table.seats if seat.controller != "bot")
    cup = Cup.from_lobby(replace(table, seats=people))
    return deadlines.new_wait(cup.with_state(no_threads=no_threads), now)


def back_to_lobby(table: Gathering, now: float, user: User) -> Table:
    cup = _signing_up(table, user)
    if len(cup.present) > cup.variant.room:
        cup.variant.check_players(len(cup.present))
    return lobby.settled(cup.as_table(), now, cup.state.chosen)


def intervention(by: Seat, exits: Mapping[Seat, Exit]) -> set[int]:
    """Their seat id, if this is a stop, or a kick that takes anyone out."""
    kick = "kick" in exits.values() and any(seat.present for seat in exits)
    return {by.id} if kick or not exits else set()


def _signing_up(table: Gathering, user: User) -> Cup:
    access.require_charge(table, user)
    if not isinstance(table, Cup):
        raise Refused("This is no longer a cup.")
    if table.bracket:
        raise Refused("The cup has already begun.")
    return table


def start(
    table: Gathering,
    now: float,
    user: User,
    seed: str,
    no_threads: NoThreads | None,
    own_cards: CardRules = (),
) -> Cup:
    cup = lobby.with_card_rules(_signing_up(table, user), own_cards)
    entrants = cup.present
    if len(entrants) < FEWEST_ENTRANTS:
        raise Refused(
            "A cup needs {least} players. Ask a friend to press {join}, or add a guest.",
            least=FEWEST_ENTRANTS,
            join=Label("Join"),
        )
    phones = {seat.person_id: seat.id for seat in entrants}
    sponsors = {seat.id: phones[seat.user_id] for seat in entrants if seat.controller == "guest"}
    drawn = bracket.draw([seat.id for seat in entrants], largest_heat(cup.variant), seed, sponsors)
    for number, seat in enumerate(entrants):  # A seat with a number is kept when they are out.
        cup = cup.with_seat(seat._replace(number=number))
    return cup.with_state(bracket=drawn, no_threads=no_threads)


def with_threads(cup: Cup, now: float, thread_ids: Sequence[int]) -> Cup:
    had, why_not = cup.state.threads, cup.state.no_threads
    if (threads := tuple(dict.fromkeys((*had, *thread_ids)))) == had:
        return cup
    return cup.with_state(threads=threads, no_threads=None if why_not == "slow" else why_not)


def without_threads(cup: Cup, now: float, why: NoThreads) -> Cup:
    news = cup.live and cup.state.no_threads in (None, "slow") and cup.state.no_threads != why
    return cup.with_state(no_threads=why) if news else cup


def below_its_threads(cup: Cup, now: float) -> Cup:
    """Discord announces each thread in the channel."""
    made = len(cup.state.threads)
    if not cup.live or made <= cup.state.threads_above + _THREADS_IN_VIEW:
        return cup
    return moved_down(cup.with_state(threads_above=made), now)


def largest_heat(variant: Variant) -> int:
    return min(variant.max_players, max(LARGEST_HEAT, variant.min_players))


def course(cup: Cup) -> list[list[int]]:
    """The heats that those who have signed up would have."""
    return bracket.full_course(max(FEWEST_ENTRANTS, len(cup.present)), largest_heat(cup.variant))


def forecast(cup: Cup) -> Forecast | None:
    """For someone who plays in every round, with a minute for each roll call.

    Make the first call off the loop.
    """
    minutes = sips = 0
    for sizes in course(cup):
        if (heat := estimate(cup.variant, cup.as_table().rules, sizes[0])) is None:
            return None
        in_turn = sum(size > 1 for size in sizes) if cup.state.no_threads else 1
        minutes, sips = minutes + in_turn * (heat.minutes + 1), sips + heat.sips_each
    return Forecast(minutes, sips)
