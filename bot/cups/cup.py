"""A cup is a lobby that never deals. Its seats are the entrants, and its message is the bracket.

So joining, leaving, guests, kicks and stopping are a table's own actions.
"""

from hashlib import sha256
from typing import Literal, NoReturn

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.cups import bracket
from bot.cups.bracket import LARGEST_HEAT, Bracket
from bot.rules.refusals import Refused
from bot.rules.variant import Variant
from bot.tables import access, deadlines, hosting, lobby, messages
from bot.tables.access import Redirect
from bot.tables.forecast import Forecast, estimate
from bot.tables.mode import PlayMode
from bot.tables.table import AnyTable, Table, User
from bot.text.marks import Label

FEWEST_ENTRANTS, MOST_ENTRANTS = 4, 64

# The kind of chat has none; the bot is no member of the server; it may not; it may not post in
# the channel, whose tokens then must stay fresh; the server is at its limit; Discord made none.
NoThreads = Literal["chat", "absent", "permission", "muted", "limit", "failed"]


class Progress(Struct, frozen=True, omit_defaults=True):
    """What a cup stores beyond a lobby, as JSON."""

    # None during the sign-ups. Its entrants are seat ids.
    bracket: Bracket | None = None
    no_threads: NoThreads | None = None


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
    if "crossings" in table.variant.accepts and not table.state.chosen.crossings:
        table = lobby.settled(table, now, replace(table.state.chosen, crossings=1))
    people = tuple(seat for seat in table.seats if seat.controller != "bot")
    cup = Cup(**asdict(replace(table, seats=people)), progress=Progress(no_threads=no_threads))
    return deadlines.new_wait(cup, now)


def start(cup: Table, now: float, user: User, seed: str, no_threads: NoThreads | None) -> Cup:
    assert isinstance(cup, Cup)
    access.require_charge(cup, user)
    if cup.bracket:
        raise Refused("The cup has already begun.")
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


def without_threads(cup: Table, now: float, why: NoThreads) -> Cup:
    assert isinstance(cup, Cup)
    return cup.with_progress(no_threads=why)


def moved_down(cup: AnyTable, now: float) -> AnyTable:
    """To the bottom of its channel."""
    return messages.about_to_post(cup, now, _own_id(f"post {cup.version} of {cup.id}"), None)


def in_the_way(cup: Cup) -> Refused:
    return Redirect(
        "This channel has a cup going. To end it, its host, {host}, can press {more} on it and "
        "then Stop.",
        cup,
        "cup",
        host=access.host_name(cup),
        more=Label("More"),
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
