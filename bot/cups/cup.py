"""A cup is a lobby that never deals. Its seats are the entrants, and its message is the bracket.

So joining, leaving, guests, kicks and stopping are a table's own actions. Its seats alone say who
is in: the bracket changes with them, and its heats follow.
"""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Literal, NoReturn

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.cups import bracket
from bot.cups.bracket import FEWEST_ENTRANTS, LARGEST_HEAT, MOST_ENTRANTS, Bracket, Heat
from bot.delivery import notes
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables import access, deadlines, hosting, lobby
from bot.tables.access import Redirect
from bot.tables.forecast import Forecast, estimate
from bot.tables.gathering import PlayMode
from bot.tables.table import AnyTable, Table, User
from bot.text.marks import Keyword, Label

# The kind of chat has none; the bot is no member of the server; it may not; it may not post in
# the channel, whose tokens then must stay fresh; the server is at its limit; Discord refused one;
# Discord is taking its time, which alone may pass.
NoThreads = Literal["chat", "absent", "permission", "muted", "limit", "failed", "slow"]

# More new threads than these push the bracket off a phone.
_THREADS_IN_VIEW = 3


class Progress(Struct, frozen=True, omit_defaults=True):
    """What a cup stores beyond a lobby, as JSON."""

    # None during the sign-ups. Its entrants are seat ids.
    bracket: Bracket | None = None
    no_threads: NoThreads | None = None
    # The ids of its threads, and how many it had when it last moved below them.
    threads: tuple[int, ...] = ()
    threads_above: int = 0


class Cup(Table, frozen=True, kw_only=True):
    progress: Progress

    @property
    def bracket(self) -> Bracket | None:
        return self.progress.bracket

    @property
    def live(self) -> bool:
        return not (self.state.closed or (self.bracket and self.bracket.over))

    @property
    def awaits_players(self) -> bool:
        return self.live and self.bracket is None

    @property
    def mode(self) -> PlayMode:
        return PlayMode(organised=True, drawn=self.bracket is not None)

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

    def require_lobby(self) -> NoReturn:
        self.running()

    def running(self) -> NoReturn:
        self.require_live()
        raise Redirect("This is a cup, whose games are played in its heats.", self, "cup")

    def after_departures(self, now: float) -> "Cup":
        return self.with_results(now, {})

    def with_results(self, now: float, news: Mapping[int, Heat]) -> "Cup":
        """Those who have gone are withdrawn, and those who are beaten give up their seats."""
        if not (self.live and self.bracket):
            return self
        absent = [seat.id for seat in self.seats if not seat.present]
        drawn = bracket.report(bracket.withdraw(self.bracket, absent), news)
        cup, still_in = self.with_progress(bracket=drawn), drawn.still_in
        for seat in self.present:
            cup = cup if seat.id in still_in else cup.with_seat(seat._replace(status="left"))
        return cup if cup.live else moved_down(cup.with_state(barred=()), now)

    def with_progress(self, **fields: object) -> "Cup":
        return replace(self, progress=replace(self.progress, **fields))

    def table_id(self, round_: int, number: int) -> int:
        """A heat has only this one, so it cannot be opened twice."""
        return _own_id(f"heats of {self.id}") + 32 * round_ + number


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
    cup = Cup(**asdict(replace(table, seats=people)), progress=Progress(no_threads=no_threads))
    return deadlines.new_wait(cup, now)


def back_to_lobby(table: Table, now: float, user: User) -> Table:
    cup = _signing_up(table, user)
    if len(cup.present) > cup.variant.room:
        cup.variant.check_players(len(cup.present))
    fields = {name: value for name, value in asdict(cup).items() if name != "progress"}
    return lobby.settled(Table(**fields), now, cup.state.chosen)


def _signing_up(table: Table, user: User) -> Cup:
    access.require_charge(table, user)
    if not isinstance(table, Cup):
        raise Refused("This is no longer a cup.")
    if table.bracket:
        raise Refused("The cup has already begun.")
    return table


def start(table: Table, now: float, user: User, seed: str, no_threads: NoThreads | None) -> Cup:
    cup = _signing_up(table, user)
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
    return cup.with_progress(bracket=drawn, no_threads=no_threads)


def with_threads(cup: Table, now: float, thread_ids: Sequence[int]) -> Cup:
    assert isinstance(cup, Cup)
    had, why_not = cup.progress.threads, cup.progress.no_threads
    if (threads := tuple(dict.fromkeys((*had, *thread_ids)))) == had:
        return cup
    return cup.with_progress(threads=threads, no_threads=None if why_not == "slow" else why_not)


def without_threads(cup: Table, now: float, why: NoThreads) -> Cup:
    assert isinstance(cup, Cup)
    news = cup.live and cup.progress.no_threads in (None, "slow") and cup.progress.no_threads != why
    return cup.with_progress(no_threads=why) if news else cup


def below_its_threads(cup: Table, now: float) -> Cup:
    """Discord announces each thread in the channel."""
    assert isinstance(cup, Cup)
    made = len(cup.progress.threads)
    if not cup.live or made <= cup.progress.threads_above + _THREADS_IN_VIEW:
        return cup
    return moved_down(cup.with_progress(threads_above=made), now)


def moved_down(cup: AnyTable, now: float) -> AnyTable:
    """To the bottom of its channel."""
    return notes.about_to_post(cup, now, _own_id(f"post {cup.version} of {cup.id}"), None)


def in_the_way(cup: Cup) -> Refused:
    return Redirect(
        "This channel has a cup going. To end it, its host, {host}, can press {more} on it and "
        "then {stop}.",
        cup,
        "cup",
        host=access.host_name(cup),
        more=Label("More"),
        stop="Stop",
    )


def heat_is_over(cup: Cup) -> Refused:
    return Redirect("The heat here is over, and the cup goes on.", cup, "cup")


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
        if (heat := estimate(cup.variant, cup.rules, sizes[0])) is None:
            return None
        in_turn = sum(size > 1 for size in sizes) if cup.progress.no_threads else 1
        minutes, sips = minutes + in_turn * (heat.minutes + 1), sips + heat.sips_each
    return Forecast(minutes, sips)


def _own_id(name: str) -> int:
    """The first of 256 that are no interaction's, since those have all been above 2**59."""
    return int.from_bytes(sha256(name.encode()).digest()[:7]) >> 5 << 8
