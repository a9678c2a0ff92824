"""Where a table stands, and which places this process serves."""

from dataclasses import dataclass
from typing import NamedTuple


class Place(NamedTuple):
    """Where settings and stats belong: a server, or one private chat."""

    id: int
    private: bool = False

    @property
    def guild_id(self) -> int | None:
        return None if self.private else self.id


class Address(NamedTuple):
    place: Place
    channel_id: int
    message_id: int | None = None


@dataclass(frozen=True, kw_only=True)
class Audience:
    """Whom the operator has this process serve."""

    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None
    dev_guild_id: int | None = None
    age_restricted: bool = False

    def shard_of(self, guild_id: int | None) -> int:
        """Whatever belongs to no server goes to shard 0."""
        return 0 if guild_id is None else (guild_id >> 22) % (self.shard_count or 1)

    def serves(self, guild_id: int | None) -> bool:
        """Whether Discord sends this server's events to this process."""
        return self.shard_ids is None or self.shard_of(guild_id) in self.shard_ids
