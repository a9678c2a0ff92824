"""How a cog describes its variant, and the house rules that players may ask of it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.rules.base import Rules
from bot.rules.diamond import DiamondRules
from bot.rules.line import LineRules, Restart
from bot.rules.refusals import Refused

MAX_PLAYERS = 20
RANGES = {"timer": (5, 120), "length": (3, 20), "crossings": (1, 5)}
LINE_OPTIONS = ("double_down", "restart", "timer", "length")
DIAMOND_OPTIONS = ("crossings",)


class Options(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """House rules. Each is named after the field of the rules that it sets."""

    double_down: bool | None = None
    restart: Restart | None = None
    timer: int | None = None
    length: int | None = None
    crossings: int | None = None

    def given(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value is not None}


@dataclass(frozen=True, eq=False)
class Variant:
    key: str
    name: str
    summary: str
    # The paragraph that `/bridge rules` adds to the rules of the line or of the diamond.
    help: str
    # Called with the options as keywords.
    rules: Callable[..., LineRules | DiamondRules]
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

    @property
    def duel(self) -> bool:
        return self.build(self.defaults).duel

    @property
    def room(self) -> int:
        """How many people a table holds. In a duel, all but two of them queue."""
        return MAX_PLAYERS if self.duel else self.max_players

    def settle(self, asked: Options) -> Options:
        """The house rules in force when players ask for these; or a `Refused`."""
        for name, value in asked.given().items():
            if name not in self.accepts:
                takes = ", ".join(f"`{option}`" for option in self.accepts) or "no options"
                raise Refused(f"`{name}` does not apply to {self.name}, which takes {takes}.")
            if value is False and getattr(self.defaults, name):
                raise Refused(f"`{name}` is always on in {self.name}. Pick another variant.")
            if name in RANGES and not RANGES[name][0] <= value <= RANGES[name][1]:
                raise Refused("`{}` must be from {} to {}.".format(name, *RANGES[name]))
        return replace(self.defaults, **asked.given())

    def build(self, options: Options) -> Rules[Any]:
        return self.rules(**options.given())

    def check_players(self, count: int) -> None:
        if not self.min_players <= count <= self.max_players:
            fewest, most = self.min_players, self.max_players
            span = f"{fewest}" if fewest == most else f"{fewest} to {most}"
            raise Refused(f"{self.name} is for {span} player{'s' * (most > 1)}, not {count}.")
