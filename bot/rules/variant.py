"""How a cog describes its variant."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import or_
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from bot.rules.base import Rules
from bot.rules.card_rules import KINGS, CardRules
from bot.rules.events import Event, Played
from bot.rules.game import Game
from bot.rules.house_rules import HOUSE_RULES, clash, require_no_clash
from bot.rules.house_rules import Options as Options
from bot.rules.refusals import Refused
from bot.text.marks import Keyword

T = TypeVar("T", bound=Game | Played)

MAX_PLAYERS = 20
RANGES = {
    name: (rule.takes[0], rule.takes[-1])
    for name, rule in HOUSE_RULES.items()
    if isinstance(rule.takes, range)
}
LINE_OPTIONS = ("double_down", "give", "cards", "restart", "timer", "length")
DIAMOND_OPTIONS = ("crossings",)


@dataclass(frozen=True, eq=False)
class Variant:
    key: str
    name: str
    summary: str
    # The paragraph that opens its rules page.
    help: str
    # Called with the options as keywords.
    rules: Callable[..., Rules[Any]]
    accepts: tuple[str, ...]
    # The house rules that make this variant. Players may change them, but not switch them off.
    defaults: Options = field(default_factory=Options)
    min_players: int = 2
    max_players: int = MAX_PLAYERS
    # Its place in menus. The first variant is the one that a bare `/bridge start` opens.
    position: int = 100

    @property
    def solo(self) -> bool:
        return self.max_players == 1

    @cached_property
    def duel(self) -> bool:
        return self.build(self.defaults).duel

    @property
    def room(self) -> int:
        """How many people a table holds. In a duel, all but two of them queue."""
        return MAX_PLAYERS if self.duel else self.max_players

    def settle(self, asked: Options) -> Options:
        """The house rules in force when players ask for these; or a `Refused`."""
        for name, value in asked.given().items():
            about = {"option": Keyword(name), "game": self.name}
            if not self.accepts:
                raise Refused("{option} does not apply to {game}, which has no options.", **about)
            if name not in self.accepts:
                raise Refused(
                    "{option} does not apply to {game}, which takes {options}.",
                    options=list(map(Keyword, self.accepts)),
                    **about,
                )
            if value is False and getattr(self.defaults, name):
                raise Refused("{option} is always on in {game}. Pick another variant.", **about)
            if name in RANGES and not RANGES[name][0] <= value <= RANGES[name][1]:
                least, most = RANGES[name]
                raise Refused(
                    "{option} must be from {least} to {most}.", least=least, most=most, **about
                )
        options = self._in_force(asked)
        require_no_clash(options)
        return options

    def fitting(self, wanted: Options) -> Options:
        """The house rules in force with as many of these as it takes."""
        return self._in_force(self.filled_in(Options(), wanted))

    def filled_in(self, asked: Options, usual: Options) -> Options:
        """What is asked for, and as many of the usual house rules as go with it."""
        for name, value in usual.given().items():
            more, unset = replace(asked, **{name: value}), getattr(asked, name) is None
            if value and unset and name in self.accepts and not clash(self._in_force(more)):
                asked = more
        return asked

    def added(self, options: Options) -> Options:
        """Those of these house rules that are on, and that it does not imply."""
        implied, given = self.defaults.given(), options.given().items()
        return Options(**{name: on for name, on in given if on and on != implied.get(name)})

    def build(self, options: Options, card_rules: CardRules = KINGS) -> Rules[Any]:
        dealt_with = {"card_rules": card_rules} if options.cards else {}
        return self.rules(**options.given(), **dealt_with)

    def check_players(self, count: int) -> None:
        if self.min_players <= count <= self.max_players:
            return
        about = {
            "game": self.name,
            "count": count,
            "least": self.min_players,
            "most": self.max_players,
        }
        if self.solo:
            raise Refused("{game} is for 1 player, not {count}.", **about)
        if self.min_players == self.max_players:
            raise Refused("{game} is for {most} players, not {count}.", **about)
        raise Refused("{game} is for {least} to {most} players, not {count}.", **about)

    def read_game(self, data: Mapping[str, Any]) -> Game:
        """A stored game, as the kind of state that this variant deals."""
        return self.read(data, self._state_type)

    def read(self, data: Mapping[str, Any], kind: type[T]) -> T:
        """Decoded JSON as a struct whose `events` may include this variant's own."""
        events = msgspec.convert(data.get("events"), self._events_type)
        return replace(msgspec.convert({**data, "events": ()}, kind, str_keys=True), events=events)

    def _in_force(self, asked: Options) -> Options:
        return replace(self.defaults, **asked.given())

    @cached_property
    def _state_type(self) -> type[Game]:
        return type(self.build(self.defaults).start("0" * 64, self.min_players))

    @cached_property
    def _events_type(self) -> Any:
        any_event = reduce(or_, self.build(self.defaults).own_events, Event)
        return tuple[any_event, ...]  # type: ignore[valid-type]
