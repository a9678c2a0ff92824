"""A table: one game, the people around it and the place where it is shown."""

from functools import cache
from typing import Any, Literal, NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from bot.rules.base import Rules
from bot.rules.diamond import Diamond
from bot.rules.events import Event, Played
from bot.rules.line import Line
from bot.rules.refusals import GameOver, Refused
from bot.rules.variant import Options, Variant
from bot.storage.games import Player
from bot.storage.people import Preferences
from bot.storage.servers import Settings
from bot.tables.clock import Clock

Closure = Literal["stopped", "expired", "abandoned"]


class User(NamedTuple):
    id: int
    name: str
    moderator: bool = False


class State(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The part of a table that is stored as JSON. No Discord id belongs here."""

    variant_key: str
    options: Options
    clock: Clock
    game: Line | Diamond | None = None
    # Why a lobby ended without a deal.
    closed: Closure | None = None
    recent: tuple[Event, ...] = ()
    pressed_this_turn: bool = False
    # What was left of the clock for each seat in `game.walked_out`.
    time_owed: tuple[float, ...] = ()
    # The `clock.idle_since` that the posted reminder is about.
    reminder_for: int | None = None
    text_only: bool = False


class Table(State, frozen=True, kw_only=True):
    id: int
    guild_id: int
    channel_id: int
    message_id: int | None = None
    reminder_id: int | None = None
    host_id: int | None = None
    version: int = 0
    # In joining order. In a lobby the first deals.
    players: tuple[Player, ...] = ()

    # Looked up, not stored with the game.
    variant: Variant
    settings: Settings = field(default_factory=Settings)
    preferences: dict[int, Preferences] = field(default_factory=dict)
    earlier_tonight: dict[int, int] = field(default_factory=dict)

    # The moves that led from the version before to this one.
    played: tuple[Played, ...] = ()

    @property
    def rules(self) -> Rules[Any]:
        return _rules(self.variant, self.options)

    @property
    def live(self) -> bool:
        return not (self.closed or (self.game and self.game.ending))

    @property
    def present(self) -> list[Player]:
        return [player for player in self.players if player.present]

    @property
    def active(self) -> Player:
        return self.at(self.running().active)

    @property
    def link(self) -> str:
        channel = f"https://discord.com/channels/{self.guild_id}/{self.channel_id}"
        return f"{channel}/{self.message_id}" if self.message_id else channel

    def at(self, seat: int) -> Player:
        for player in self.players:
            if player.seat == seat:
                return player
        raise LookupError(f"nobody has seat {seat}")

    def find(self, user_id: int) -> Player | None:
        return next((player for player in self.players if player.user_id == user_id), None)

    def preferences_of(self, player: Player) -> Preferences:
        return self.preferences.get(player.user_id or 0) or Preferences()

    def with_player(self, old: Player, new: Player) -> "Table":
        return replace(self, players=tuple(new if p is old else p for p in self.players))

    def require_live(self) -> None:
        if not self.live:
            raise GameOver

    def running(self) -> Line | Diamond:
        self.require_live()
        if self.game is None:
            raise Refused("The cards are not dealt yet. Press Deal when everyone is in.")
        return self.game

    def require_player(self, user: User) -> Player:
        self.require_live()
        player = self.find(user.id)
        if player is None or not player.present:
            way_in = "" if self.variant.solo else " Press Join to take a seat."
            raise Refused(f"You're not in this game.{way_in}")
        return player

    def require_host(self, user: User, deed: str) -> None:
        self.require_live()
        if user.id != self.host_id and not user.moderator:
            raise Refused(
                f"Only the host (<@{self.host_id}>) or someone with Manage Messages can {deed}."
            )


_rules = cache(Variant.build)


def mention(player: Player) -> str:
    return f"<@{player.user_id}>" if player.user_id else f"**{player.name or 'Someone'}**"
